"""Game, its loop, the loop's flags, settings and saves."""
