"""Turns the brushes and patches of one entity, as written, into geometry."""

from typing import Final

from overtick.geom.brush import Brush, make_brush
from overtick.geom.contents import MASK_LIQUID, TRIGGER
from overtick.geom.polygon import ON_PLANE, Plane, plane_through
from overtick.geom.vec import Vec3
from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.limits import EXTENT_MAX, PATCH_FACETS_MAX
from overtick.maps.parse import BrushFace, ParsedEntity, Patch
from overtick.maps.patches import Facet, facet_brush, facets_of
from overtick.maps.textures import (
    HIDDEN,
    PIVOT,
    deciding,
    look_within,
    properties_of_face,
    properties_of_texture,
)
from overtick.threads import let_others_run

AS_TEXTURED: Final = -1


class RenderBrush:
    """A brush with a face and a look for each of its sides."""

    def __init__(self, brush: Brush, faces: list[BrushFace], looks: list[str]) -> None:
        self.brush: Final = brush
        self.faces: Final = faces
        self.looks: Final = looks


class EntityGeometry:
    """The geometry of one entity: `brushes` to collide with, `pieces` and `facets` to draw."""

    def __init__(self) -> None:
        self.brushes: list[Brush] = []
        self.pieces: list[RenderBrush] = []
        self.facets: list[Facet] = []
        self.pivot: Vec3 | None = None


class GeometryBuilder:
    """Builds the shapes of one map, and holds it to the limits on its geometry."""

    def __init__(self, report: MapDiagnostics) -> None:
        self._report = report
        self._facet_count = 0

    def add(self, block: ParsedEntity, shape: EntityGeometry, contents: int) -> None:
        """Adds a block's geometry to a shape. Contents other than AS_TEXTURED overrule the textures."""
        for faces in block.brushes:
            self._add_brush(faces, shape, contents)
        for patch in block.patches:
            self._add_patch(patch, shape, contents)

    def check_extent(self, point: Vec3, line: int) -> None:
        if max(abs(point.x), abs(point.y), abs(point.z)) > EXTENT_MAX:
            raise self._report.error(
                f"this lies over the limit of {EXTENT_MAX:,} units from the origin", line
            )

    def _add_brush(self, written: list[BrushFace], shape: EntityGeometry, contents: int) -> None:
        line = written[0].line
        faces, sides = self._sides(written)
        meanings = {face: properties_of_face(face) for face in written}
        meaning = deciding(list(meanings.values()))
        brush = make_brush(sides, meaning.contents if contents == AS_TEXTURED else contents)
        if brush is None:
            self._report.warn(line, "this brush is open, flat or inside out, and is left out")
            return
        self.check_extent(brush.mins, line)
        self.check_extent(brush.maxs, line)
        if meaning is PIVOT:
            shape.pivot = brush.mins.lerp(brush.maxs, 0.5)
            return
        if brush.contents:
            shape.brushes.append(brush)
        if contents != TRIGGER:
            shape.pieces.append(
                RenderBrush(brush, faces, [look_within(meanings[face], meaning) for face in faces])
            )

    def _sides(self, written: list[BrushFace]) -> tuple[list[BrushFace], list[Plane]]:
        faces: list[BrushFace] = []
        sides: list[Plane] = []
        for face in written:
            plane = plane_through(face.points[1], face.points[0], face.points[2])
            if plane is None:
                self._report.warn(face.line, "this face's three points lie on one line, so it is left out")
            elif _is_among(plane, sides):
                self._report.warn(face.line, "this face repeats another's plane, so it is left out")
            else:
                self.check_extent(plane.normal * (plane.distance * 0.5), face.line)
                faces.append(face)
                sides.append(plane)
        return faces, sides

    def _add_patch(self, patch: Patch, shape: EntityGeometry, contents: int) -> None:
        for row in patch.points:
            for point in row:
                self.check_extent(point, patch.line)
        facets = facets_of(patch)
        self._facet_count += len(facets)
        if self._facet_count > PATCH_FACETS_MAX:
            raise self._report.error(f"patches are over the limit of {PATCH_FACETS_MAX:,} facets", patch.line)
        meaning = properties_of_texture(patch.texture)
        if contents == AS_TEXTURED:
            contents = meaning.contents & ~MASK_LIQUID  # A sheet holds no liquid.
        if meaning.look != HIDDEN and contents != TRIGGER:
            shape.facets += facets
        for facet in facets if contents else []:
            let_others_run()
            brush = facet_brush(facet, contents)
            if brush is not None:
                shape.brushes.append(brush)


def _is_among(plane: Plane, planes: list[Plane]) -> bool:
    return any(
        plane.is_parallel_to(other) and abs(plane.distance - other.distance) < ON_PLANE for other in planes
    )
