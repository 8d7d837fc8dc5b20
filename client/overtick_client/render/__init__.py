"""Draws a scene with moderngl."""
