"""The 3D vector. Z is up, and lengths are in Quake units."""

from __future__ import annotations

from math import sqrt
from typing import Final

from mypy_extensions import mypyc_attr


# An acyclic class is not tracked by the garbage collector, which makes it far cheaper to create.
@mypyc_attr(acyclic=True, free_list_len=1)
class Vec3:
    """Three floats that never change, so a vector can be kept and shared freely."""

    def __init__(self, x: float, y: float, z: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.z: Final = z

    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __neg__(self) -> Vec3:
        return Vec3(-self.x, -self.y, -self.z)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vec3) and self.x == other.x and self.y == other.y and self.z == other.z

    def __hash__(self) -> int:
        return hash(self.xyz())

    def __repr__(self) -> str:
        return f"Vec3({self.x}, {self.y}, {self.z})"

    def __reduce__(self) -> tuple[type[Vec3], tuple[float, float, float]]:
        return Vec3, self.xyz()

    def xyz(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z

    def dot(self, other: Vec3) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec3) -> Vec3:
        return Vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return sqrt(self.dot(self))

    def flat_length(self) -> float:
        return sqrt(self.x * self.x + self.y * self.y)

    def distance(self, other: Vec3) -> float:
        x, y, z = self.x - other.x, self.y - other.y, self.z - other.z
        return sqrt(x * x + y * y + z * z)

    def unit(self) -> Vec3:
        """This direction at length 1; the zero vector stays zero."""
        length = self.length()
        return self * (1.0 / length) if length > 0.0 else self

    def along(self, direction: Vec3, distance: float) -> Vec3:
        return Vec3(
            self.x + direction.x * distance, self.y + direction.y * distance, self.z + direction.z * distance
        )

    def lerp(self, other: Vec3, share: float) -> Vec3:
        return Vec3(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
            self.z + (other.z - self.z) * share,
        )

    def raised(self, height: float) -> Vec3:
        return Vec3(self.x, self.y, self.z + height)

    def with_z(self, z: float) -> Vec3:
        return Vec3(self.x, self.y, z)


ZERO: Final = Vec3(0.0, 0.0, 0.0)
UP: Final = Vec3(0.0, 0.0, 1.0)
