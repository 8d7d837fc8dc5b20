"""Units of time and position. Time is counted in ticks, or in subticks where a tick is too coarse."""

from math import floor
from typing import Final

from overtick.geom.vec import Vec3

TICK_RATE: Final = 128
DT: Final = 1.0 / 128.0
SUBTICKS_PER_TICK: Final = 250  # Fits a byte, and makes a millisecond a whole number.
SUBTICKS_PER_MS: Final = 32
GRID: Final = 1024.0  # Steps per unit of an exact position or velocity.


def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


def to_grid(value: float) -> int:
    return floor(value * GRID + 0.5)


def from_grid(x: int, y: int, z: int) -> Vec3:
    return Vec3(x / GRID, y / GRID, z / GRID)


def snapped(vector: Vec3) -> Vec3:
    """Quantises a vector to wire precision, so that prediction starts from the server's exact numbers."""
    return from_grid(to_grid(vector.x), to_grid(vector.y), to_grid(vector.z))
