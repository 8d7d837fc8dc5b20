"""Map loading: turns the text of a .map file into a level."""
