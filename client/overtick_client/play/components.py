"""Where the local player is drawn: between these two, at the loop's alpha."""

from overtick.geom.vec import ZERO, Vec3


class Position:
    """After the last tick."""

    def __init__(self, at: Vec3 = ZERO) -> None:
        self.at = at


class PreviousPosition:
    """Before the last tick. The loop saves it; a teleport or a correction moves it along with Position."""

    def __init__(self, at: Vec3 = ZERO) -> None:
        self.at = at
