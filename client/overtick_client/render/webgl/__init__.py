"""The part of moderngl that the renderer uses, with the same names, over a browser's WebGL2."""
