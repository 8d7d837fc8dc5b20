"""Texture mapping: a face's texture coordinates, in the Standard, Valve 220 and primitive formats."""

from overtick.geom.angles import cosine, sine, yaw_from_degrees
from overtick.geom.vec import UP, Vec3
from overtick.maps.parse import PRIMITIVE, VALVE, BrushFace


def uvs_of(face: BrushFace, normal: Vec3, points: list[Vec3]) -> list[tuple[float, float]]:
    """Texture coordinates, with v downwards: in repeats for a brush primitive, else in texels."""
    n = face.mapping
    if len(n) == PRIMITIVE:
        s, t = _primitive_axes(normal)
        u, v, shift_u, shift_v = s * n[0] + t * n[1], s * n[3] + t * n[4], n[2], n[5]
    elif len(n) == VALVE:
        u, v = _scaled(Vec3(n[0], n[1], n[2]), n[9]), _scaled(Vec3(n[4], n[5], n[6]), n[10])
        shift_u, shift_v = n[3], n[7]
    else:
        s, t = _standard_axes(normal, yaw_from_degrees(n[2]))
        u, v, shift_u, shift_v = _scaled(s, n[3]), _scaled(t, n[4]), n[0], n[1]
    return [(point.dot(u) + shift_u, point.dot(v) + shift_v) for point in points]


def _scaled(axis: Vec3, scale: float) -> Vec3:
    return axis * (1.0 / scale) if abs(scale) > 1e-6 else axis


def _standard_axes(normal: Vec3, rotation: int) -> tuple[Vec3, Vec3]:
    cos, sin = cosine(rotation), sine(rotation)
    x, y, z = abs(normal.x), abs(normal.y), abs(normal.z)
    if z + 1e-9 >= max(x, y):
        return Vec3(cos, sin, 0.0), Vec3(sin, -cos, 0.0)
    if x + 1e-9 >= y:
        return Vec3(0.0, cos, sin), Vec3(0.0, sin, -cos)
    return Vec3(cos, 0.0, sin), Vec3(sin, 0.0, -cos)


def _primitive_axes(normal: Vec3) -> tuple[Vec3, Vec3]:
    """A brush primitive's base axes: one is horizontal in the face, and one points down its slope."""
    level = UP.cross(normal).unit() if normal.flat_length() > 1e-6 else Vec3(0.0, 1.0, 0.0)
    return level, level.cross(normal)
