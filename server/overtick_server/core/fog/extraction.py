"""Occluder extraction: cuts a level's opaque brushes with planes, and finds large rectangles in each cut.

Each plane lies just inside a face. It goes through all the brushes at once, so a wall that was built of many
becomes one rectangle. Nothing here needs the level to be sealed.
"""

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import SOLID
from overtick.geom.polygon import Plane, area
from overtick.geom.vec import UP, Vec3
from overtick.maps.geometry import RenderBrush
from overtick.maps.level import Level
from overtick.maps.textures import CUT_OUT, OPAQUE, SKYBOX
from overtick.threads import let_others_run
from overtick_server.core.fog.occluders import Occluders, Slab, Wall
from overtick_server.core.fog.terrain import find_terrain

_INSET: Final = 0.4375  # No face of a map that was built on a grid lies in such a plane.
_SEAM: Final = 0.01  # Brushes that are this close count as touching.
_WALL_WIDTH_MIN: Final = 24.0
_WALL_HEIGHT_MIN: Final = 72.0
_FLOOR_WIDTH_MIN: Final = 96.0
_THICKNESS_MAX: Final = 64.0  # Of two parallel rectangles this close, one that the other covers is dropped.
_COVER_SLACK: Final = 0.125
# A huge map keeps only the planes with the largest faces, so that the work stays within seconds.
_BRUSH_CUTS_MAX: Final = 8_000_000


class _Rectangle:
    """From `start` to `end` along its plane's first axis, and from `low` to `high` along the second."""

    def __init__(self, start: float, end: float, low: float, high: float, offset: float = 0.0) -> None:
        self.start: Final = start
        self.end = end
        self.low: Final = low
        self.high: Final = high
        self.offset: Final = offset  # The distance of its plane from the origin.

    def area(self) -> float:
        return (self.end - self.start) * (self.high - self.low)


class _Section:
    """A plane, with the stretch of its first axis that holds the faces from which it came."""

    def __init__(self, normal: Vec3, distance: float) -> None:
        self.plane: Final = Plane(normal, distance)
        self.along: Final = Vec3(1.0, 0.0, 0.0) if normal.z else Vec3(-normal.y, normal.x, 0.0)
        self.across: Final = Vec3(0.0, 1.0, 0.0) if normal.z else UP
        self.faces: Final[list[_Rectangle]] = []
        self.face_area = 0.0


class _Outline:
    """The convex cut through one brush, as edges in a section's axes."""

    def __init__(self, edges: list[tuple[float, float, float, float]]) -> None:
        self.edges: Final = edges
        self.start: Final = min([edge[0] for edge in edges])
        self.end: Final = max([edge[2] for edge in edges])

    def heights(self, start: float, end: float) -> tuple[float, float, float, float]:
        """The lower edge at both ends of a strip that holds no corner, and then the upper edge."""
        low_start = low_end = 1e30
        high_start = high_end = -1e30
        for u0, v0, u1, v1 in self.edges:
            if u0 <= start + _SEAM and end - _SEAM <= u1:
                slope = (v1 - v0) / (u1 - u0)
                first, last = v0 + slope * (max(start, u0) - u0), v0 + slope * (min(end, u1) - u0)
                low_start, low_end = min(low_start, first), min(low_end, last)
                high_start, high_end = max(high_start, first), max(high_end, last)
        return low_start, low_end, high_start, high_end


