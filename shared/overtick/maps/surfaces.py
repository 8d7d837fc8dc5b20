"""Hidden face removal: the convex polygons to draw in a level, without those buried in other brushes.

Only a client needs them.
"""

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import MASK_LIQUID
from overtick.geom.polygon import Plane, area, behind, bounds
from overtick.geom.solid import Solid
from overtick.geom.vec import Vec3
from overtick.maps.geometry import RenderBrush
from overtick.maps.level import Entity, Level
from overtick.maps.parse import PRIMITIVE
from overtick.maps.patches import Facet
from overtick.maps.texture_mapping import uvs_of
from overtick.maps.texture_table import TextureTable
from overtick.maps.textures import CUT_OUT, HIDDEN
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
            found += [_facet_surface(facet, entity.index, level.textures) for facet in entity.shape.facets]
    return found


def _facet_surface(facet: Facet, entity: int, table: TextureTable) -> Surface:
    let_others_run()
    kind = table.of_texture(facet.texture)
    points = [vertex.point for vertex in facet.vertices]
    surface = Surface(facet.texture, kind.look, kind.contents, entity, facet.plane.normal, points)
    surface.normals = [vertex.normal for vertex in facet.vertices]
    surface.uvs = [(vertex.uv.x, vertex.uv.y) for vertex in facet.vertices]
    return surface


def _brush_surfaces(entity: Entity) -> list[Surface]:
    occluders = _Occluders(entity.shape.pieces)
    found: list[Surface] = []
    for piece in entity.shape.pieces:
        let_others_run()
        brush = piece.brush
        for index, face in enumerate(piece.faces):
            look, normal = piece.looks[index], brush.sides[index].normal
            if look == HIDDEN or not brush.polygons[index]:
                continue
            for points in occluders.exposed(piece, index):
                surface = Surface(face.texture, look, brush.contents, entity.index, normal, points)
                surface.uvs = uvs_of(face, normal, points)
                surface.uvs_in_texels = len(face.mapping) != PRIMITIVE
                found.append(surface)
    return found


class _Occluder:
    """A brush that hides part of a face. It `cuts` where the depth test alone would not hide that part."""

    def __init__(self, brush: Brush, cuts: bool) -> None:
        self.brush: Final = brush
        self.cuts: Final = cuts


class _Occluders:
    """The brushes of one entity that can hide its faces."""

    def __init__(self, pieces: list[RenderBrush]) -> None:
        self._order = {piece.brush: index for index, piece in enumerate(pieces)}
        self._pieces = pieces
        self._solid = Solid([piece.brush for piece in pieces if _can_hide(piece)])

    def exposed(self, piece: RenderBrush, index: int) -> list[list[Vec3]]:
        """The parts of a face that no other brush hides."""
        plane, polygon = piece.brush.sides[index], piece.brush.polygons[index]
        mins, maxs = bounds(polygon)
        occluders: list[_Occluder] = []
        for brush in reversed(self._solid.near(mins, maxs, -1)):
            flush = _flush_side(brush, plane)
            if self._hides(brush, flush, piece):
                if _inside(polygon, brush) is polygon:
                    return []
                occluders.append(_Occluder(brush, flush >= 0 or _is_liquid(brush)))
        return _visible_parts(polygon, occluders)

    def _hides(self, occluder: Brush, flush: int, piece: RenderBrush) -> bool:
        brush = piece.brush
        if occluder is brush or (_is_liquid(occluder) and not _is_liquid(brush)):
            return False
        if flush < 0:
            return True
        if self._pieces[self._order[occluder]].looks[flush] == HIDDEN:
            return False
        # Between two coplanar faces, the more solid one wins. If they are alike, the later in the file wins.
        alike = _can_hide(piece) and _is_liquid(occluder) == _is_liquid(brush)
        return not alike or self._order[occluder] > self._order[brush]


def _is_liquid(brush: Brush) -> bool:
    return brush.contents & MASK_LIQUID != 0


def _can_hide(piece: RenderBrush) -> bool:
    drawn = [look for look in piece.looks if look != HIDDEN]
    return _is_liquid(piece.brush) or (bool(drawn) and CUT_OUT not in drawn and piece.brush.contents != 0)


def _flush_side(brush: Brush, plane: Plane) -> int:
    """The side of a brush that lies in a plane and faces the same way, or -1."""
    for index, side in enumerate(brush.sides):
        if side.coincides_with(plane):
            return index
    return -1


def _visible_parts(face: list[Vec3], occluders: list[_Occluder]) -> list[list[Vec3]]:
    """Splits a face only where it must, since cuts leave hairline cracks and more triangles."""
    parts: list[list[Vec3]] = []
    work = [(face, occluders)]
    while work:
        polygon, occluders = work.pop()
        occluders = _overlapping(polygon, occluders)
        cutting = [occluder for occluder in occluders if occluder.cuts]
        if cutting:
            work += _split(polygon, cutting, occluders)
        elif not _is_buried(polygon, occluders):
            for occluder in occluders:
                rest = _outside(polygon, occluder.brush)
                polygon = rest[0] if len(rest) == 1 else polygon
            parts.append(polygon)
    return parts


def _is_buried(face: list[Vec3], occluders: list[_Occluder]) -> bool:
    work = [(face, occluders)]
    while work:
        polygon, occluders = work.pop()
        occluders = _overlapping(polygon, occluders)
        if not occluders:
            return False
        work += _split(polygon, occluders, occluders)
    return True


def _split(
    polygon: list[Vec3], choices: list[_Occluder], occluders: list[_Occluder]
) -> list[tuple[list[Vec3], list[_Occluder]]]:
    """Splits a polygon by one of `choices`. Returns the parts outside it, each with the other occluders."""
    # The choices are in spatial order, so the middle one roughly halves a floor with thousands of them.
    chosen = choices[len(choices) // 2]
    others = [occluder for occluder in occluders if occluder is not chosen]
    return [(part, others) for part in _outside(polygon, chosen.brush)]


def _overlapping(polygon: list[Vec3], occluders: list[_Occluder]) -> list[_Occluder]:
    return [occluder for occluder in occluders if _inside(polygon, occluder.brush)]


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
