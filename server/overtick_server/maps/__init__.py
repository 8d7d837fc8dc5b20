"""The map cycle: which map is played next, and loading it beside the tick."""
