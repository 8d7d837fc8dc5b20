"""The map cycle: choosing the next map, and loading it in the background."""
