"""Collision queries against a fixed set of brushes: box traces, overlap tests and point contents."""

from math import floor
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from overtick.geom.brush import Brush
from overtick.geom.bvh import BvhNode, build_tree
from overtick.geom.polygon import bounds
from overtick.geom.trace import GAP, Sweep, Trace
from overtick.geom.vec import ZERO, Vec3

_MARGIN: Final = 2.0 * GAP
_CELL: Final = 64.0
_CELL_REACH: Final = 48.0  # A player's box, and a step or a tick's run.
_CELLS_PER_BRUSH: Final = 64
_CELLS_MAX: Final = 65_537
_NUDGE_DISTANCES: Final = [0.125, 1.0, 2.0, 4.0, 8.0, 12.0, 18.0, 26.0]
_NUDGE_DIRECTIONS: Final = sorted(
    [Vec3(x, y, z) for z in (1.0, 0.0, -1.0) for y in (0.0, 1.0, -1.0) for x in (0.0, 1.0, -1.0)],
    key=lambda direction: direction.length(),
)[1:]


class _Cell:
    """The brushes that a short sweep from one grid cell can meet. Their bounds lie in one flat vector."""

    def __init__(self, low: Vec3, brushes: list[Brush]) -> None:
        self.x: Final = low.x
        self.y: Final = low.y
        self.z: Final = low.z
        self._brushes: Final = brushes
        sides = [(b.mins.x, b.mins.y, b.mins.z, b.maxs.x, b.maxs.y, b.maxs.z) for b in brushes]
        self._bounds: Final = vec[float]([side for each in sides for side in each])

    def holds(self, x: float, y: float, z: float) -> bool:
        return self.x <= x < self.x + _CELL and self.y <= y < self.y + _CELL and self.z <= z < self.z + _CELL

    def clip(self, sweep: Sweep, mask: int) -> None:
        x, wide = sweep.x + sweep.move_x * 0.5, sweep.half_x + abs(sweep.move_x) * 0.5 + _MARGIN
        y, deep = sweep.y + sweep.move_y * 0.5, sweep.half_y + abs(sweep.move_y) * 0.5 + _MARGIN
        z, tall = sweep.z + sweep.move_z * 0.5, sweep.half_z + abs(sweep.move_z) * 0.5 + _MARGIN
        bounds = self._bounds
        for index in range(i64(len(bounds) // 6)):
            at = index * 6
            x0, y0, z0 = bounds[at], bounds[at + 1], bounds[at + 2]
            x1, y1, z1 = bounds[at + 3], bounds[at + 4], bounds[at + 5]
            is_near = z0 <= z + tall and z1 >= z - tall and x0 <= x + wide and x1 >= x - wide
            if is_near and y0 <= y + deep and y1 >= y - deep and sweep.meets_bounds(x0, y0, z0, x1, y1, z1):
                brush = self._brushes[index]
                if brush.contents & mask:
                    sweep.clip(brush)


_NO_CELL: Final = _Cell(Vec3(1e30, 1e30, 1e30), [])


class Solid:
    """A set of brushes that never changes.

    In each query, `mask` selects the contents that count, and a box with zero mins and maxs is a point.
    """

    def __init__(self, brushes: list[Brush]) -> None:
        corners = [brush.mins for brush in brushes] + [brush.maxs for brush in brushes]
        mins, maxs = bounds(corners or [ZERO])
        self.brushes: Final = brushes
        self.mins: Final = mins
        self.maxs: Final = maxs
        self._root: Final = build_tree(brushes) if brushes else None
        # A cache with one place for each cell, which it may have to share.
        self._cells: Final = [_NO_CELL] * min(_CELLS_MAX, 1 + _CELLS_PER_BRUSH * len(brushes))
        self._last_cell = _NO_CELL  # The sweeps of one move nearly always share a cell.

    def trace(self, start: Vec3, end: Vec3, mins: Vec3, maxs: Vec3, mask: int) -> Trace:
        """Sweeps a box until it is GAP short of the first brush.

        A brush that the box starts inside does not stop it, and only sets `start_solid`.
        """
        sweep = Sweep(start, end, mins, maxs)
        self._run(sweep, mask)
        return sweep.result(start, end)

    def overlaps(self, position: Vec3, mins: Vec3, maxs: Vec3, mask: int) -> bool:
        """Whether the box is partly inside a brush. Touching is not overlapping."""
        sweep = Sweep(position, position, mins, maxs)
        self._run(sweep, mask)
        return sweep.start_solid

    def is_near(self, point: Vec3, reach: float) -> bool:
        """Whether any brush's bounds come within `reach` of the point along every axis."""
        return _is_near(self._root, point, reach)

    def contents(self, point: Vec3, mask: int = -1) -> int:
        """The content flags, within the mask, of all the brushes that contain a point."""
        return _contents(self._root, point, mask)

    def nudge(self, position: Vec3, mins: Vec3, maxs: Vec3, mask: int) -> Vec3 | None:
        """Finds a free position for a stuck box, at most 26 units away on each axis.

        Returns the position itself if the box is free there, and None if no free one is found.
        """
        if not self.overlaps(position, mins, maxs, mask):
            return position
        for distance in _NUDGE_DISTANCES:
            for direction in _NUDGE_DIRECTIONS:
                moved = position.along(direction, distance)
                if not self.overlaps(moved, mins, maxs, mask):
                    return moved
        return None

    def near(self, mins: Vec3, maxs: Vec3, mask: int) -> list[Brush]:
        """The brushes whose bounds touch a box."""
        found: list[Brush] = []
        _gather(self._root, Sweep(ZERO, ZERO, mins, maxs), mask, found)
        return found

    def _run(self, sweep: Sweep, mask: int) -> None:
        """Most sweeps are only a few units long, so they test just the brushes cached for their grid cell."""
        if (
            sweep.half_x + abs(sweep.move_x) > _CELL_REACH
            or sweep.half_y + abs(sweep.move_y) > _CELL_REACH
            or sweep.half_z + abs(sweep.move_z) > _CELL_REACH
        ):
            _sweep(self._root, sweep, mask)
            return
        cell = self._last_cell
        if not cell.holds(sweep.x, sweep.y, sweep.z):
            cell = self._last_cell = self._cell_at(sweep.x, sweep.y, sweep.z)
        cell.clip(sweep, mask)

    def _cell_at(self, x: float, y: float, z: float) -> _Cell:
        column, row, layer = floor(x / _CELL), floor(y / _CELL), floor(z / _CELL)
        key = (column + row * 101 + layer * 10_007) % len(self._cells)
        cell = self._cells[key]
        if not cell.holds(x, y, z):
            low, one = Vec3(column * _CELL, row * _CELL, layer * _CELL), Vec3(1.0, 1.0, 1.0)
            brushes = self.near(low - one * _CELL_REACH, low + one * (_CELL + _CELL_REACH), -1)
            cell = self._cells[key] = _Cell(low, brushes)
        return cell


def _reaches(sweep: Sweep, node: BvhNode) -> bool:
    """Whether the sweep, as far as its nearest hit, meets the node: a separating axis test."""
    share = sweep.fraction * 0.5
    run_x, run_y, run_z = sweep.move_x * share, sweep.move_y * share, sweep.move_z * share
    x, wide = sweep.x + run_x - node.x, node.half_x + sweep.half_x + _MARGIN
    if abs(x) > wide + abs(run_x):
        return False
    y, deep = sweep.y + run_y - node.y, node.half_y + sweep.half_y + _MARGIN
    if abs(y) > deep + abs(run_y):
        return False
    z, tall = sweep.z + run_z - node.z, node.half_z + sweep.half_z + _MARGIN
    return (
        abs(z) <= tall + abs(run_z)
        and abs(x * run_y - y * run_x) <= wide * abs(run_y) + deep * abs(run_x)
        and abs(y * run_z - z * run_y) <= deep * abs(run_z) + tall * abs(run_y)
        and abs(z * run_x - x * run_z) <= tall * abs(run_x) + wide * abs(run_z)
    )


def _sweep(node: BvhNode | None, sweep: Sweep, mask: int) -> None:
    while node is not None and node.contents & mask and _reaches(sweep, node):
        brush = node.brush
        if brush is not None:
            if sweep.meets_box(brush.mins, brush.maxs):
                sweep.clip(brush)
            return
        # The nearer child goes first, because a hit there can rule out the farther one.
        move = sweep.move_x if node.axis == 0 else sweep.move_y if node.axis == 1 else sweep.move_z
        if move >= 0.0:
            _sweep(node.low, sweep, mask)
            node = node.high
        else:
            _sweep(node.high, sweep, mask)
            node = node.low


def _gather(node: BvhNode | None, box: Sweep, mask: int, found: list[Brush]) -> None:
    while node is not None and node.contents & mask and _reaches(box, node):
        if node.brush is not None:
            found.append(node.brush)
        _gather(node.low, box, mask, found)
        node = node.high


def _is_near(node: BvhNode | None, point: Vec3, reach: float) -> bool:
    return (
        node is not None
        and abs(point.x - node.x) <= node.half_x + reach
        and abs(point.y - node.y) <= node.half_y + reach
        and abs(point.z - node.z) <= node.half_z + reach
        and (node.brush is not None or _is_near(node.low, point, reach) or _is_near(node.high, point, reach))
    )


def _contents(node: BvhNode | None, point: Vec3, mask: int) -> int:
    if (
        node is None
        or not node.contents & mask
        or abs(point.x - node.x) > node.half_x
        or abs(point.y - node.y) > node.half_y
        or abs(point.z - node.z) > node.half_z
    ):
        return 0
    if node.brush is None:
        return _contents(node.low, point, mask) | _contents(node.high, point, mask)
    for plane in node.brush.slants:
        if plane.height(point) > 0.0:
            return 0
    return node.contents & mask
