"""Synthesises, places and mixes sound."""
