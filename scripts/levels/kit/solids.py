"""Plain solids."""

import itertools
import math
from collections.abc import Iterable, Sequence

from .outlines import Outline, Spot, edges, heading, inset, polygon, rect
from .parts import Brush, Paint, Part, Point, Skin, group

STEP_HEIGHT = 16

Course = tuple[float, float, Paint]
"""One layer of a lathed shape: its height, its radius at the top, and its paint."""


def skin_of(paint: Paint) -> Skin:
    return paint if isinstance(paint, Skin) else Skin(paint, paint, paint)


def solid(first: Iterable[Point], second: Iterable[Point], paint: Paint) -> Part:
    return Part((Brush(tuple(first), tuple(second), skin_of(paint)),))


def loft(lower: Outline, z0: float, upper: Outline, z1: float, paint: Paint) -> Part:
    """The solid between two outlines with parallel edges."""
    return solid(((x, y, z0) for x, y in lower), ((x, y, z1) for x, y in upper), paint)


def prism(outline: Outline, z0: float, z1: float, paint: Paint) -> Part:
    return loft(outline, z0, outline, z1, paint)


def box(x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, paint: Paint) -> Part:
    return prism(rect(x0, y0, x1, y1), z0, z1, paint)


def block(length: float, width: float, z0: float, z1: float, paint: Paint) -> Part:
    """A box centred on the Z axis."""
    return box(-length / 2, -width / 2, z0, length / 2, width / 2, z1, paint)


def plate(figure: Outline, y0: float, y1: float, paint: Paint) -> Part:
    """An upright figure of (x, z), given thickness along Y."""
    return solid(((x, y0, z) for x, z in figure), ((x, y1, z) for x, z in figure), paint)


def moulding(section: Outline, x0: float, x1: float, paint: Paint) -> Part:
    """A section of (y, z), drawn out along X."""
    return solid(((x0, y, z) for y, z in section), ((x1, y, z) for y, z in section), paint)


def beam(start: Point, end: Point, width: float, depth: float, paint: Paint) -> Part:
    """A bar, level or sloping, that hangs `depth` below the line between two points."""
    run, rise = math.dist(start[:2], end[:2]), end[2] - start[2]
    side = [(0, -depth), (run, rise - depth), (run, rise), (0, 0)]
    return plate(side, -width / 2, width / 2, paint).at(*start, heading(start[:2], end[:2]))


def ring(outer: Outline, inner: Outline, z0: float, z1: float, paint: Paint) -> Part:
    """What lies between two outlines of as many corners."""
    pairs = zip(edges(outer), edges(inner), strict=True)
    return group(prism([a, b, d, c], z0, z1, paint) for (a, b), (c, d) in pairs)


def rim(outline: Outline, width: float, z0: float, z1: float, paint: Paint) -> Part:
    """A border inside an outline, or outside it for a negative width."""
    return ring(outline, inset(outline, width), z0, z1, paint)


def lathe(radius: float, courses: Sequence[Course], sides: int = 8) -> Part:
    """Courses stacked from z = 0, each starting as wide as the last ended. One of no height is a ledge."""
    part, z = Part(), 0.0
    for height, top_radius, paint in courses:
        if height:
            part += loft(polygon(radius, sides), z, polygon(top_radius, sides), z + height, paint)
        radius, z = top_radius, z + height
    return part


def rib(joints: Sequence[tuple[Spot, Spot]], thickness: float, paint: Paint) -> Part:
    """A bent, upright member through cross-cuts, each given by its two ends as (x, z)."""
    spans = itertools.pairwise(joints)
    return group(plate([a, b, d, c], -thickness / 2, thickness / 2, paint) for (a, b), (c, d) in spans)


def hoop(radius: float, width: float, thickness: float, paint: Paint, sides: int = 12) -> Part:
    """An upright ring about the Y axis."""
    joints = list(zip(polygon(radius, sides), polygon(radius - width, sides), strict=True))
    return rib([*joints, joints[0]], thickness, paint)


def ramp(length: float, width: float, rise: float, paint: Paint) -> Part:
    """Climbs along +X from the origin."""
    return plate([(0, 0), (length, 0), (length, rise)], -width / 2, width / 2, paint)


def stairs(length: float, width: float, rise: float, side: str = "wall_dark", glow: str = "glow") -> Part:
    """A flight that climbs along +X from the origin, between two lit strings."""
    count = round(rise / STEP_HEIGHT)
    run, lift, half = length / count, rise / count, width / 2
    step = plate(
        [(0, 0), (run, lift), (0, lift)], 12 - half, half - 12, Skin("tread", "concrete", "skip", "skip")
    )
    flank = [(-run, 0), (length, 0), (length, rise), (length - run, rise)]
    string = plate(flank, half - 12, half, Skin("metal", side))
    string += beam((-run, half - 6, 1), (length - run, half - 6, rise + 1), 4, 1, glow).ghost()
    steps = group(step.at(run * index, 0, lift * index) for index in range(count))
    return ramp(length, width - 24, rise, Skin("skip", side)) + steps + string.both_sides()
