"""The levels' materials, painted by code, for the renderer and the editor alike."""
