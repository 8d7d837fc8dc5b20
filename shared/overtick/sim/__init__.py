"""The simulation: the game's rules. The server, prediction and bots all run this one copy."""
