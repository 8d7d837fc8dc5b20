"""Shaft occlusion: proves that every line between two volumes goes through an occluder, or fails to.

It samples no rays, so no gap is too narrow for it. Seen from above, the lines fill a shaft. Each wall counts
where it is as tall as the shaft, and the shaft is blocked if a chain of such walls crosses it from left to
right. A floor blocks it alone.
"""

from math import sqrt
from typing import Final

from overtick_server.core.fog.occluders import Occluders, Slab, Wall

_TOUCHING: Final = 64.0  # Things this close may touch through a thin wall.
_CLEARANCE: Final = 0.25
_CHAIN_STEPS_MAX: Final = 12
_NO_WALLS: Final[list[Wall]] = []


class Volume:
    """An upright cylinder that holds something for a while.

    That thing starts on the axis, and gets elsewhere only by going round walls. So a wall may count even
    where it cuts through the cylinder.
    """

    def __init__(self, x: float, y: float, radius: float, bottom: float, top: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius
        self.bottom: Final = bottom
        self.top: Final = top


class Cover:
    """What blocked a shaft. It will mostly block the next too, and is far quicker to try than a search."""

    def __init__(self, walls: list[Wall], floor: Slab | None) -> None:
        self.walls: Final = walls
        self.floor: Final = floor


class Shaft:
    """Call `aim`, and then `is_blocked_by` or `search`.

    Depth runs from the first volume to the second, and side to the right. Lines are straight between `_near`
    and `_far`, where they are outside both volumes.
    """

    def __init__(self, occluders: Occluders) -> None:
        self._occluders: Final = occluders
        self._first = self._second = Volume(0.0, 0.0, 0.0, 0.0, 0.0)
        self._length = 0.0
        self._east = 0.0
        self._north = 0.0
        self._near = 0.0
        self._far = 0.0
        self._near_width = 0.0
        self._far_width = 0.0
        self._near_bottom = 0.0
        self._far_bottom = 0.0
        self._near_top = 0.0
        self._far_top = 0.0

    def aim(self, first: Volume, second: Volume) -> None:
        self._first, self._second = first, second
        east, north = second.x - first.x, second.y - first.y
        length = self._length = max(1.0, sqrt(east * east + north * north))
        self._east, self._north = east / length, north / length
        self._near, self._far = first.radius, length - second.radius
        # How much of its way a line can have gone at the near end, and can have left at the far end.
        gone = left = 1.0
        if self._near + 1.0 < self._far:
            gone = 2.0 * first.radius / (self._far + first.radius)
            left = 2.0 * second.radius / (length - self._near + second.radius)
        else:
            self._near, self._far = (
                -2.0,
                -1.0,
            )  # The volumes meet, so no part of a line is known to be straight.
        wider, lower, higher = (
            second.radius - first.radius,
            second.bottom - first.bottom,
            second.top - first.top,
        )
        self._near_width = first.radius + max(0.0, wider * gone)
        self._far_width = second.radius + max(0.0, -wider * left)
        self._near_bottom = first.bottom + min(0.0, lower * gone)
        self._far_bottom = second.bottom + min(0.0, -lower * left)
        self._near_top = first.top + max(0.0, higher * gone)
        self._far_top = second.top + max(0.0, -higher * left)

    def is_blocked_by(self, cover: Cover) -> bool:
        floor = cover.floor
        if floor is not None:
            return self._is_blocked_by_floor(floor)
        last: Wall | None = None
        for wall in cover.walls:
            if self._project(wall) and (
                self._starts_chain(wall) or (last is not None and self._joins(last, wall))
            ):
                if wall.reach >= 1.0:
                    return True
                last = wall
        return False

    def search(self) -> Cover | None:
        first, second, occluders = self._first, self._second, self._occluders
        is_stacked = first.bottom > second.top or second.bottom > first.top
        occluders.visits += 1
        visit = occluders.visits
        steps = int(self._length / occluders.size) + 1
        walls: list[Wall] = []
        for step in range(steps + 1):
            # The shaft is narrowest at the second volume, so the walls there are the likeliest to block it.
            depth = self._length * (steps - step) / steps
            cell = occluders.cell_at(first.x + self._east * depth, first.y + self._north * depth)
            for wall in cell.walls:
                if wall.visit != visit:
                    wall.visit = visit
                    if self._project(wall):
                        if wall.reach >= 1.0 and self._starts_chain(wall):
                            return Cover([wall], None)
                        walls.append(wall)
            if is_stacked:
                for floor in cell.floors:
                    if self._is_blocked_by_floor(floor):
                        return Cover(_NO_WALLS, floor)
        return self._chain(walls)

    def _chain(self, walls: list[Wall]) -> Cover | None:
        """Searches from the shaft's left side for its right, on from the wall that reaches furthest."""
        frontier: list[Wall] = []
        others: list[Wall] = []
        reaches_right = False
        for wall in walls:
            wall.previous = None
            reaches_right = reaches_right or wall.reach >= 1.0
            (frontier if self._starts_chain(wall) else others).append(wall)
        for _ in range(_CHAIN_STEPS_MAX if reaches_right else 0):
            if not frontier:
                break
            best = 0
            for index in range(1, len(frontier)):
                if frontier[index].reach > frontier[best].reach:
                    best = index
            last, apart = frontier.pop(best), []
            for wall in others:
                if self._joins(last, wall):
                    wall.previous = last
                    if wall.reach >= 1.0:
                        return Cover(_chain_to(wall), None)
                    frontier.append(wall)
                else:
                    apart.append(wall)
            others = apart
        return None

    def _project(self, wall: Wall) -> bool:
        """Finds the part of a wall that is between the volumes and as tall as the shaft, if there is one."""
        under_near, under_far = self._near_bottom - wall.bottom, self._far_bottom - wall.bottom
        over_near, over_far = wall.top - self._near_top, wall.top - self._far_top
        if (under_near < 0.0 and under_far < 0.0) or (over_near < 0.0 and over_far < 0.0):
            return False
        first, east, north = self._first, self._east, self._north
        x0, y0, x1, y1 = wall.x0 - first.x, wall.y0 - first.y, wall.x1 - first.x, wall.y1 - first.y
        side0, side1 = x0 * north - y0 * east, x1 * north - y1 * east
        depth0, depth1 = x0 * east + y0 * north, x1 * east + y1 * north
        if side0 > side1:
            side0, side1, depth0, depth1 = side1, side0, depth1, depth0
        width = max(self._near_width, self._far_width)
        if side0 > width or side1 < -width or self._length < _TOUCHING:
            return False
        start, end, span = _CLEARANCE, self._length - _CLEARANCE, self._far - self._near
        if under_near < 0.0:
            start = self._near + span * under_near / (under_near - under_far)
        elif under_far < 0.0:
            end = self._near + span * under_near / (under_near - under_far)
        if over_near < 0.0:
            start = max(start, self._near + span * over_near / (over_near - over_far))
        elif over_far < 0.0:
            end = min(end, self._near + span * over_near / (over_near - over_far))
        if start > end or max(depth0, depth1) < start or min(depth0, depth1) > end:
            return False
        left, right = max(start, min(end, depth0)), max(start, min(end, depth1))
        slope = 0.0 if depth0 == depth1 else (side1 - side0) / (depth1 - depth0)
        wall.left_depth, wall.left_side = left, side0 + (left - depth0) * slope
        wall.right_depth, wall.right_side = right, side1 + (right - depth1) * slope
        wall.reach = wall.right_side / self._width_at(right)
        return wall.reach > -1.0

    def _width_at(self, depth: float) -> float:
        share = max(0.0, min(1.0, (depth - self._near) / (self._far - self._near)))
        return self._near_width + (self._far_width - self._near_width) * share

    def _starts_chain(self, wall: Wall) -> bool:
        return wall.left_side <= -self._width_at(wall.left_depth)

    def _joins(self, last: Wall, wall: Wall) -> bool:
        """Whether every line that passes right of the last wall also passes right of this one's left end."""
        apart, overlap = last.right_depth - wall.left_depth, last.right_side - wall.left_side
        nearer, further = min(last.right_depth, wall.left_depth), max(last.right_depth, wall.left_depth)
        overlaps = overlap * (self._far - self._near) >= abs(apart) * (self._near_width + self._far_width)
        are_lines_straight = nearer >= self._near and further <= self._far
        return (overlaps and are_lines_straight) or (_straddles(last, wall) and _straddles(wall, last))

    def _is_blocked_by_floor(self, floor: Slab) -> bool:
        first, second, z = self._first, self._second, floor.top
        if not (second.top < z < first.bottom or first.top < z < second.bottom):
            return False
        lower, upper = (
            (first.bottom - z) / (first.bottom - second.bottom),
            (first.top - z) / (first.top - second.top),
        )
        return self._is_spanned(floor, lower) and self._is_spanned(floor, upper)

    def _is_spanned(self, floor: Slab, share: float) -> bool:
        first, second = self._first, self._second
        x, y = first.x + (second.x - first.x) * share, first.y + (second.y - first.y) * share
        return floor.spans(x, y, first.radius + (second.radius - first.radius) * share)


def _chain_to(wall: Wall) -> list[Wall]:
    return [wall] if wall.previous is None else [*_chain_to(wall.previous), wall]


def _straddles(wall: Wall, other: Wall) -> bool:
    """Whether the ends of the other wall lie on opposite sides of this one's line."""
    depth, side = wall.right_depth - wall.left_depth, wall.right_side - wall.left_side
    left = (other.left_side - wall.left_side) * depth - (other.left_depth - wall.left_depth) * side
    right = (other.right_side - wall.left_side) * depth - (other.right_depth - wall.left_depth) * side
    return left * right < 0.0
