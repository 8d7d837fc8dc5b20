"""Swept box collision (box traces) against convex shapes. This is the hottest code in the game."""

from typing import Final

from mypy_extensions import mypyc_attr

from overtick.geom.contents import SOLID
from overtick.geom.polygon import Plane
from overtick.geom.vec import UP, ZERO, Vec3

GAP: Final = 0.03125
"""How far short of a surface a trace stops, so that rounding a position does not land it inside."""

# A ray is given a tiny width, or it would slip through the seam between two brushes.
_HAIR: Final = 1e-6
# Motion that was clipped to a slope still points into it by a rounding error.
_PARALLEL: Final = 1e-9
_NEVER: Final = 1e30

_EAST: Final = Vec3(1.0, 0.0, 0.0)
_WEST: Final = Vec3(-1.0, 0.0, 0.0)
_NORTH: Final = Vec3(0.0, 1.0, 0.0)
_SOUTH: Final = Vec3(0.0, -1.0, 0.0)
_DOWN: Final = Vec3(0.0, 0.0, -1.0)
_NO_SLANTS: Final[list[Plane]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Trace:
    """The result of a box trace. A new Trace has hit nothing.

    `entity` is 0 for the level's own geometry. The simulation sets it when the box hits anything else.
    """

    def __init__(self, end: Vec3) -> None:
        self.fraction = 1.0
        self.end = end
        self.normal = ZERO
        self.start_solid = False
        self.contents = 0
        self.entity = 0


@mypyc_attr(acyclic=True, free_list_len=1)
class Sweep:
    """A moving box, and its nearest hit among the shapes that it has been clipped against so far.

    A box that only touches a shape is outside it. A shape that the box starts in does not stop it.
    """

    def __init__(self, start: Vec3, end: Vec3, mins: Vec3, maxs: Vec3) -> None:
        self.x = start.x + (mins.x + maxs.x) * 0.5
        self.y = start.y + (mins.y + maxs.y) * 0.5
        self.z = start.z + (mins.z + maxs.z) * 0.5
        self.half_x = max((maxs.x - mins.x) * 0.5, _HAIR)
        self.half_y = max((maxs.y - mins.y) * 0.5, _HAIR)
        self.half_z = max((maxs.z - mins.z) * 0.5, _HAIR)
        self.move_x = end.x - start.x
        self.move_y = end.y - start.y
        self.move_z = end.z - start.z
        self.fraction = 1.0
        self.normal = ZERO
        self.contents = 0
        self.start_solid = False
        self._enter = 0.0
        self._leave = 0.0
        self._entry = ZERO

    def clip(self, mins: Vec3, maxs: Vec3, slants: list[Plane], contents: int) -> None:
        """Clips the sweep to the part of a box that is behind all the slants."""
        self._enter = -_NEVER
        self._leave = 1.0
        if (
            self._misses(self.z - self.half_z - maxs.z, self.move_z, UP)
            or self._misses(mins.z - self.z - self.half_z, -self.move_z, _DOWN)
            or self._misses(self.x - self.half_x - maxs.x, self.move_x, _EAST)
            or self._misses(mins.x - self.x - self.half_x, -self.move_x, _WEST)
            or self._misses(self.y - self.half_y - maxs.y, self.move_y, _NORTH)
            or self._misses(mins.y - self.y - self.half_y, -self.move_y, _SOUTH)
        ):
            return
        for plane in slants:
            n = plane.normal
            reach = abs(n.x) * self.half_x + abs(n.y) * self.half_y + abs(n.z) * self.half_z
            height = n.x * self.x + n.y * self.y + n.z * self.z - plane.distance - reach
            if self._misses(height, n.x * self.move_x + n.y * self.move_y + n.z * self.move_z, n):
                return
        if self._enter == -_NEVER:
            self.start_solid = True
        elif self._enter < self._leave and max(self._enter, 0.0) < self.fraction:
            self.fraction = max(self._enter, 0.0)
            self.normal = self._entry
            self.contents = contents

    def _misses(self, height: float, rise: float, normal: Vec3) -> bool:
        """Narrows the sweep's interval behind one plane. Returns True if the box never gets behind it."""
        if height >= -_PARALLEL:
            if rise >= -_PARALLEL or height + rise >= GAP:
                return True
            enter = (GAP - height) / rise
            if enter > self._enter:
                self._enter = enter
                self._entry = normal
        elif height + rise > 0.0:
            self._leave = min(self._leave, -height / rise)
        return False

    def result(self, start: Vec3, end: Vec3) -> Trace:
        trace = Trace(end)
        trace.start_solid = self.start_solid
        if self.fraction < 1.0:
            trace.fraction = self.fraction
            trace.end = start.lerp(end, self.fraction)
            trace.normal = self.normal
            trace.contents = self.contents
        return trace


def trace_box(start: Vec3, end: Vec3, mins: Vec3, maxs: Vec3, box_mins: Vec3, box_maxs: Vec3) -> Trace:
    """Sweeps a box against one other, whose corners are given in world space."""
    sweep = Sweep(start, end, mins, maxs)
    sweep.clip(box_mins, box_maxs, _NO_SLANTS, SOLID)
    return sweep.result(start, end)
