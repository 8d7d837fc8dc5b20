"""Entity geometry: builds collision brushes and drawable faces from parsed brushes and patches."""

from typing import Final

from overtick.geom.brush import Brush, make_brush
from overtick.geom.contents import MASK_LIQUID, TRIGGER
from overtick.geom.polygon import Plane, plane_through
from overtick.geom.vec import Vec3
from overtick.maps import textures
from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.limits import EXTENT_MAX, PATCH_FACETS_MAX
from overtick.maps.parse import BrushFace, ParsedEntity, Patch
from overtick.maps.patches import Facet, facet_brush, facets_of
from overtick.maps.texture_table import TextureTable
from overtick.threads import let_others_run

AS_TEXTURED: Final = -1


class RenderBrush:
    """A brush to draw, with the parsed face and the look (opaque, sky, hidden...) of each of its sides."""

    def __init__(self, brush: Brush, faces: list[BrushFace], looks: list[str]) -> None:
        self.brush: Final = brush
        self.faces: Final = faces
        self.looks: Final = looks


class EntityGeometry:
    """The geometry of one entity: `brushes` to collide with, `pieces` and `facets` to draw.

    A compiled map draws `models` instead, each a number in its .bsp and an offset.
    """

    def __init__(self) -> None:
        self.brushes: list[Brush] = []
        self.pieces: list[RenderBrush] = []
        self.facets: list[Facet] = []
        self.models: list[tuple[int, Vec3]] = []
        self.pivot: Vec3 | None = None


class GeometryBuilder:
    """Builds the geometry of one map's entities, and enforces the limits on it."""

    def __init__(self, report: MapDiagnostics, table: TextureTable) -> None:
        self._report = report
        self._table = table
        self._facet_count = 0

    def has_shape(self, parsed: ParsedEntity) -> bool:
        return bool(parsed.brushes or parsed.patches)

    def add(self, parsed: ParsedEntity, shape: EntityGeometry, contents: int) -> None:
        """Adds an entity's geometry to `shape`. Contents other than AS_TEXTURED override the textures."""
        for faces in parsed.brushes:
            self._add_brush(faces, shape, contents)
        for patch in parsed.patches:
            self._add_patch(patch, shape, contents)

    def check_extent(self, point: Vec3, line: int) -> None:
        if not _is_near(point):
            problem = f"this lies over the limit of {EXTENT_MAX:,} units from the origin"
            raise self._report.error(problem, line)

    def _is_in_extent(self, brush: Brush, line: int) -> bool:
        if _is_near(brush.mins) and _is_near(brush.maxs):
            return True
        self._report.spare(
            line, f"this brush lies over {EXTENT_MAX:,} units from the origin, and is left out"
        )
        return False

    def _add_brush(self, written: list[BrushFace], shape: EntityGeometry, contents: int) -> None:
        line = written[0].line
        faces, sides = self._sides(written)
        by_face = {face: self._table.of_face(face) for face in written}
        properties = textures.brush_properties(list(by_face.values()))
        brush = make_brush(sides, properties.contents if contents == AS_TEXTURED else contents)
        if brush is None:
            self._report.warn(line, "this brush is open, flat or inside out, and is left out")
            return
        if not self._is_in_extent(brush, line):
            return
        if self._table.leaves_out(brush, properties):
            self._report.warn(line, "this brush is invisible and smaller than a unit, and is left out")
            return
        if properties is textures.PIVOT:
            shape.pivot = brush.mins.lerp(brush.maxs, 0.5)
            return
        if brush.contents:
            shape.brushes.append(brush)
        if contents != TRIGGER:
            looks = [textures.face_look(by_face[face], properties) for face in faces]
            shape.pieces.append(RenderBrush(brush, faces, looks))

    def _sides(self, written: list[BrushFace]) -> tuple[list[BrushFace], list[Plane]]:
        faces: list[BrushFace] = []
        sides: list[Plane] = []
        for face in written:
            plane = plane_through(face.points[1], face.points[0], face.points[2])
            if plane is None:
                self._report.warn(face.line, "this face's three points lie on one line, so it is left out")
            elif any(plane.coincides_with(side) for side in sides):
                self._report.warn(face.line, "this face repeats another's plane, so it is left out")
            elif not _is_near(plane.normal * (plane.distance * 0.5)):
                self._report.spare(
                    face.line, f"this face lies over {EXTENT_MAX:,} units away, so it is left out"
                )
            else:
                faces.append(face)
                sides.append(plane)
        return faces, sides

    def _add_patch(self, patch: Patch, shape: EntityGeometry, contents: int) -> None:
        facets = self._facets(patch)
        properties = self._table.of_texture(patch.texture)
        if contents == AS_TEXTURED:
            contents = properties.contents & ~MASK_LIQUID  # A patch has no volume, so it holds no liquid.
        if properties.look != textures.HIDDEN and contents != TRIGGER:
            shape.facets += facets
        self._add_facet_brushes(facets, shape, contents)

    def _facets(self, patch: Patch) -> list[Facet]:
        for row in patch.points:
            for point in row:
                self.check_extent(point, patch.line)
        facets = facets_of(patch)
        self._facet_count += len(facets)
        if self._facet_count > PATCH_FACETS_MAX:
            raise self._report.error(f"patches are over the limit of {PATCH_FACETS_MAX:,} facets", patch.line)
        return facets

    def _add_facet_brushes(self, facets: list[Facet], shape: EntityGeometry, contents: int) -> None:
        for facet in facets if contents else []:
            let_others_run()
            brush = facet_brush(facet, contents)
            if brush is not None:
                shape.brushes.append(brush)


def _is_near(point: Vec3) -> bool:
    """False for a point that is not a number, too."""
    return abs(point.x) <= EXTENT_MAX and abs(point.y) <= EXTENT_MAX and abs(point.z) <= EXTENT_MAX
