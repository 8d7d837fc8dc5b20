"""The game's rules. The server, prediction and bots all run this one copy."""
