"""Navigation and brains, which produce ordinary commands."""
