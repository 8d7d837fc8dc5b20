"""Transforms for posing models. Models face +X, with +Y to their left and +Z up."""

from __future__ import annotations

from math import atan2, cos, degrees, radians, sin
from typing import Final

from mypy_extensions import mypyc_attr

from overtick.geom.vec import UP, Vec3

_FORWARD: Final = Vec3(1.0, 0.0, 0.0)
_LEFT: Final = Vec3(0.0, 1.0, 0.0)


@mypyc_attr(acyclic=True, free_list_len=1)
class Transform:
    """An origin and three axes. Each method returns a new transform, moved or turned in local space.

    Angles are degrees: positive yaw turns left, pitch up, and roll lifts the left side.
    """

    def __init__(self, origin: Vec3, forward: Vec3 = _FORWARD, left: Vec3 = _LEFT, up: Vec3 = UP) -> None:
        self.origin: Final = origin
        self.forward: Final = forward
        self.left: Final = left
        self.up: Final = up

    def point(self, x: float, y: float, z: float) -> Vec3:
        origin, forward, left, up = self.origin, self.forward, self.left, self.up
        return Vec3(
            origin.x + forward.x * x + left.x * y + up.x * z,
            origin.y + forward.y * x + left.y * y + up.y * z,
            origin.z + forward.z * x + left.z * y + up.z * z,
        )

    def moved(self, x: float, y: float, z: float) -> Transform:
        return Transform(self.point(x, y, z), self.forward, self.left, self.up)

    def yawed(self, angle: float) -> Transform:
        forward, left = _turned(self.forward, self.left, angle)
        return Transform(self.origin, forward, left, self.up)

    def pitched(self, angle: float) -> Transform:
        forward, up = _turned(self.forward, self.up, angle)
        return Transform(self.origin, forward, self.left, up)

    def rolled(self, angle: float) -> Transform:
        left, up = _turned(self.left, self.up, angle)
        return Transform(self.origin, self.forward, left, up)

    def scaled(self, factor: float) -> Transform:
        return Transform(self.origin, self.forward * factor, self.left * factor, self.up * factor)


def facing(origin: Vec3, line: Vec3) -> Transform:
    """Returns the upright transform that looks along a line."""
    yaw, pitch = look_along(line)
    return Transform(origin).yawed(yaw).pitched(pitch)


def look_along(line: Vec3) -> tuple[float, float]:
    """The yaw and pitch of a line."""
    return degrees(atan2(line.y, line.x)), degrees(atan2(line.z, line.flat_length()))


def _turned(a: Vec3, b: Vec3, angle: float) -> tuple[Vec3, Vec3]:
    """Two axes, turned in their plane from the first towards the second."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return (
        Vec3(a.x * c + b.x * s, a.y * c + b.y * s, a.z * c + b.z * s),
        Vec3(b.x * c - a.x * s, b.y * c - a.y * s, b.z * c - a.z * s),
    )
