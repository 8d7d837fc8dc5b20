"""Positional audio: distance attenuation, stereo panning and occlusion, as heard from the camera."""

from math import pow, sqrt
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.space import Space
from overtick_client.audio.takes import Occlusion
from overtick_client.view.scene import Camera

CENTRED = (sqrt(0.5), sqrt(0.5))
_WIDTH: Final = 0.92  # Even a sound from straight left reaches the right ear a little.
_HEAD_SIZE: Final = 40.0  # Nearer than about this, a sound has no side.


class AudioListener:
    def __init__(self, camera: Camera) -> None:
        self._transform = camera.transform

    def gains(self, place: Vec3, half_range: float) -> tuple[float, float]:
        """Returns the left and right gains, panned at constant power."""
        line = place - self._transform.origin
        distance = line.length()
        leftness = _WIDTH * line.dot(self._transform.left) / max(distance, _HEAD_SIZE)
        loudness = 1 / (1 + pow(distance / half_range, 1.6))
        return loudness * sqrt((1 + leftness) / 2), loudness * sqrt((1 - leftness) / 2)

    def path(self, place: Vec3, space: Space) -> Occlusion:
        eye = self._transform.origin
        direction = (place - eye).unit()
        # Stopping short keeps an impact or a door from being hidden by its own surface.
        if eye.distance(place) > _HEAD_SIZE and not space.is_clear(eye, place.along(direction, -24.0)):
            return Occlusion.MUFFLED
        is_behind = direction.dot(self._transform.forward) < -0.35 and eye.distance(place) > _HEAD_SIZE
        return Occlusion.BEHIND if is_behind else Occlusion.CLEAR
