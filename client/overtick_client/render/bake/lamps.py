"""Light sources for the bake: light entities, emissive faces, and fill lights where a map has too few."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import cos, radians

import numpy as np

from overtick.geom.vec import Vec3
from overtick.maps.foreign import OVERTICK, QUAKE3
from overtick.maps.level import Entity, Level
from overtick.maps.textures import SKYBOX
from overtick.materials.canvas import Floats
from overtick.materials.catalogue import MATERIALS
from overtick_client.render.faces import Faces, Ints, counting, vectors
from overtick_client.render.theme import colour_of, heading

REACH_MAX = 1200.0
GLOWS_PER_MATERIAL_MAX = 600
_GLOW_STANDOFF = 10.0  # From in front, a strip also lights the wall that it is set in.
_WARM_WHITE = (1.0, 0.86, 0.68)


@dataclass(frozen=True)
class Lamp:
    place: Floats
    colour: Floats
    reach: float
    falloff: Callable[[Floats], Floats]  # Gives the share of the colour left at each distance.
    aim: Floats | None = None
    cone_cosine: float = 0.0


def placed_lamps(level: Level) -> list[Lamp]:
    lights = [entity for entity in level.entities if entity.kind == "light"]
    lamps = [_of_entity(light, level) for light in lights if _brightness(light) > 0]
    if level.dialect == OVERTICK and lamps:
        return lamps
    # Other games light much with textures that we lack, so no place where players go is left dark.
    for entity in level.entities:
        if entity.kind.startswith(("info_player", "item", "weapon", "ammo")):
            place = _array(entity.origin.raised(40.0))
            if all(np.abs(lamp.place - place).max() > 224 for lamp in lamps):
                lamps.append(Lamp(place, np.array(_WARM_WHITE, np.float32) * 0.8, 448.0, _linear(448.0)))
    return lamps


def glowing_lamps(faces: Faces, glows: dict[str, Floats], detail: float) -> Iterator[Lamp]:
    """A lamp for each patch of glowing surface. `glows` has each material's mean emitted colour."""
    for name, glow in glows.items():
        if glow.max() * MATERIALS[name].radiance > 0.005:
            glowing = np.flatnonzero((faces.materials == name) & (faces.kinds != SKYBOX))
            places, areas = _scatter(faces, glowing)
            for place, area in zip(*_clusters(places, areas, GLOWS_PER_MATERIAL_MAX * detail), strict=True):
                yield _of_glow(place, glow * MATERIALS[name].radiance, float(area))


def _of_glow(place: Floats, glow: Floats, area: float) -> Lamp:
    # Thin strips get more than their share of light, and broad lakes less.
    power = 16 * (area * float(glow.max())) ** 0.75
    reach, softness = min(96 + 5 * power**0.5, 480.0), 500 + area / 2

    def falloff(distance: Floats) -> Floats:
        share: Floats = (1 - (distance / reach) ** 2) / (distance * distance + softness)
        return share

    return Lamp(place, glow * (power / glow.max()), reach, falloff)


def _scatter(faces: Faces, chosen: Ints) -> tuple[Floats, Floats]:
    """Samples faces evenly, a little in front of them. Returns the points and the area of each."""
    triangles = faces.triangles(chosen)
    a, b, c = faces.points[triangles.T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2
    counts = np.clip(np.linalg.norm(c - a, axis=1) / 4 + areas / 256, 1, 4096).astype(np.intp)
    owners = np.repeat(np.arange(len(counts)), counts)
    weights = (counting(counts)[:, None] * (0.754878, 0.56984) + 0.33) % 1
    weights = np.where(weights.sum(axis=1, keepdims=True) > 1, 1 - weights, weights)
    fronts = a + faces.normals[faces.owners[triangles[:, 0]]] * _GLOW_STANDOFF
    places = fronts[owners] + (b - a)[owners] * weights[:, :1] + (c - a)[owners] * weights[:, 1:]
    return places, (areas / counts)[owners] + 1e-6


def _clusters(places: Floats, areas: Floats, count_max: float) -> tuple[Floats, Floats]:
    cell = 40.0
    while True:
        keys, groups = np.unique(np.floor(places / cell) @ (1, 1 << 16, 1 << 32), return_inverse=True)
        if len(keys) <= count_max:
            totals = np.bincount(groups, areas)
            middles = np.stack([np.bincount(groups, column * areas) / totals for column in places.T], axis=1)
            return middles.astype(np.float32), totals.astype(np.float32)
        cell *= 1.4


def _brightness(light: Entity) -> float:
    return light.number("_light") or light.number("light") or 300.0


def _of_entity(light: Entity, level: Level) -> Lamp:
    brightness, fade = _brightness(light), max(light.number("wait") or 1.0, 0.01)
    formula = (0 if light.flags & 1 else 2) if level.dialect == QUAKE3 else int(light.number("delay"))
    strength = min(brightness / 255, 8.0)
    if formula in (1, 2, 5):
        exponent = 1 if formula == 1 else 2
        reach = min(128 / fade * (strength * 16) ** (1 / exponent), REACH_MAX)
        falloff = _inverse(reach, 128 / fade, exponent)
    else:
        reach = REACH_MAX if formula else min(brightness / fade, REACH_MAX)
        falloff, strength = _linear(reach), 1.8 * strength**0.5
    colour = np.array(colour_of(light, "_color") or _WARM_WHITE, np.float32) * strength
    cone = cos(radians((light.number("angle") or 40.0) / 2))
    return Lamp(_array(light.origin), colour, reach, falloff, _aim(light, level), cone)


def _aim(light: Entity, level: Level) -> Floats | None:
    target = light.text("target")
    for entity in level.entities if target else ():
        if entity.text("targetname") == target:
            return _array((entity.origin - light.origin).unit())
    mangle = light.vector("mangle")
    return _array(heading(mangle.x, mangle.y)) if mangle else None


def _linear(reach: float) -> Callable[[Floats], Floats]:
    return lambda distance: np.maximum(1 - distance / reach, 0) ** 1.5


def _inverse(reach: float, unit: float, exponent: int) -> Callable[[Floats], Floats]:
    return lambda distance: (1 - distance / reach) / ((distance / unit) ** exponent + 0.4)


def _array(vector: Vec3) -> Floats:
    place: Floats = vectors([vector.xyz()])[0]
    return place
