"""What is shown: camera, renderables, animation and effects."""
