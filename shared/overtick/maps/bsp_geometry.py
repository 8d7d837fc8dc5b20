"""Entity geometry from a .bsp: its brushes and patches, for collision. A client draws its own surfaces."""

from typing import Final

from overtick.geom.brush import Brush, make_brush
from overtick.geom.contents import MASK_LIQUID, SKY, SOLID, TRIGGER
from overtick.geom.polygon import Plane, area
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.bsp import PATCH, VERTEX, Bsp, BspSurface
from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.geometry import AS_TEXTURED, EntityGeometry, GeometryBuilder, RenderBrush
from overtick.maps.level import Entity
from overtick.maps.limits import FACES_PER_BRUSH_MAX
from overtick.maps.parse import ParsedEntity, Patch
from overtick.maps.texture_table import NOT_SOLID, TextureTable
from overtick.maps.textures import HIDDEN, SKYBOX
from overtick.threads import let_others_run

_BEVEL_AREA_MAX: Final = 0.05


class BspGeometryBuilder(GeometryBuilder):
    def __init__(self, report: MapDiagnostics, table: TextureTable, bsp: Bsp) -> None:
        super().__init__(report, table)
        self._bsp: Final = bsp
        self._properties: Final = [table.of_compiled(shader) for shader in bsp.shaders]
        self._unused: Final = {f"*{number}": number for number in range(len(bsp.models))}

    def has_shape(self, parsed: ParsedEntity) -> bool:
        return _model_name(parsed) in self._unused

    def add(self, parsed: ParsedEntity, shape: EntityGeometry, contents: int) -> None:
        number = self._unused.pop(_model_name(parsed), -1)
        if number < 0:
            return
        model = self._bsp.models[number]
        # The compiler moves a model that has an origin brush, so that this lies at zero.
        origin = Entity(parsed.line, parsed.keys).vector("origin") if number else None
        offset = origin or ZERO
        shape.models.append((number, offset))
        if origin is not None and contents != TRIGGER:
            shape.pivot = origin
        for index in model.brushes:
            let_others_run()
            self._add_compiled_brush(index, offset, shape, contents, parsed.line)
        for index in model.surfaces:
            if self._bsp.surfaces[index].kind == PATCH:
                self._add_compiled_patch(self._bsp.surfaces[index], offset, shape, contents, parsed.line)

    def _add_compiled_brush(
        self, index: int, offset: Vec3, shape: EntityGeometry, contents: int, line: int
    ) -> None:
        side_range, shader = self._bsp.brushes[index]
        planes: list[Plane] = []
        looks: list[str] = []
        for side in side_range[: FACES_PER_BRUSH_MAX * 2]:
            plane_index, side_shader = self._bsp.sides[side]
            x, y, z, distance = self._bsp.planes[plane_index]
            normal = Vec3(x, y, z).unit()
            plane = Plane(normal, distance + normal.dot(offset))
            if not any(plane.coincides_with(other) for other in planes):
                planes.append(plane)
                looks.append(self._properties[side_shader].look)
        if contents == AS_TEXTURED:
            contents = self._properties[shader].contents
            is_sky = SKYBOX in looks and all(look in (SKYBOX, HIDDEN) for look in looks)
            contents = (SKY if is_sky else SOLID) if contents in (SKY, SOLID) else contents
        brush = _without_bevels(planes, looks, contents)
        if brush is None or not self._is_in_extent(brush, line):
            return
        if self._table.leaves_out(brush, self._properties[shader]):
            return
        if contents:
            shape.brushes.append(brush)
        if contents != TRIGGER:
            shape.pieces.append(RenderBrush(brush, [], looks))

    def _add_compiled_patch(
        self, surface: BspSurface, offset: Vec3, shape: EntityGeometry, contents: int, line: int
    ) -> None:
        if contents == AS_TEXTURED:
            is_solid = not self._bsp.shaders[surface.shader].surface_flags & NOT_SOLID
            contents = self._properties[surface.shader].contents & ~MASK_LIQUID if is_solid else 0
        points: list[Vec3] = []
        for index in surface.vertices:
            values = VERTEX.unpack_from(self._bsp.lumps["vertices"], index * VERTEX.size)
            points.append(Vec3(values[0], values[1], values[2]) + offset)
        # A .map lists a patch by columns, which decides the side that it faces.
        grid = [points[column :: surface.columns] for column in range(surface.columns)]
        self._add_facet_brushes(self._facets(Patch(line, "", grid, grid)), shape, contents)


def _model_name(parsed: ParsedEntity) -> str:
    return "*0" if parsed.keys.get("classname", "").lower() == "worldspawn" else parsed.keys.get("model", "")


def _without_bevels(planes: list[Plane], looks: list[str], contents: int) -> Brush | None:
    """The compiler adds planes that only touch a brush. This drops them, and their `looks` too."""
    brush = make_brush(planes, contents)
    if brush is None:
        return None
    kept = [index for index, polygon in enumerate(brush.polygons) if area(polygon) > _BEVEL_AREA_MAX]
    if len(kept) == len(planes):
        return brush
    plain = make_brush([planes[index] for index in kept], contents)
    if plain is None or plain.mins.distance(brush.mins) + plain.maxs.distance(brush.maxs) > 1.0:
        return brush
    looks[:] = [looks[index] for index in kept]
    return plain
