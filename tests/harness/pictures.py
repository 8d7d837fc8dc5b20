"""Reading what the renderer drew."""

import numpy as np

WIDTH, HEIGHT = 320, 180


def pixels(renderer, scene):
    renderer.draw(scene)
    return np.asarray(renderer.picture(), dtype=int)


def count_green(picture):
    return int((picture[..., 1] > picture[..., 0] + picture[..., 2] + 40).sum())
