"""The platform layer: all that the client needs from the machine it runs on. Start at `interface.py`."""
