"""A brush as lines of Valve 220 faces."""

import itertools
import math
from collections.abc import Iterator, Sequence

from .parts import Brush, Point, Skin

TOLERANCE = 0.01
FLAT_NORMAL_Z = 0.72
SLIVER_WIDTH = 2.1
"""Narrower faces, such as the edges of an inlay, cost a triangle each and show nothing."""
CONTENT_MATERIALS = frozenset({"skip", "clip", "trigger", "sky", "water", "slime", "lava"})
"""Materials that say what a brush is, and so stay on every face."""
FITTED_TEXELS = {"pad": 128, "crate": 64, "door": 256, "teleport": 256}
"""Materials with a motif of this size, which is stretched over each face."""


def number(value: float, digits: int = 3) -> str:
    return f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".")


def numbers(values: Sequence[float], digits: int = 3) -> str:
    return " ".join(number(value, digits) for value in values)


def face_lines(brush: Brush) -> Iterator[str]:
    corners = brush.first + brush.second
    x, y, z = (math.fsum(axis) / len(corners) for axis in zip(*corners, strict=True))
    count = len(brush.first)
    sides = [(brush.first[i - 1], brush.first[i], brush.second[i], brush.second[i - 1]) for i in range(count)]
    for index, face in enumerate([brush.first, brush.second, *sides]):
        a, b, c = max(itertools.combinations(face, 3), key=lambda three: round(_area(three), 3))
        if _area((a, b, c)) < TOLERANCE:
            continue
        if _dot(_normal(a, b, c), _minus(a, (x, y, z))) < 0:
            a, c = c, a
        normal = _normal(a, b, c)
        if any(_dot(normal, _minus(corner, a)) > TOLERANCE for corner in corners):
            raise ValueError(f"the brush at {numbers((x, y, z), 1)} is not convex")
        material = _material(brush.skin, normal, is_end=index < 2)
        longest = max(math.dist(a, b), math.dist(b, c), math.dist(c, a))
        if material not in CONTENT_MATERIALS and 2 * _area((a, b, c)) / longest < SLIVER_WIDTH:
            material = "skip"
        points = " ".join(f"( {numbers(point)} )" for point in (a, b, c))
        yield f"{points} overtick/{material} {_projection(face, normal, material)}"


def _material(skin: Skin, normal: Point, is_end: bool) -> str:
    if is_end and skin.ends:
        return skin.ends
    return skin.top if normal[2] > FLAT_NORMAL_Z else skin.bottom if normal[2] < -FLAT_NORMAL_Z else skin.side


def _projection(face: Sequence[Point], normal: Point, material: str) -> str:
    """Floors follow the world's grid. Walls run along themselves, so that slanted ones do not stretch."""
    across = math.hypot(normal[0], normal[1])
    axes: list[Point] = [(1, 0, 0), (0, -1, 0)]
    if abs(normal[2]) <= FLAT_NORMAL_Z:
        axes = [(-normal[1] / across, normal[0] / across, 0), (0, 0, -1)]
    offsets, scales = [0.0, 0.0], [1.0, 1.0]
    if material in FITTED_TEXELS:
        for index, axis in enumerate(axes):
            reach = [_dot(axis, point) for point in face]
            scales[index] = (max(reach) - min(reach)) / FITTED_TEXELS[material]
            offsets[index] = round(-min(reach) / scales[index], 2) % 256
    u, v = (f"[ {numbers((*axis, offset), 4)} ]" for axis, offset in zip(axes, offsets, strict=True))
    return f"{u} {v} 0 {numbers(scales, 5)}"


def _minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Point, b: Point, c: Point) -> Point:
    (ux, uy, uz), (vx, vy, vz) = _minus(a, b), _minus(c, b)
    return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx


def _area(triangle: tuple[Point, Point, Point]) -> float:
    return math.hypot(*_cross(*triangle)) / 2


def _normal(a: Point, b: Point, c: Point) -> Point:
    x, y, z = _cross(a, b, c)
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length
