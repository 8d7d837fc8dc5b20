"""Bézier patch tessellation: cuts patches into flat facets, which serve both drawing and collision."""

from itertools import pairwise
from math import ceil, sqrt
from typing import Final

from overtick.geom.brush import Brush, make_brush
from overtick.geom.polygon import ON_PLANE, Plane, area, plane_through
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.parse import Patch

_SAG_MAX: Final = 1.0
_STEPS_MAX: Final = 8
_THICKNESS: Final = 0.5


class Vertex:
    def __init__(self, point: Vec3, uv: Vec3, normal: Vec3) -> None:
        self.point: Final = point
        self.uv: Final = uv
        self.normal: Final = normal


class Facet:
    """A flat, convex part of a patch."""

    def __init__(self, texture: str, plane: Plane, vertices: list[Vertex]) -> None:
        self.texture: Final = texture
        self.plane: Final = plane
        self.vertices: Final = vertices


def facets_of(patch: Patch) -> list[Facet]:
    downs = subdivisions([[row[column] for row in patch.points] for column in range(len(patch.points[0]))])
    acrosses = subdivisions(patch.points)
    grid = [[_vertex(patch, down, across) for across in acrosses] for down in downs]
    facets: list[Facet] = []
    for above, below in pairwise(grid):
        for at in range(1, len(acrosses)):
            facets += _quad(patch.texture, [above[at - 1], below[at - 1], below[at], above[at]])
    return facets


def facet_brush(facet: Facet, contents: int) -> Brush | None:
    """A thin collision brush behind the facet."""
    plane = facet.plane
    sides = [plane, Plane(-plane.normal, _THICKNESS - plane.distance)]
    for index, vertex in enumerate(facet.vertices):
        outward = (vertex.point - facet.vertices[index - 1].point).cross(plane.normal).unit()
        sides.append(Plane(outward, outward.dot(vertex.point)))
    return make_brush(sides, contents)


def subdivisions(curves: list[list[Vec3]]) -> list[float]:
    """The parameters at which to subdivide parallel curves, so that no chord strays too far from its curve.

    Span n of a curve has the parameters from n to n + 1.
    """
    parameters = [0.0]
    for span in range(len(curves[0]) // 2):
        at = span * 2
        sag = max([curve[at].lerp(curve[at + 2], 0.5).distance(curve[at + 1]) * 0.5 for curve in curves])
        steps = max(1, min(_STEPS_MAX, ceil(sqrt(sag / _SAG_MAX))))
        parameters += [span + step / steps for step in range(1, steps + 1)]
    return parameters


def _vertex(patch: Patch, down: float, across: float) -> Vertex:
    # The normal is taken just inside the patch, since an edge may be pinched to a point.
    points = patch.points
    u = max(0.002, min(down, len(points) // 2 - 0.002))
    v = max(0.002, min(across, len(points[0]) // 2 - 0.002))
    along = _on_patch(points, u + 0.001, v) - _on_patch(points, u - 0.001, v)
    aside = _on_patch(points, u, v + 0.001) - _on_patch(points, u, v - 0.001)
    normal = along.cross(aside).unit()
    return Vertex(_on_patch(points, down, across), _on_patch(patch.uvs, down, across), normal)


def _on_patch(grid: list[list[Vec3]], down: float, across: float) -> Vec3:
    span = min(int(down), len(grid) // 2 - 1)
    return _on_curve([_on_curve(row, across) for row in grid[span * 2 : span * 2 + 3]], down - span)


def _on_curve(curve: list[Vec3], parameter: float) -> Vec3:
    span = min(int(parameter), len(curve) // 2 - 1)
    share, middle = parameter - span, curve[span * 2 + 1]
    return curve[span * 2].lerp(middle, share).lerp(middle.lerp(curve[span * 2 + 2], share), share)


def _quad(texture: str, corners: list[Vertex]) -> list[Facet]:
    """One facet where the corners are flat and convex, else up to two triangles."""
    triangles = [_facet(texture, [corners[at - 2], corners[at - 1], corners[at]]) for at in (2, 0, 1, 3)]
    first = triangles[0]
    if (
        first is not None
        and abs(first.plane.height(corners[3].point)) < ON_PLANE
        and all(other is not None and other.plane.normal.dot(first.plane.normal) > 0.0 for other in triangles)
    ):
        return [Facet(texture, first.plane, corners)]
    return [triangle for triangle in triangles[:2] if triangle is not None]


def _facet(texture: str, corners: list[Vertex]) -> Facet | None:
    plane = plane_through(corners[0].point, corners[1].point, corners[2].point)
    if plane is None or area([corner.point for corner in corners]) < 0.01:
        return None
    vertices = [v if v.normal != ZERO else Vertex(v.point, v.uv, plane.normal) for v in corners]
    return Facet(texture, plane, vertices)
