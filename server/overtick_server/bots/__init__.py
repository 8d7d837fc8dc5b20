"""Bot AI: navigation, perception and tactics, which produce the same commands as a player's client."""
