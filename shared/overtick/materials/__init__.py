"""Procedural textures for levels. The renderer and the map editor both use them."""
