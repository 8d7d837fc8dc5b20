"""A plan view of a map: the ground that bots can reach, shaded by height, with spawn points and items."""

from io import BytesIO
from pathlib import Path
from struct import iter_unpack

from PIL import Image, ImageDraw, ImageFont

import overtick_assets
from overtick.geom.angles import direction
from overtick.geom.contents import LAVA, SLIME, SOLID, WATER
from overtick.geom.polygon import bounds
from overtick.geom.vec import Vec3
from overtick.maps.level import Entity, Level
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.modes.spawning import spawn_entities
from overtick.sim.rules import ModeName
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.kinds import PAD, RIDE, TELEPORT
from overtick_server.bots.navigation.samples import CELL
from overtick_server.maptool.check import is_reachable, objectives_of, pickups_of

_SIDE = 1400
_MARGIN = 40
_HEADER = 96
_OVERSAMPLE = 2
_FONT = Path(overtick_assets.__file__).with_name("fonts") / "Play-Regular.ttf"
_INK, _TEXT, _BRUSH, _SEAM, _MISSED = "#0b1220", "#ffffff", "#172136", "#2c3b58", "#ff3b4e"
_LOW, _HIGH = Vec3(30.0, 84.0, 112.0), Vec3(186.0, 226.0, 222.0)
_LIQUIDS = {WATER: "#17406b", SLIME: "#3d5c1c", LAVA: "#7a2a10"}
_OFF_MESH_LINKS = {
    PAD: ("jump pad", "#ffb02e"),
    TELEPORT: ("teleporter", "#d07bff"),
    RIDE: ("ride", "#ffffff"),
}
# The first prefix that fits an entity's kind gives its label and colour.
_MARKS = {
    "info_player": ("spawn", "#2ee6ff"),
    "weapon": ("weapon", "#ff8a2e"),
    "ammo": ("ammunition", "#b98a5e"),
    "item_health": ("health", "#58e86b"),
    "item_armor": ("armour", "#ffe14a"),
    "": ("other", "#ff7bd5"),
}


