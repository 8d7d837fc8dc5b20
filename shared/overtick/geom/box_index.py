"""A broad phase for a few thousand fixed boxes: sweep and prune, with sets of boxes as bit masks."""

from bisect import bisect_right
from typing import Final

from overtick.geom.vec import Vec3


class _SortedSide:
    """One coordinate of every box, sorted, with the mask of the boxes up to each position."""

    def __init__(self, values: list[float]) -> None:
        order = sorted(range(len(values)), key=values.__getitem__)
        self._values: Final = [values[number] for number in order]
        self._masks: Final = [0]
        for number in order:
            self._masks.append(self._masks[-1] | 1 << number)

    def at_most(self, value: float) -> int:
        return self._masks[bisect_right(self._values, value)]


class BoxIndex:
    """Finds the boxes that touch a box. Unlike a tree, it is no slower when all the boxes overlap.

    Bit n of a mask stands for box n.
    """

    def __init__(self, boxes: list[tuple[Vec3, Vec3]]) -> None:
        self._west: Final = _SortedSide([mins.x for mins, _ in boxes])
        self._south: Final = _SortedSide([mins.y for mins, _ in boxes])
        self._bottom: Final = _SortedSide([mins.z for mins, _ in boxes])
        self._east: Final = _SortedSide([-maxs.x for _, maxs in boxes])
        self._north: Final = _SortedSide([-maxs.y for _, maxs in boxes])
        self._top: Final = _SortedSide([-maxs.z for _, maxs in boxes])

    def touching(self, mins: Vec3, maxs: Vec3) -> int:
        """The mask of the boxes that overlap this one, or meet it."""
        return (
            self._west.at_most(maxs.x)
            & self._south.at_most(maxs.y)
            & self._bottom.at_most(maxs.z)
            & self._east.at_most(-mins.x)
            & self._north.at_most(-mins.y)
            & self._top.at_most(-mins.z)
        )


def numbers_in_mask(mask: int) -> list[int]:
    """The indices of a mask's set bits, lowest first."""
    numbers: list[int] = []
    while mask:
        lowest = mask & -mask
        numbers.append(lowest.bit_length() - 1)
        mask ^= lowest
    return numbers
