"""A two-dimensional spatial hash, which ignores height."""

from math import floor
from typing import Final, Generic, TypeVar

from overtick.geom.vec import Vec3

Thing = TypeVar("Thing")
_ROWS: Final = 1 << 16


class SpatialHash(Generic[Thing]):
    def __init__(self, cell: float) -> None:
        self._cell: Final = cell
        self._cells: Final[dict[int, list[Thing]]] = {}
        self._nothing: Final[list[Thing]] = []

    def add(self, thing: Thing, mins: Vec3, maxs: Vec3, margin: float = 0.0) -> None:
        for key in self._keys(mins, maxs, margin):
            self._cells.setdefault(key, []).append(thing)

    def at(self, point: Vec3) -> list[Thing]:
        return self._cells.get(self._line(point.x) * _ROWS + self._line(point.y), self._nothing)

    def around(self, mins: Vec3, maxs: Vec3, margin: float) -> list[Thing]:
        """Everything in the cells that a box touches. A thing in several cells is listed once for each."""
        found: list[Thing] = []
        for key in self._keys(mins, maxs, margin):
            found.extend(self._cells.get(key, self._nothing))
        return found

    def _keys(self, mins: Vec3, maxs: Vec3, margin: float) -> list[int]:
        rows = range(self._line(mins.y - margin), self._line(maxs.y + margin) + 1)
        columns = range(self._line(mins.x - margin), self._line(maxs.x + margin) + 1)
        return [column * _ROWS + row for column in columns for row in rows]

    def _line(self, value: float) -> int:
        """Cells are centred on multiples of their size."""
        return floor(value / self._cell + 0.5)