def find_occluders(level: Level) -> Occluders:
    """This is slow. It uses only the still level: doors, lifts and patches hide nothing."""
    brushes = [piece.brush for piece in level.entities[0].shape.pieces if _is_opaque(piece)]
    sections = sorted(_sections(brushes), key=lambda section: -section.face_area)
    parallel: dict[Vec3, list[_Rectangle]] = {}
    for section in sections[: _BRUSH_CUTS_MAX // max(1, len(brushes))]:
        let_others_run()
        parallel.setdefault(section.plane.normal, []).extend(_rectangles(section, brushes))
    walls: list[Wall] = []
    floors: list[Slab] = []
    for normal, rectangles in parallel.items():
        for each in _without_covered(rectangles, normal.z != 0.0):
            if normal.z:
                floors.append(Slab(each.start, each.low, each.end, each.high, each.offset, each.offset))
            else:
                along, centre = Vec3(-normal.y, normal.x, 0.0), normal * each.offset
                start, end = centre.along(along, each.start), centre.along(along, each.end)
                walls.append(Wall(start.x, start.y, end.x, end.y, each.low, each.high))
    treads, ledges = find_terrain(level.world)
    return Occluders(level.world.mins, level.world.maxs, walls, floors, treads, ledges)


def _is_opaque(piece: RenderBrush) -> bool:
    """Clip brushes, liquids, grates, the sky and solids that are not drawn can all be seen through."""
    looks = piece.looks
    return piece.brush.contents == SOLID and OPAQUE in looks and CUT_OUT not in looks and SKYBOX not in looks


def _sections(brushes: list[Brush]) -> list[_Section]:
    sections: dict[tuple[int, int, int], _Section] = {}
    for brush in brushes:
        let_others_run()
        for side, polygon in zip(brush.sides, brush.polygons, strict=True):
            facing = side.normal
            if not polygon or 1e-9 < abs(facing.z) < 1.0 - 1e-9:
                continue
            # Faces that look opposite ways share one normal, which is rounded so that parallel ones meet.
            sign = 1.0 if facing.z > 0.5 or (facing.z > -0.5 and facing.x + facing.y * 1e-3 > 0.0) else -1.0
            east, north = round(facing.x * sign * 4096.0), round(facing.y * sign * 4096.0)
            normal = Vec3(float(east), float(north), 0.0).unit() if east or north else UP
            distance = normal.dot(polygon[0]) - sign * _INSET
            section = sections.setdefault((east, north, round(distance * 4.0)), _Section(normal, distance))
            places = [section.along.dot(point) for point in polygon]
            section.faces.append(_Rectangle(min(places), max(places), 0.0, 0.0))
            section.face_area += area(polygon)
    return list(sections.values())


def _rectangles(section: _Section, brushes: list[Brush]) -> list[_Rectangle]:
    """Sweeps along the section in strips, and grows each rectangle for as long as the strips allow."""
    is_floor = section.plane.normal.z != 0.0
    width_min = _FLOOR_WIDTH_MIN if is_floor else _WALL_WIDTH_MIN
    height_min = _FLOOR_WIDTH_MIN if is_floor else _WALL_HEIGHT_MIN
    waiting = sorted(_outlines(section, brushes), key=lambda outline: -outline.start)
    borders = sorted({place for outline in waiting for edge in outline.edges for place in (edge[0], edge[2])})
    outlines: list[_Outline] = []
    growing: list[_Rectangle] = []
    found: list[_Rectangle] = []
    start = borders[0] if borders else 0.0
    for end in borders:
        if end - start <= 2.0 * _SEAM:
            continue
        let_others_run()
        while waiting and waiting[-1].start <= start + 2.0 * _SEAM:
            outlines.append(waiting.pop())
        outlines = [outline for outline in outlines if outline.end >= end - _SEAM]
        grown: list[_Rectangle] = []
        spans = _solid_spans(outlines, start + _SEAM, end)
        # The oldest come first, so each span of heights keeps its earliest start.
        for old in [*growing, _Rectangle(start, end, -1e30, 1e30)]:
            goes_on = False
            for span_low, span_high in spans:
                low, high = max(old.low, span_low), min(old.high, span_high)
                goes_on = goes_on or (low <= old.low + _SEAM and high >= old.high - _SEAM)
                if high - low >= height_min and not _has_span(grown, low, high):
                    grown.append(_Rectangle(old.start, end, low, high, section.plane.distance))
            if not goes_on and old.low > -1e30:
                found.append(old)
        growing, start = grown, end
    return [
        each for each in found + growing if each.end - each.start >= width_min and _is_at_face(each, section)
    ]


def _has_span(rectangles: list[_Rectangle], low: float, high: float) -> bool:
    return any(each.low <= low + _SEAM and each.high >= high - _SEAM for each in rectangles)


def _is_at_face(rectangle: _Rectangle, section: _Section) -> bool:
    """Elsewhere the plane only cuts across other walls, which have better planes of their own."""
    return any(face.start < rectangle.end and rectangle.start < face.end for face in section.faces)


def _outlines(section: _Section, brushes: list[Brush]) -> list[_Outline]:
    plane, outlines = section.plane, list[_Outline]()
    normal = plane.normal
    for brush in brushes:
        mins, maxs = brush.mins, brush.maxs
        middle = (
            normal.x * (mins.x + maxs.x) + normal.y * (mins.y + maxs.y) + normal.z * (mins.z + maxs.z)
        ) / 2.0
        width = (
            abs(normal.x) * (maxs.x - mins.x)
            + abs(normal.y) * (maxs.y - mins.y)
            + normal.z * (maxs.z - mins.z)
        )
        if abs(middle - plane.distance) * 2.0 < width:
            edges = _cut(brush, section)
            if edges:
                outlines.append(_Outline(edges))
    return outlines


def _cut(brush: Brush, section: _Section) -> list[tuple[float, float, float, float]]:
    """The edges in which the plane meets the brush's faces. Each runs forwards along the section."""
    edges: list[tuple[float, float, float, float]] = []
    for polygon in brush.polygons:
        ends: list[Vec3] = []
        for index, point in enumerate(polygon):
            before, after = section.plane.height(polygon[index - 1]), section.plane.height(point)
            if (before < 0.0) != (after < 0.0):
                ends.append(polygon[index - 1].lerp(point, before / (before - after)))
        if len(ends) == 2:
            u0, u1 = section.along.dot(ends[0]), section.along.dot(ends[1])
            v0, v1 = section.across.dot(ends[0]), section.across.dot(ends[1])
            if abs(u1 - u0) > _SEAM:
                edges.append((u0, v0, u1, v1) if u0 < u1 else (u1, v1, u0, v0))
    return edges


def _solid_spans(outlines: list[_Outline], start: float, end: float) -> list[tuple[float, float]]:
    """The heights that are solid all across a strip. Brushes join if they touch at both its ends."""
    spans: list[tuple[float, float]] = []
    low = top_start = top_end = -1e30
    pieces = [outline.heights(start + _SEAM, end) for outline in outlines]
    for low_start, low_end, high_start, high_end in sorted(pieces):
        if low_start > high_start:
            continue
        if low_start > top_start + _SEAM or low_end > top_end + _SEAM:
            spans.append((low, min(top_start, top_end)))
            low, top_start, top_end = max(low_start, low_end), high_start, high_end
        elif high_start + high_end > top_start + top_end:
            top_start, top_end = high_start, high_end
    spans.append((low, min(top_start, top_end)))
    return spans


def _without_covered(rectangles: list[_Rectangle], are_floors: bool) -> list[_Rectangle]:
    kept: list[_Rectangle] = []
    for each in sorted(rectangles, key=lambda rectangle: -rectangle.area()):
        let_others_run()
        if not any(_covers(other, each, are_floors) for other in kept):
            kept.append(each)
    return kept


def _covers(large: _Rectangle, small: _Rectangle, are_floors: bool) -> bool:
    """Nearly covering is enough, but for the ends of a wall, where it joins others, and for its foot."""
    if abs(large.offset - small.offset) > _THICKNESS_MAX:
        return False
    along = (small.end - small.start) * _COVER_SLACK if are_floors else _SEAM
    across = (small.high - small.low) * _COVER_SLACK
    return (
        large.start <= small.start + along
        and large.end >= small.end - along
        and large.low <= small.low + (across if are_floors else _SEAM)
        and large.high >= small.high - across
    )
