"""The game that players run."""
