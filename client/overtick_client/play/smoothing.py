"""Prediction error smoothing: the simulation takes a correction at once, and the picture over 0.1 s."""

from math import exp
from typing import Final

from overtick.geom.vec import ZERO, Vec3

ERROR_MAX: Final = 128.0  # A larger error is not smoothed, as that would drag the camera through walls.
_TIME_CONSTANT_S: Final = 0.06


class ErrorSmoothing:
    def __init__(self) -> None:
        self.offset = ZERO

    def absorb(self, shift: Vec3) -> None:
        offset = self.offset - shift
        self.offset = offset if offset.length() <= ERROR_MAX else ZERO

    def advance(self, elapsed_s: float) -> None:
        decay = exp(-elapsed_s / _TIME_CONSTANT_S)
        self.offset = self.offset * decay if self.offset.length() > 0.001 else ZERO
