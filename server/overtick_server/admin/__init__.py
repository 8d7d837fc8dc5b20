"""Commands, bans and votes."""
