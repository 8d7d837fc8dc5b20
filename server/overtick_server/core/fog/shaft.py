"""Shaft occlusion: proves that every line between two volumes goes through an occluder, or fails to.

It samples no rays, so no gap is too narrow for it. Seen from above, the lines fill a shaft. Each wall counts
where it is as tall as the shaft, and the shaft is blocked if a chain of such walls crosses it from left to
right. A floor blocks it alone.
"""

from math import sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from overtick_server.core.fog.occluders import WALL_FLOATS, Occluders, Slab

# A cover is what blocked a shaft. It will mostly block the next too, and is far quicker to try than a search.
# It is a negative number for a floor, or up to four walls' numbers in one, the first in the lowest bits.
NO_COVER: Final = 0
_WALL_BITS: Final = 15
_CHAIN_WALLS_MAX: Final = 4
_TOUCHING: Final = 64.0  # Things this close may touch through a thin wall.
_CLEARANCE: Final = 0.25
_ROUNDING: Final = 1e-3  # Without this margin, two walls in one line could seem to cross.
_CHAIN_STEPS_MAX: Final = 12
_SPANS_MAX: Final = 48


@mypyc_attr(acyclic=True)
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


class _Span:
    """The part of a wall that counts, in a shaft's axes. A shaft reuses its spans."""

    def __init__(self) -> None:
        self.left_depth = 0.0
        self.left_side = 0.0
        self.right_depth = 0.0
        self.right_side = 0.0
        self.reach = 0.0  # Of its right end, from -1 at the shaft's left side to 1 at its right.
        self.wall: i64 = 0
        self.cover: i64 = NO_COVER  # The chain from the left side that ends with it.
        self.chain_length: i64 = 0
        self.is_expanded = False


