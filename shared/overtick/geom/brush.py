"""The convex brush: its faces, its bounds, and the bevels that make box traces exact."""

from math import floor
from typing import Final

from librt.vecs import vec

from overtick.geom.polygon import FAR, ON_PLANE, Plane, behind, bounds, cover
from overtick.geom.vec import UP, Vec3

_AXES: Final = (Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), UP)
_BOX_FACES: Final = [[1, 3, 7, 5], [2, 6, 7, 3], [4, 5, 7, 6], [0, 4, 6, 2], [0, 1, 5, 4], [0, 2, 3, 1]]


class Brush:
    """A convex solid: the space behind all of its `sides`.

    `polygons` has one polygon for each side, which is empty if the side does not touch the solid. A box
    collides with the brush's bounds and with `slants`, which are its non-axial sides and its edge bevels.
    """

    def __init__(self, sides: list[Plane], polygons: list[list[Vec3]], contents: int) -> None:
        corners = [corner for polygon in polygons for corner in polygon]
        mins, maxs = bounds(corners)
        self.sides: Final = sides
        self.polygons: Final = polygons
        self.contents: Final = contents
        self.mins: Final = mins
        self.maxs: Final = maxs
        self.slants: Final = _slants(sides, polygons, corners)
        # The slants again, four floats each. A sweep reads them all, and so meets the fewest cache lines.
        self.slant_floats: Final = vec[float](
            [value for each in self.slants for value in [*each.normal.xyz(), each.distance]]
        )


def make_brush(sides: list[Plane], contents: int) -> Brush | None:
    """Builds a brush from its planes. Returns None if they do not enclose a volume."""
    polygons = [_face_of(side, sides) for side in sides]
    corners = [corner for polygon in polygons for corner in polygon]
    if not corners or any(corner.length() > FAR * 0.5 for corner in corners):
        return None
    for side in sides:
        if all(side.height(corner) > -ON_PLANE for corner in corners):
            return None
    return Brush(sides, polygons, contents)


def box_brush(mins: Vec3, maxs: Vec3, contents: int) -> Brush:
    sides = [Plane(axis, axis.dot(maxs)) for axis in _AXES]
    sides += [Plane(-axis, -axis.dot(mins)) for axis in _AXES]
    corners = [Vec3(x, y, z) for z in (mins.z, maxs.z) for y in (mins.y, maxs.y) for x in (mins.x, maxs.x)]
    return Brush(sides, [[corners[at] for at in face] for face in _BOX_FACES], contents)


def _face_of(side: Plane, sides: list[Plane]) -> list[Vec3]:
    polygon = cover(side)
    for other in sides:
        if other is not side:
            polygon = behind(polygon, other)
    return [Vec3(_snapped(point.x), _snapped(point.y), _snapped(point.z)) for point in polygon]


def _snapped(value: float) -> float:
    """Undoes the rounding error of clipping, so that brushes built on a grid meet exactly."""
    nearest = float(floor(value * 1024.0 + 0.5)) / 1024.0
    return nearest if abs(value - nearest) < 1e-7 else value


def _slants(sides: list[Plane], polygons: list[list[Vec3]], corners: list[Vec3]) -> list[Plane]:
    slants = [side for index, side in enumerate(sides) if polygons[index] and not side.is_axial()]
    for polygon in polygons if slants else []:
        for index, corner in enumerate(polygon):
            # Each edge comes twice, once each way, which gives both signs of the cross product.
            edge = (corner - polygon[index - 1]).unit()
            for axis in _AXES:
                bevel = _bevel(edge.cross(axis), corner, corners)
                if bevel is not None and not any(bevel.is_parallel_to(slant) for slant in slants):
                    slants.append(bevel)
    return slants


def _bevel(direction: Vec3, point: Vec3, corners: list[Vec3]) -> Plane | None:
    """The plane through a point of an edge, if it is slanted and has the whole brush behind it."""
    if direction.length() < 1e-4:
        return None
    normal = direction.unit()
    bevel = Plane(normal, normal.dot(point))
    if bevel.is_axial():
        return None
    for corner in corners:
        if bevel.height(corner) > ON_PLANE:
            return None
    return bevel
