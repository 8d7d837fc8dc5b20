"""Swept box collision (box traces) against convex shapes. This is the hottest code in the game."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from overtick.geom.brush import Brush
from overtick.geom.contents import SOLID
from overtick.geom.vec import UP, ZERO, Vec3

GAP: Final = 0.03125
"""How far short of a surface a trace stops, so that rounding a position does not land it inside."""

# A ray is given a tiny width, or it would slip through the seam between two brushes.
_HAIR: Final = 1e-6
# Motion that was clipped to a slope still points into it by a rounding error.
_PARALLEL: Final = 1e-9
_NEVER: Final = 1e30

_BOUNDS_NORMALS: Final = [
    UP,
    Vec3(0.0, 0.0, -1.0),
    Vec3(1.0, 0.0, 0.0),
    Vec3(-1.0, 0.0, 0.0),
    Vec3(0.0, 1.0, 0.0),
    Vec3(0.0, -1.0, 0.0),
]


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
        self._entry: i64 = 0  # The plane of `_enter`: one of the six bounds, or after them a slant.

    def meets_bounds(self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> bool:
        """Starts on a shape, with its bounds. If the sweep meets them, go on with `clip`."""
        self._enter = -_NEVER
        self._leave = 1.0
        return not (
            self._misses(self.z - self.half_z - z1, self.move_z, 0)
            or self._misses(z0 - self.z - self.half_z, -self.move_z, 1)
            or self._misses(self.x - self.half_x - x1, self.move_x, 2)
            or self._misses(x0 - self.x - self.half_x, -self.move_x, 3)
            or self._misses(self.y - self.half_y - y1, self.move_y, 4)
            or self._misses(y0 - self.y - self.half_y, -self.move_y, 5)
        )

    def meets_box(self, mins: Vec3, maxs: Vec3) -> bool:
        return self.meets_bounds(mins.x, mins.y, mins.z, maxs.x, maxs.y, maxs.z)

    def clip(self, brush: Brush | None) -> None:
        """Clips the sweep to the brush whose bounds it has just met, or with None to those bounds alone."""
        if brush is not None and self._misses_slants(brush.slant_floats):
            return
        if self._enter == -_NEVER:
            self.start_solid = True
        elif self._enter < self._leave and max(self._enter, 0.0) < self.fraction:
            self.fraction = max(self._enter, 0.0)
            slant = self._entry - len(_BOUNDS_NORMALS)
            self.normal = (
                _BOUNDS_NORMALS[self._entry] if brush is None or slant < 0 else brush.slants[slant].normal
            )
            self.contents = SOLID if brush is None else brush.contents

    def _misses_slants(self, floats: vec[float]) -> bool:
        for slant in range(i64(len(floats) // 4)):
            x, y, z = floats[slant * 4], floats[slant * 4 + 1], floats[slant * 4 + 2]
            reach = abs(x) * self.half_x + abs(y) * self.half_y + abs(z) * self.half_z
            height = x * self.x + y * self.y + z * self.z - floats[slant * 4 + 3] - reach
            if self._misses(height, x * self.move_x + y * self.move_y + z * self.move_z, 6 + slant):
                return True
        return False

    def _misses(self, height: float, rise: float, plane: i64) -> bool:
        """Narrows the sweep's interval behind one plane. Returns True if the box never gets behind it."""
        if height >= -_PARALLEL:
            if rise >= -_PARALLEL or height + rise >= GAP:
                return True
            enter = (GAP - height) / rise
            if enter > self._enter:
                self._enter = enter
                self._entry = plane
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
    if sweep.meets_box(box_mins, box_maxs):
        sweep.clip(None)
    return sweep.result(start, end)
