"""Painting a tiling texture in three layers. Lengths are map units, with y up."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]  # Mostly 32 bits, which NumPy's types lose track of.
Region = tuple[slice, slice]

REPEAT = 256  # Map units across one picture, at scale 1.
PIXELS = 512
_PER_UNIT = PIXELS // REPEAT

X: Floats = ((np.arange(PIXELS, dtype=np.float32) + 0.5) / _PER_UNIT)[None, :]
Y: Floats = X.T


class TextureCanvas:
    """`shade` scales the colour, `ink` blends the base colour to the second, and `glow` lights it up."""

    def __init__(self) -> None:
        self.shade: Floats = np.ones((PIXELS, PIXELS), np.float32)
        self.ink: Floats = np.zeros_like(self.shade)
        self.glow: Floats = np.zeros_like(self.shade)

    def plate(self, x: float, y: float, width: float, height: float, tone: float, edge: float = 0.25) -> None:
        """A plate whose upper edge catches the light; a negative `edge` sinks it instead."""
        self.shade[box(x, y, width, height)] *= tone
        self.shade[box(x, y + height - 1.5, width, 1.5)] *= 1 + edge
        self.shade[box(x, y, 1.5, height)] *= 1 + edge / 2
        self.shade[box(x, y, width, 1.5)] *= 1 - edge
        self.shade[box(x + width - 1.5, y, 1.5, height)] *= 1 - edge / 2

    def slots(self, x: float, y: float, count: int, height: float = 8) -> None:
        for slot in range(count):
            self.shade[box(x + 4 * slot, y, 2, height)] *= 0.4

    def studs(self, x: float, y: float, width: float, height: float, inset: float = 6) -> None:
        for left in (x + inset, x + width - inset - 2):
            for bottom in (y + inset, y + height - inset - 2):
                self.shade[box(left, bottom, 2, 2)] *= 0.55

    def light(self, where: Region) -> None:
        self.shade[where] = self.ink[where] = self.glow[where] = 1

    def shine(self, amount: Floats) -> None:
        self.shade += (1 - self.shade) * amount
        self.ink[:] = self.glow[:] = amount


def box(x: float, y: float, width: float, height: float) -> Region:
    left, bottom, right, top = (max(round(edge * _PER_UNIT), 0) for edge in (x, y, x + width, y + height))
    return slice(bottom, top), slice(left, right)


def cells(width: int, height: int, stagger: float = 0) -> Iterator[tuple[float, float, float]]:
    """Returns each cell's corner and a random number from 0 to 1, which is the same across a wrap."""
    for row in range(REPEAT // height):
        for column in range(-1, REPEAT // width):
            x = (column + row % 2 * stagger) * width
            if x > -width:
                yield x, row * height, Random(int(x % REPEAT) * 16 + row).random()


def within(distance: Floats, reach: float) -> Floats:
    """1 where the distance is under `reach`, with a smooth edge one pixel wide."""
    return np.clip((reach - distance) * _PER_UNIT + 0.5, 0, 1)


def off_centre(along: Floats, period: float) -> Floats:
    """The distance from the middle of each period."""
    middles: Floats = period * (np.floor(along / period) + 0.5)  # Much faster than `%`.
    return np.abs(along - middles)


@cache
def noise(across: int, up: int) -> Floats:
    """Smooth tiling noise from -1 to 1, with this many bumps each way."""
    lattice = np.random.default_rng([across, up]).uniform(-1, 1, (up, across))
    return (_blend(up) @ lattice @ _blend(across).T).astype(np.float32)


def _blend(count: int) -> NDArray[np.float64]:
    apart = np.abs((Y / REPEAT * count - np.arange(count) + count / 2) % count - count / 2)
    near: NDArray[np.float64] = np.clip(1 - apart, 0, 1)
    return near * near * (3 - 2 * near)


@cache
def shards(across: int, up: int) -> tuple[Floats, Floats]:
    """Tiling Voronoi cells: the distance to a cell's edge, and a number from 0 to 1 for the cell."""
    seeds = np.random.default_rng([across, up]).random((up, across, 3), np.float32)
    nearest = np.full((PIXELS, PIXELS), REPEAT, np.float32)
    second, value = nearest.copy(), np.zeros_like(nearest)
    for (row, column), _ in np.ndenumerate(seeds[..., 0]):
        x, y, own = seeds[row, column]
        dx = off_centre(X - (column + x) * REPEAT / across + REPEAT / 2, REPEAT)
        dy = off_centre(Y - (row + y) * REPEAT / up + REPEAT / 2, REPEAT) * (up / across)
        distance = np.sqrt(dx * dx + dy * dy)
        np.minimum(second, np.maximum(nearest, distance), out=second)
        value[distance < nearest] = own
        np.minimum(nearest, distance, out=nearest)
    return (second - nearest) / 2, value
