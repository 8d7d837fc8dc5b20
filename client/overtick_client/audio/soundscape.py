"""A level's soundscape: the bed that suits its sky, and the nearest lava and water."""

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import LAVA, MASK_LIQUID
from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick_client.view.easing import clamp

_BEDS: Final = {
    "day": "breeze",
    "dawn": "breeze",
    "dusk": "machinery",
    "ember": "furnace",
    "night": "cold_wind",
    "aurora": "cold_wind",
    "space": "station",
}
_EARSHOT: Final = Vec3(640.0, 640.0, 640.0)
_LOOK_AGAIN_DISTANCE: Final = 32.0


class Soundscape:
    def __init__(self, level: Level) -> None:
        has_lava = any(brush.contents & LAVA for brush in level.world.brushes)
        sky = level.entities[0].text("_sky").strip().lower()
        self._bed: Final = _BEDS.get(sky, "furnace" if has_lava else "cold_wind")
        self._level: Final = level
        self._heard_at: Vec3 | None = None
        self._liquids: list[tuple[str, Vec3 | None]] = []

    def loops(self, eye: Vec3) -> list[tuple[str, Vec3 | None]]:
        """Each cue that is heard here, and from where."""
        world = self._level.world
        if world.contents(eye, MASK_LIQUID):
            return [("underwater", None)]
        if self._heard_at is None or self._heard_at.distance(eye) > _LOOK_AGAIN_DISTANCE:
            self._heard_at = eye
            nearest: dict[str, Vec3] = {}
            for brush in world.near(eye - _EARSHOT, eye + _EARSHOT, MASK_LIQUID):
                cue, place = "lava" if brush.contents & LAVA else "water", _surface_near(brush, eye)
                if cue not in nearest or place.distance(eye) < nearest[cue].distance(eye):
                    nearest[cue] = place
            self._liquids = [*nearest.items()]
        return [(self._bed, None), *self._liquids]


def _surface_near(brush: Brush, eye: Vec3) -> Vec3:
    low, high = brush.mins, brush.maxs
    return Vec3(clamp(eye.x, low.x, high.x), clamp(eye.y, low.y, high.y), high.z)
