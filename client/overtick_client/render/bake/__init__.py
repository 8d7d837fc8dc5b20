"""Baking a level's light, in NumPy, with no OpenGL."""
