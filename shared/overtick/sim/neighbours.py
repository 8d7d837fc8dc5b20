"""The broad phase between actors: a grid, seen from above, that finds whom a move could run into."""

from math import floor
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from overtick.geom.vec import Vec3
from overtick.sim.components import Body, Hitbox
from overtick.sim.movement import SPEED_MAX
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.space import NOBODY
from overtick.sim.units import DT

_CELL: Final = 256.0
_ACROSS: Final = 16  # The grid wraps round, so far places share a cell.
_REACH: Final = 96.0  # Two boxes, and a step up.
_PLACES: Final = ACTOR_MAX + 2  # A client may be sent a pose for every id, and has its own body too.
_NONE: Final = -1


class Neighbours:
    """Call `index` before the actors move, and `moved` after each has.

    Each cell holds a linked list of places in the list of hitboxes.
    """

    def __init__(self) -> None:
        self._hitboxes = NOBODY
        self._first: Final = vec[i64]([_NONE] * (_ACROSS * _ACROSS))
        self._next: Final = vec[i64]([_NONE] * _PLACES)
        self._cells: Final = vec[i64]([0] * _PLACES)
        self._places: Final = vec[i64]([0] * (ACTOR_MAX + 1))  # By actor. It may be out of date.

    def index(self, hitboxes: list[Hitbox]) -> None:
        self._hitboxes = hitboxes
        for cell in range(_ACROSS * _ACROSS):
            self._first[cell] = _NONE
        for place, hitbox in enumerate(hitboxes):
            self._places[hitbox.entity] = place
            self._link(place, _cell_at(hitbox.position))

    def moved(self, body: Body) -> None:
        place, cell = self._places[body.entity], _cell_at(body.position)
        if place < len(self._hitboxes) and self._hitboxes[place] is body and cell != self._cells[place]:
            self._unlink(place)
            self._link(place, cell)

    def near(self, body: Body) -> list[Hitbox]:
        """The hitboxes that the body could touch in this tick. They keep their order, which settles ties."""
        at, near = body.position, NOBODY
        reach = _REACH + min(body.velocity.length(), SPEED_MAX) * DT
        for row in range(_line(at.y - reach), _line(at.y + reach) + 1):
            for column in range(_line(at.x - reach), _line(at.x + reach) + 1):
                place = self._first[_cell(column, row)]
                while place != _NONE:
                    other = self._hitboxes[place]
                    if other.entity != body.entity and _is_within(other.position, at, reach):
                        near = self._with(near, other)
                    place = self._next[place]
        return near

    def _with(self, near: list[Hitbox], other: Hitbox) -> list[Hitbox]:
        if not near:
            return [other]
        index, place = len(near), self._places[other.entity]
        while index > 0 and self._places[near[index - 1].entity] > place:
            index -= 1
        near.insert(index, other)
        return near

    def _link(self, place: i64, cell: i64) -> None:
        self._next[place], self._cells[place] = self._first[cell], cell
        self._first[cell] = place

    def _unlink(self, place: i64) -> None:
        cell = self._cells[place]
        before = self._first[cell]
        if before == place:
            self._first[cell] = self._next[place]
        else:
            while self._next[before] != place:
                before = self._next[before]
            self._next[before] = self._next[place]


def _line(coordinate: float) -> i64:
    return floor(coordinate / _CELL)


def _cell(column: i64, row: i64) -> i64:
    return (row & _ACROSS - 1) * _ACROSS + (column & _ACROSS - 1)


def _cell_at(point: Vec3) -> i64:
    return _cell(_line(point.x), _line(point.y))


def _is_within(point: Vec3, centre: Vec3, reach: float) -> bool:
    return (
        abs(point.x - centre.x) <= reach
        and abs(point.y - centre.y) <= reach
        and abs(point.z - centre.z) <= reach
    )
