"""Planes and convex polygon clipping. A polygon's points run anticlockwise, seen from its front."""

from __future__ import annotations

from typing import Final

from overtick.geom.vec import UP, ZERO, Vec3

ON_PLANE: Final = 0.001
FAR: Final = 1048576.0


class Plane:
    """The points p with normal·p = distance. The normal has length 1 and points to the front."""

    def __init__(self, normal: Vec3, distance: float) -> None:
        self.normal: Final = normal
        self.distance: Final = distance

    def height(self, point: Vec3) -> float:
        return self.normal.dot(point) - self.distance

    def flipped(self) -> Plane:
        return Plane(-self.normal, -self.distance)

    def is_parallel_to(self, other: Plane) -> bool:
        """Whether both face the same way."""
        return self.normal.dot(other.normal) > 0.999999999

    def coincides_with(self, other: Plane) -> bool:
        return self.is_parallel_to(other) and abs(self.distance - other.distance) < ON_PLANE

    def is_axial(self) -> bool:
        return max(abs(self.normal.x), abs(self.normal.y), abs(self.normal.z)) > 0.999999999999


def plane_through(a: Vec3, b: Vec3, c: Vec3) -> Plane | None:
    """The plane from whose front the points run anticlockwise; None when they lie on one line."""
    cross = (b - a).cross(c - a)
    length = cross.length()
    if length < 1e-6:
        return None
    # Dividing keeps an axial normal at exactly 1, which multiplying by the inverse does not.
    normal = Vec3(cross.x / length, cross.y / length, cross.z / length)
    return Plane(normal, normal.dot(a))


def cover(plane: Plane) -> list[Vec3]:
    """A square on the plane that reaches FAR in every direction."""
    normal = plane.normal
    right = (UP if abs(normal.z) < 0.9 else Vec3(0.0, 1.0, 0.0)).cross(normal).unit() * FAR
    up = normal.cross(right)
    centre = normal * plane.distance
    return [centre - right - up, centre + right - up, centre + right + up, centre - right + up]


def behind(points: list[Vec3], plane: Plane) -> list[Vec3]:
    """Clips a polygon to the back of a plane. It returns the same list if nothing was clipped off."""
    in_front = in_back = False
    for point in points:
        height = plane.height(point)
        in_front = in_front or height > ON_PLANE
        in_back = in_back or height < -ON_PLANE
    if not in_front:
        return points
    kept: list[Vec3] = []
    if in_back:
        last = points[-1]
        last_height = plane.height(last)
        for point in points:
            height = plane.height(point)
            if min(height, last_height) < -ON_PLANE and max(height, last_height) > ON_PLANE:
                kept.append(last.lerp(point, last_height / (last_height - height)))
            if height <= ON_PLANE:
                kept.append(point)
            last, last_height = point, height
    return kept


def area(points: list[Vec3]) -> float:
    doubled = ZERO
    for index in range(2, len(points)):
        doubled = doubled + (points[index - 1] - points[0]).cross(points[index] - points[0])
    return doubled.length() * 0.5


def bounds(points: list[Vec3]) -> tuple[Vec3, Vec3]:
    x0 = x1 = points[0].x
    y0 = y1 = points[0].y
    z0 = z1 = points[0].z
    for point in points:
        x0, y0, z0 = min(x0, point.x), min(y0, point.y), min(z0, point.z)
        x1, y1, z1 = max(x1, point.x), max(y1, point.y), max(z1, point.z)
    return Vec3(x0, y0, z0), Vec3(x1, y1, z1)