class Shaft:
    """Call `aim`, and then `is_blocked_by` or `search`.

    Depth runs from the first volume to the second, and side to the right. Lines are straight between `_near`
    and `_far`, where they are outside both volumes.
    """

    def __init__(self, occluders: Occluders) -> None:
        self._occluders: Final = occluders
        self._walls: Final = occluders.walls
        self._visits: Final = vec[i64](
            [0] * (len(occluders.walls) // WALL_FLOATS)
        )  # The last search to meet each.
        self._searches: i64 = 0
        self._spans: Final = [_Span() for _ in range(_SPANS_MAX)]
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
            # The volumes meet, so no part of a line is known to be straight.
            self._near, self._far = -2.0, -1.0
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

    def is_blocked_by(self, cover: i64) -> bool:
        if cover < 0:
            return self._is_blocked_by_floor(self._occluders.floors[-cover - 1])
        span, last, has_last = self._spans[0], self._spans[1], False
        while cover != NO_COVER:
            if self._project((cover & (1 << _WALL_BITS) - 1) - 1, span) and (
                self._starts_chain(span) or (has_last and self._joins(last, span))
            ):
                if span.reach >= 1.0:
                    return True
                span, last, has_last = last, span, True
            cover >>= _WALL_BITS
        return False

    def search(self) -> i64:
        """Returns a cover."""
        first, second, occluders, walls = self._first, self._second, self._occluders, self._walls
        is_stacked = first.bottom > second.top or second.bottom > first.top
        height = min(self._near_top - self._near_bottom, self._far_top - self._far_bottom)
        self._searches += 1
        steps, found = int(self._length / occluders.size) + 1, 0
        for step in range(steps + 1):
            # The shaft is narrowest at the second volume, so the walls there are the likeliest to block it.
            depth = self._length * (steps - step) / steps
            cell = occluders.cell_at(first.x + self._east * depth, first.y + self._north * depth)
            for number in cell.walls:
                wall = i64(number)
                if walls[wall * WALL_FLOATS + 1] - walls[wall * WALL_FLOATS] < height:
                    break
                if self._visits[wall] != self._searches:
                    self._visits[wall], span = self._searches, self._spans[found]
                    if self._project(wall, span):
                        if span.reach >= 1.0 and self._starts_chain(span):
                            return wall + 1
                        found = min(found + 1, _SPANS_MAX - 1)
            if is_stacked:
                for number in cell.floors:
                    if self._is_blocked_by_floor(occluders.floors[int(number)]):
                        return -i64(number) - 1
        return self._chain(found)

    def _chain(self, count: int) -> i64:
        """Searches from the shaft's left side for its right, on from the wall that reaches furthest."""
        spans, reaches_right = self._spans[:count], False
        for span in spans:
            span.cover, span.chain_length = span.wall + 1, 1 if self._starts_chain(span) else 0
            span.is_expanded, reaches_right = False, reaches_right or span.reach >= 1.0
        for _ in range(_CHAIN_STEPS_MAX if reaches_right else 0):
            last: _Span | None = None
            for span in spans:
                is_open = 0 < span.chain_length < _CHAIN_WALLS_MAX and not span.is_expanded
                if is_open and (last is None or span.reach > last.reach):
                    last = span
            if last is None:
                break
            last.is_expanded = True
            for span in spans:
                if span.chain_length == 0 and self._joins(last, span):
                    span.cover = last.cover | span.wall + 1 << last.chain_length * _WALL_BITS
                    span.chain_length = last.chain_length + 1
                    if span.reach >= 1.0:
                        return span.cover
        return NO_COVER

    def _project(self, wall: i64, span: _Span) -> bool:
        """Finds the part of a wall that is between the volumes and as tall as the shaft, if there is one."""
        walls, at = self._walls, wall * WALL_FLOATS
        under_near, under_far = self._near_bottom - walls[at], self._far_bottom - walls[at]
        over_near, over_far = walls[at + 1] - self._near_top, walls[at + 1] - self._far_top
        if (under_near < 0.0 and under_far < 0.0) or (over_near < 0.0 and over_far < 0.0):
            return False
        first, east, north = self._first, self._east, self._north
        x0, y0 = walls[at + 2] - first.x, walls[at + 3] - first.y
        x1, y1 = walls[at + 4] - first.x, walls[at + 5] - first.y
        side0, side1 = x0 * north - y0 * east, x1 * north - y1 * east
        depth0, depth1 = x0 * east + y0 * north, x1 * east + y1 * north
        if side0 > side1:
            side0, side1, depth0, depth1 = side1, side0, depth1, depth0
        width = max(self._near_width, self._far_width)
        if side0 > width or side1 < -width or self._length < _TOUCHING:
            return False
        start, end, straight = _CLEARANCE, self._length - _CLEARANCE, self._far - self._near
        if under_near < 0.0:
            start = self._near + straight * under_near / (under_near - under_far)
        elif under_far < 0.0:
            end = self._near + straight * under_near / (under_near - under_far)
        if over_near < 0.0:
            start = max(start, self._near + straight * over_near / (over_near - over_far))
        elif over_far < 0.0:
            end = min(end, self._near + straight * over_near / (over_near - over_far))
        if start > end or max(depth0, depth1) < start or min(depth0, depth1) > end:
            return False
        left, right = max(start, min(end, depth0)), max(start, min(end, depth1))
        slope = 0.0 if depth0 == depth1 else (side1 - side0) / (depth1 - depth0)
        span.left_depth, span.left_side = left, side0 + (left - depth0) * slope
        span.right_depth, span.right_side = right, side1 + (right - depth1) * slope
        span.reach = span.right_side / self._width_at(right)
        span.wall = wall
        return span.reach > -1.0

    def _width_at(self, depth: float) -> float:
        share = max(0.0, min(1.0, (depth - self._near) / (self._far - self._near)))
        return self._near_width + (self._far_width - self._near_width) * share

    def _starts_chain(self, wall: _Span) -> bool:
        return wall.left_side <= -self._width_at(wall.left_depth)

    def _joins(self, last: _Span, wall: _Span) -> bool:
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


def _straddles(wall: _Span, other: _Span) -> bool:
    """Whether the ends of the other wall lie on opposite sides of this one's line."""
    depth, side = wall.right_depth - wall.left_depth, wall.right_side - wall.left_side
    left = (other.left_side - wall.left_side) * depth - (other.left_depth - wall.left_depth) * side
    right = (other.right_side - wall.left_side) * depth - (other.right_depth - wall.left_depth) * side
    return min(left, right) < -_ROUNDING and max(left, right) > _ROUNDING
