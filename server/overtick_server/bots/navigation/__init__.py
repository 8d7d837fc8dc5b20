"""Where a player can go on a map, found by trying the real movement code."""
