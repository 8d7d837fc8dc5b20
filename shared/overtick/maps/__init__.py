"""From the text of a .map file to a level."""
