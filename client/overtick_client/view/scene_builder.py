"""Scene building: frustum culling and level of detail for models, and their blob shadows and lights."""

from math import radians, sqrt, tan
from typing import Final

from overtick.geom.trace import Trace
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.space import Space
from overtick_client.view.palette import BLACK
from overtick_client.view.scene import LIGHTS_MAX, Colour, Instances, Light, Scene
from overtick_client.view.sprites import GLOW, SHADOW

# The share of the screen's height that a model must cover to be drawn in detail, or at all.
_FINE_SIZE: Final = 0.13
_LEAST_SIZE: Final = 0.004
_SHADOW_REACH: Final = 320.0


class SceneBuilder:
    def __init__(self, scene: Scene, aspect: float, space: Space) -> None:
        self.scene: Final = scene
        self.space: Final = space
        self.time_s: Final = scene.time_s
        self.immediate: Final = scene.sprites.immediate
        self._transform: Final = scene.camera.transform
        self._slope_y: Final = tan(radians(scene.camera.fov_y / 2.0))
        self._slope_x: Final = self._slope_y * aspect

    def layer(self, centre: Vec3, radius: float) -> Instances | None:
        """Returns the level of detail for a model in this bounding sphere, or None if it is culled."""
        offset = centre - self._transform.origin
        depth = offset.dot(self._transform.forward)
        if (
            _is_beyond(offset.dot(self._transform.left), depth, self._slope_x, radius)
            or _is_beyond(offset.dot(self._transform.up), depth, self._slope_y, radius)
            or radius < _LEAST_SIZE * depth * self._slope_y
        ):
            return None
        return self.scene.near if radius > _FINE_SIZE * depth * self._slope_y else self.scene.far

    def shadow(self, centre: Vec3, radius: float) -> None:
        """Adds a blob shadow on whatever is below. It is fainter from higher up."""
        self.shadow_on(ground_under(self.space, centre), radius)

    def shadow_on(self, ground: Trace, radius: float) -> None:
        if ground.fraction < 1.0 and not ground.start_solid:
            cover = 0.72 * (1.0 - ground.fraction)
            self.immediate.add(SHADOW, ground.end, ground.normal, BLACK, radius, cover=cover)

    def glow(self, centre: Vec3, radius: float, colour: Colour) -> None:
        self.immediate.add(GLOW, centre, ZERO, colour, radius)

    def light(self, centre: Vec3, radius: float, colour: Colour) -> None:
        if self.layer(centre, radius) is not None:
            self.scene.lights.append(Light(centre, radius, colour))

    def keep_best_lights(self) -> None:
        self.scene.lights = sorted(self.scene.lights, key=self._faintness)[:LIGHTS_MAX]

    def _faintness(self, light: Light) -> float:
        reach = light.radius * max(light.colour[0], max(light.colour[1], light.colour[2]))
        return (light.position.distance(self._transform.origin) + light.radius) / (reach + 1.0)


def ground_under(space: Space, centre: Vec3) -> Trace:
    return space.ray(centre, centre.raised(-_SHADOW_REACH))


def _is_beyond(aside: float, depth: float, slope: float, radius: float) -> bool:
    return abs(aside) - depth * slope > radius * sqrt(1.0 + slope * slope)
