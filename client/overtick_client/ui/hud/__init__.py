"""The HUD: everything that is drawn over a match while it is played."""
