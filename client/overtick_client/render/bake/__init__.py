"""The lightmap baker. It uses NumPy and no OpenGL."""
