"""A finished level as the text of a Valve 220 map."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from .faces import face_lines, number, numbers
from .outlines import rect
from .parts import Entity, Part, Point, bounds
from .solids import box, rim

SKY_MARGIN = 64
Keys = Mapping[str, str | float]


@dataclass(frozen=True)
class Design:
    """Worldspawn's keys, and the level's parts by name: each becomes a layer in the editor."""

    keys: Keys
    layers: Mapping[str, Part]


def map_text(design: Design) -> str:
    names = (f"t{index}" for index in itertools.count(1))
    sky = _sky_around(sum(design.layers.values(), Part()))
    entities = [Entity("worldspawn", keys={"mapversion": 220, **design.keys}, brushes=sky.brushes)]
    for index, (name, part) in enumerate(design.layers.items(), 1):
        entities += _layer(index, name, part, names)
    lines = ["// Game: Overtick", "// Format: Valve", *(line for each in entities for line in _lines(each))]
    return "\n".join(lines) + "\n"


def _sky_around(part: Part) -> Part:
    """Open below, so that whoever falls off leaves the world."""
    low, high = bounds(part.brushes + tuple(brush for each in part.entities for brush in each.brushes))
    x0, y0, z0 = (round(value / SKY_MARGIN - 1) * SKY_MARGIN for value in low)
    x1, y1, z1 = (round(value / SKY_MARGIN + 1) * SKY_MARGIN for value in high)
    return box(x0, y0, z1, x1, y1, z1 + 32, "sky") + rim(rect(x0, y0, x1, y1), -32, z0, z1, "sky")


def _layer(index: int, name: str, part: Part, names: Iterator[str]) -> list[Entity]:
    keys: Keys = {"_tb_type": "_tb_layer", "_tb_name": name, "_tb_id": index}
    solids = tuple(brush for brush in part.brushes if not brush.ghost)
    members = [each for entity in part.entities for each in _unfolded(entity, names)]
    if ghosts := tuple(brush for brush in part.brushes if brush.ghost):
        members.append(Entity("func_detail_illusionary", brushes=ghosts))
    return [
        Entity("func_group", keys=keys, brushes=solids),
        *(_with(each, _tb_layer=index) for each in members),
    ]


def _with(entity: Entity, **keys: str | float) -> Entity:
    return replace(entity, keys={**entity.keys, **keys})


def _unfolded(entity: Entity, names: Iterator[str]) -> list[Entity]:
    """The entity, then its targets or the corners of its route, tied together by fresh names."""
    if entity.route:
        stops = [next(names) for _ in entity.route]
        corners = [
            Entity("path_corner", _corner(entity, place), keys={"targetname": name, "target": after})
            for place, name, after in zip(entity.route, stops, stops[1:] + stops[:1], strict=True)
        ]
        return [_with(entity, target=stops[0]), *(_with(each, wait=entity.route_wait_s) for each in corners)]
    if entity.targets:
        name = next(names)
        fired = [
            each for target in entity.targets for each in _unfolded(_with(target, targetname=name), names)
        ]
        return [_with(entity, target=name), *fired]
    return [entity]


def _corner(entity: Entity, place: Point) -> Point:
    """A train puts its lowest corner, not its centre, on a path corner."""
    if not entity.brushes:
        return place
    low, high = bounds(entity.brushes)
    x, y, z = (centre - (top - bottom) / 2 for centre, bottom, top in zip(place, low, high, strict=True))
    return x, y, z


def _lines(entity: Entity) -> Iterator[str]:
    keys: dict[str, str | float] = {"classname": entity.classname, **entity.keys}
    if entity.origin is not None:
        keys["origin"] = numbers(entity.origin, 1)
    if entity.yaw is not None:
        keys["angle"] = round(entity.yaw) % 360
    yield "{"
    for key, value in keys.items():
        yield f'"{key}" "{value if isinstance(value, str) else number(value)}"'
    for brush in entity.brushes:
        yield from ("{", *face_lines(brush), "}")
    yield "}"
