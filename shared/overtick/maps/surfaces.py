"""What there is to draw in a level: convex polygons, less those that are buried. Only a client needs them."""

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import MASK_LIQUID
from overtick.geom.polygon import ON_PLANE, Plane, area, behind, bounds
from overtick.geom.solid import Solid
from overtick.geom.vec import Vec3
from overtick.maps.geometry import RenderBrush
from overtick.maps.level import Entity, Level
from overtick.maps.parse import PRIMITIVE
from overtick.maps.patches import Facet
from overtick.maps.texture_mapping import uvs_of
from overtick.maps.textures import CUT_OUT, HIDDEN, properties_of_texture
from overtick.threads import let_others_run

_SLIVER_AREA: Final = 0.01


class Surface:
    """A convex polygon, anticlockwise from its front, with a normal and a uv for each point.

    `kind` is "solid", "sky", "liquid" or "cut-out", and `contents` tells the liquids apart. `entity` is the
    index of the entity that it moves with, 0 for the world. v runs down the image.
    """

    def __init__(
        self, texture: str, kind: str, contents: int, entity: int, normal: Vec3, points: list[Vec3]
    ) -> None:
        self.texture: Final = texture
        self.kind: Final = kind
        self.contents: Final = contents
        self.entity: Final = entity
        self.normal: Final = normal
        self.points: Final = points
        self.normals = [normal] * len(points)
        self.uvs: list[tuple[float, float]] = []
        self.uvs_in_texels = False


def surfaces(level: Level) -> list[Surface]:
    found: list[Surface] = []
    for entity in level.entities:
        if entity.kind:
            found += _brush_surfaces(entity)
            found += [_facet_surface(facet, entity.index) for facet in entity.shape.facets]
    return found


def _facet_surface(facet: Facet, entity: int) -> Surface:
    let_others_run()
    meaning = properties_of_texture(facet.texture)
    points = [vertex.point for vertex in facet.vertices]
    surface = Surface(facet.texture, meaning.look, meaning.contents, entity, facet.plane.normal, points)
    surface.normals = [vertex.normal for vertex in facet.vertices]
    surface.uvs = [(vertex.uv.x, vertex.uv.y) for vertex in facet.vertices]
    return surface


def _brush_surfaces(entity: Entity) -> list[Surface]:
    covers = _Covers(entity.shape.pieces)
    found: list[Surface] = []
    for piece in entity.shape.pieces:
        let_others_run()
        brush = piece.brush
        for index, face in enumerate(piece.faces):
            look, normal = piece.looks[index], brush.sides[index].normal
            if look == HIDDEN or not brush.polygons[index]:
                continue
            for points in covers.exposed(piece, index):
                surface = Surface(face.texture, look, brush.contents, entity.index, normal, points)
                surface.uvs = uvs_of(face, normal, points)
                surface.uvs_in_texels = len(face.mapping) != PRIMITIVE
                found.append(surface)
    return found


class _Cover:
    """A brush that hides part of a face. It `cuts` where the depth test alone would not hide that part."""

    def __init__(self, brush: Brush, cuts: bool) -> None:
        self.brush: Final = brush
        self.cuts: Final = cuts


class _Covers:
    """The brushes of one entity that can hide its faces."""

    def __init__(self, pieces: list[RenderBrush]) -> None:
        self._order = {piece.brush: index for index, piece in enumerate(pieces)}
        self._pieces = pieces
        self._solid = Solid([piece.brush for piece in pieces if _can_hide(piece)])

    def exposed(self, piece: RenderBrush, index: int) -> list[list[Vec3]]:
        """What is left of a face."""
        plane, polygon = piece.brush.sides[index], piece.brush.polygons[index]
        mins, maxs = bounds(polygon)
        covers: list[_Cover] = []
        for brush in reversed(self._solid.near(mins, maxs, -1)):
            flush = _flush_side(brush, plane)
            if self._hides(brush, flush, piece):
                if _inside(polygon, brush) is polygon:
                    return []
                covers.append(_Cover(brush, flush >= 0 or _is_wet(brush)))
        return _visible_parts(polygon, covers)

    def _hides(self, cover: Brush, flush: int, piece: RenderBrush) -> bool:
        brush = piece.brush
        if cover is brush or (_is_wet(cover) and not _is_wet(brush)):
            return False
        if flush < 0:
            return True
        if self._pieces[self._order[cover]].looks[flush] == HIDDEN:
            return False
        # Of two faces in one plane the more solid wins, and of two alike, the later in the file.
        alike = _can_hide(piece) and _is_wet(cover) == _is_wet(brush)
        return not alike or self._order[cover] > self._order[brush]


def _is_wet(brush: Brush) -> bool:
    return brush.contents & MASK_LIQUID != 0


def _can_hide(piece: RenderBrush) -> bool:
    drawn = [look for look in piece.looks if look != HIDDEN]
    return _is_wet(piece.brush) or (bool(drawn) and CUT_OUT not in drawn and piece.brush.contents != 0)


def _flush_side(brush: Brush, plane: Plane) -> int:
    """The side of a brush that lies in a plane and faces the same way, or -1."""
    for index, side in enumerate(brush.sides):
        if side.is_parallel_to(plane) and abs(side.distance - plane.distance) < ON_PLANE:
            return index
    return -1


def _visible_parts(face: list[Vec3], covers: list[_Cover]) -> list[list[Vec3]]:
    """Splits a face only where it must, since cuts leave hairline cracks and more triangles."""
    parts: list[list[Vec3]] = []
    work = [(face, covers)]
    while work:
        polygon, covers = work.pop()
        covers = _meeting(polygon, covers)
        cutting = [cover for cover in covers if cover.cuts]
        if cutting:
            work += _split(polygon, cutting, covers)
        elif not _is_buried(polygon, covers):
            for cover in covers:
                rest = _outside(polygon, cover.brush)
                polygon = rest[0] if len(rest) == 1 else polygon
            parts.append(polygon)
    return parts


def _is_buried(face: list[Vec3], covers: list[_Cover]) -> bool:
    work = [(face, covers)]
    while work:
        polygon, covers = work.pop()
        covers = _meeting(polygon, covers)
        if not covers:
            return False
        work += _split(polygon, covers, covers)
    return True


def _split(
    polygon: list[Vec3], choices: list[_Cover], covers: list[_Cover]
) -> list[tuple[list[Vec3], list[_Cover]]]:
    """The parts outside one of the choices, each with the other covers."""
    # They come in the index's order, so the middle one roughly halves a floor that has thousands on it.
    chosen = choices[len(choices) // 2]
    others = [cover for cover in covers if cover is not chosen]
    return [(part, others) for part in _outside(polygon, chosen.brush)]


def _meeting(polygon: list[Vec3], covers: list[_Cover]) -> list[_Cover]:
    return [cover for cover in covers if _inside(polygon, cover.brush)]


def _inside(polygon: list[Vec3], brush: Brush) -> list[Vec3]:
    """The part of a polygon in a brush or on its surface: the same list if that is all of it."""
    for side in brush.sides:
        polygon = behind(polygon, side)
    return polygon


def _outside(polygon: list[Vec3], brush: Brush) -> list[list[Vec3]]:
    parts: list[list[Vec3]] = []
    rest = polygon
    for side in brush.sides:
        inner = behind(rest, side)
        if not inner:
            return [polygon]
        if inner is not rest:
            parts.append(behind(rest, side.flipped()))
            rest = inner
    return [part for part in parts if area(part) > _SLIVER_AREA]