class _PlanImage:
    """Draws in map units, with north up."""

    def __init__(self, corners: list[Vec3]) -> None:
        self._low, self._high = bounds(corners)
        size = self._high - self._low
        self._scale = (_SIDE - 2 * _MARGIN) / max(size.x, size.y, 1.0) * _OVERSAMPLE
        height = round(size.y * self._scale) + (_HEADER + 2 * _MARGIN) * _OVERSAMPLE
        self._left = (_SIDE * _OVERSAMPLE - size.x * self._scale) / 2
        self.image = Image.new("RGB", (_SIDE * _OVERSAMPLE, height), _INK)
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: Vec3) -> tuple[float, float]:
        x, y = (point.x - self._low.x) * self._scale, (self._high.y - point.y) * self._scale
        return self._left + x, (_HEADER + _MARGIN) * _OVERSAMPLE + y

    def tile(self, spot: Vec3, colour: tuple[int, ...]) -> None:
        middle = Vec3((spot.x / CELL + 0.5) // 1 * CELL, (spot.y / CELL + 0.5) // 1 * CELL, 0.0)
        half = Vec3(-CELL / 2, CELL / 2, 0.0)
        self.pen.rectangle([self.at(middle + half), self.at(middle - half)], colour)

    def dot(self, centre: tuple[float, float], colour: str, ring: str = _INK) -> None:
        self.pen.circle(centre, 7 * _OVERSAMPLE, colour, ring, 2 * _OVERSAMPLE)


def draw_picture(level: Level, mode: ModeName, navigation: NavGraph) -> bytes:
    """Returns the picture as a PNG file's bytes."""
    ground = sorted((Vec3(*point) for point in iter_unpack("<3f", navigation.ground)), key=lambda at: at.z)
    spawns = spawn_entities(level, traits_of(mode))
    objectives = pickups_of(level, mode) + objectives_of(level, mode)
    places = ground + [entity.origin for entity in spawns + objectives]
    rim = Vec3(96.0, 96.0, 0.0)
    low, high = bounds(places or [level.world.mins, level.world.maxs])
    plan = _PlanImage([low - rim, high + rim])

    _draw_brushes(plan, level, high.z)
    for spot in ground:
        shade = _LOW.lerp(_HIGH, (spot.z - ground[0].z) / max(256.0, ground[-1].z - ground[0].z))
        plan.tile(spot, tuple(round(channel) for channel in shade.xyz()))
    _draw_off_mesh_links(plan, navigation)
    for spawn in spawns:
        (x, y), way = plan.at(spawn.origin), direction(spawn.yaw, 0) * (16.0 * _OVERSAMPLE)
        plan.pen.line([(x, y), (x + way.x, y - way.y)], _INK, 4 * _OVERSAMPLE)
        plan.dot((x, y), _colour(spawn))
    for objective in objectives:
        reachable = is_reachable(objective, navigation)
        plan.dot(plan.at(objective.origin), *((_colour(objective), _INK) if reachable else (_INK, _MISSED)))
    _draw_header(plan, f"{level.title}, as {mode}. Reachable ground is lighter where it is higher.")
    png = BytesIO()
    plan.image.reduce(_OVERSAMPLE).save(png, "PNG")
    return png.getvalue()


def _colour(entity: Entity) -> str:
    return next(colour for prefix, (_, colour) in _MARKS.items() if entity.kind.startswith(prefix))


def _draw_brushes(plan: _PlanImage, level: Level, top_z: float) -> None:
    """Draws the upward faces of the brushes that start below the highest ground, so roofs hide nothing."""
    brushes = [brush for brush in level.world.brushes if brush.mins.z <= top_z]
    for brush in sorted(brushes, key=lambda brush: (brush.contents in _LIQUIDS, brush.maxs.z)):
        fill = _BRUSH if brush.contents & SOLID else _LIQUIDS.get(brush.contents)
        for side, polygon in zip(brush.sides, brush.polygons, strict=True):
            if fill and len(polygon) > 2 and side.normal.z > 0.1:
                plan.pen.polygon([plan.at(corner) for corner in polygon], fill, _SEAM)


def _draw_off_mesh_links(plan: _PlanImage, navigation: NavGraph) -> None:
    for node in navigation.nodes:
        for edge in [edge for edge in node.edges if edge.kind in _OFF_MESH_LINKS][:1]:
            colour, start = _OFF_MESH_LINKS[edge.kind][1], plan.at(node.position)
            plan.pen.line([start, plan.at(edge.target)], colour, 2 * _OVERSAMPLE)
            plan.pen.regular_polygon((start, 8 * _OVERSAMPLE), 4, 45, colour, _INK)


def _draw_header(plan: _PlanImage, title: str) -> None:
    font, pen = ImageFont.truetype(_FONT, 18 * _OVERSAMPLE), plan.pen
    pen.rectangle([0, 0, plan.image.width, _HEADER * _OVERSAMPLE], _INK)
    x, y = float(_MARGIN * _OVERSAMPLE), 68 * _OVERSAMPLE
    pen.text((x, 32 * _OVERSAMPLE), title, _TEXT, font.font_variant(size=24 * _OVERSAMPLE), "lm")
    for label, colour in [*_MARKS.values(), ("out of reach", _INK), *_OFF_MESH_LINKS.values()]:
        middle = (x + 8 * _OVERSAMPLE, y)
        if (label, colour) in _OFF_MESH_LINKS.values():
            pen.regular_polygon((middle, 8 * _OVERSAMPLE), 4, 45, colour)
        else:
            plan.dot(middle, colour, _MISSED if colour == _INK else _INK)
        pen.text((x + 22 * _OVERSAMPLE, y), label, _TEXT, font, "lm")
        x += font.getlength(label) + 48 * _OVERSAMPLE
