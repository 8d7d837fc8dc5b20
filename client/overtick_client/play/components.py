"""Render interpolation components: the local player is drawn between these two positions, by alpha."""

from overtick.geom.vec import ZERO, Vec3


class Position:
    """The position after the last tick."""

    def __init__(self, at: Vec3 = ZERO) -> None:
        self.at = at


class PreviousPosition:
    """The position before the last tick. The loop saves it, and a teleport or a correction moves it too."""

    def __init__(self, at: Vec3 = ZERO) -> None:
        self.at = at
