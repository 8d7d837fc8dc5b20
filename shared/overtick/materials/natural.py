"""Patterns of ground, stone and liquids, kept to bold flat shapes so that they suit the built ones."""

import numpy as np

from overtick.materials.canvas import TextureCanvas, cells, noise, shards, within


def strata(canvas: TextureCanvas) -> None:
    edge, luck = shards(3, 5)
    canvas.shade *= (0.74 + 0.34 * luck) * (1 - 0.3 * within(edge, 0.6)) * (1 + 0.06 * noise(5, 24))
    canvas.ink[:] = luck * 7 % 1 * 0.6


def ground(canvas: TextureCanvas) -> None:
    patches = noise(4, 4) + 0.45 * noise(12, 12) + 0.15 * noise(48, 48)
    canvas.ink[:] = 0.5 * within(patches * 20, -4) + 0.5 * within(patches * 20, 6)
    canvas.shade *= 1 + 0.05 * noise(96, 96)


def crystal(canvas: TextureCanvas) -> None:
    edge, luck = shards(4, 4)
    canvas.ink[:] = np.maximum(0.5 * luck, within(edge, 0.5))


def planks(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(256, 32, stagger=0.5):
        canvas.plate(x, y, 256, 32, 0.76 + 0.3 * luck, edge=0.15)
        canvas.studs(x, y, 256, 32)
    canvas.shade *= 1 + 0.1 * noise(4, 96)


def ripples(canvas: TextureCanvas) -> None:
    edge, luck = shards(4, 4)
    canvas.ink[:] = 0.6 * np.exp(-edge / 1.6) + 0.15 * luck
    canvas.glow[:] = 0.04 + 0.15 * canvas.ink


def molten(canvas: TextureCanvas) -> None:
    edge, _ = shards(4, 4)
    heat = np.clip(np.exp(-edge / 5) + 0.25 * noise(6, 6), 0, 1)
    canvas.ink[:] = heat * heat
    canvas.glow[:] = 0.3 + 0.7 * heat
