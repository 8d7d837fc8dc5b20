"""The arenas, one module each."""
