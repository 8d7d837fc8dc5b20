"""Shapes, architecture and entities from which levels are put together."""
