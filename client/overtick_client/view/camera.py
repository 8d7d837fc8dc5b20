"""Where the camera is. Only its place and zoom are eased: a living player's look is passed through."""

from math import atan, degrees, radians, tan
from typing import Final

from overtick.geom.contents import MASK_SHOT
from overtick.geom.vec import Vec3
from overtick.sim.components import EYE_HEIGHT, EYE_HEIGHT_CROUCHED
from overtick.sim.space import NOBODY, Space
from overtick_client.view.actor import Actor
from overtick_client.view.easing import clamp, ease_factor, mix, smoothstep, turn
from overtick_client.view.scene import Camera
from overtick_client.view.transform import Transform, look_along

ZOOM: Final = 3.0
_STEP_UP_MAX: Final = 24.0
_STEP_DOWN_MAX: Final = 6.0  # The eye stays inside the player's box, and so out of any ceiling.
_DIP_MAX: Final = 9.0
_DIP_S: Final = 0.32
_PULL_BACK_S: Final = 0.5
_CHASE_DISTANCE: Final = 96.0
_LENS_BOX: Final = Vec3(7.0, 7.0, 7.0)  # Holds the near plane clear of walls.


def vertical_fov(field_of_view: float, magnification: float) -> float:
    """From the horizontal angle at 16:9. A wider window sees more to the sides."""
    return 2.0 * degrees(atan(tan(radians(field_of_view / 2.0)) * 9.0 / 16.0 / magnification))


class FirstPersonCamera:
    """The first-person camera, eased over stairs, crouches and landings."""

    def __init__(self) -> None:
        self.magnification = 1.0
        self._last: Actor | None = None
        self._height = EYE_HEIGHT
        self._step = 0.0
        self._dip = 0.0
        self._since_landing_s = _DIP_S

    def land(self, speed: float) -> None:
        self._dip, self._since_landing_s = min(speed / 70.0, _DIP_MAX), 0.0

    def follow(self, actor: Actor, field_of_view: float, zoomed: bool, frame_s: float) -> Camera:
        height = actor.eye_height()
        last, self._last = self._last, actor
        if last is None or last.entity != actor.entity or last.teleports != actor.teleports:
            self._height, self._step, self._since_landing_s = height, 0.0, _DIP_S
        elif last.grounded and actor.grounded and not actor.riding:
            self._step -= actor.position.z - last.position.z
        self._step = clamp(self._step, -_STEP_UP_MAX, _STEP_DOWN_MAX) * (1.0 - ease_factor(18.0, frame_s))
        self._height = mix(self._height, height, ease_factor(20.0, frame_s))
        self.magnification = mix(self.magnification, ZOOM if zoomed else 1.0, ease_factor(22.0, frame_s))

        self._since_landing_s += frame_s
        landed = min(self._since_landing_s / _DIP_S, 1.0)
        dip = self._dip * 6.75 * landed * (1.0 - landed) ** 2  # Deepest a third of the way through.
        eye = actor.position.raised(self._height + self._step - dip)
        return Camera(eye, actor.yaw, actor.pitch, vertical_fov(field_of_view, self.magnification))


class DeathCamera:
    """Draws back from the body and turns to the killer. With no killer to show, the mouse turns it."""

    def __init__(self, last: Camera) -> None:
        self._age_s = 0.0
        self._yaw, self._pitch = last.yaw, last.pitch
        self._magnification = 1.0

    def follow(
        self, body: Actor, killer: Actor | None, space: Space, field_of_view: float, frame_s: float
    ) -> Camera:
        self._age_s += frame_s
        pivot = body.position.raised(EYE_HEIGHT_CROUCHED)
        amount = ease_factor(7.0, frame_s)
        if killer is not None:
            line = killer.position - pivot
            yaw, pitch = look_along(line.raised(-26.0))
            self._yaw += turn(self._yaw, yaw) * amount
            self._pitch = mix(self._pitch, pitch, amount)
            zoom = clamp(line.length() / 500.0, 1.0, 2.0)
            self._magnification = mix(self._magnification, zoom, 0.4 * amount)
        else:
            self._yaw, self._pitch = body.yaw, body.pitch
        reach = smoothstep(self._age_s / _PULL_BACK_S)
        boom = Transform(pivot).yawed(self._yaw).pitched(self._pitch)
        wanted = boom.point(-_CHASE_DISTANCE * reach, 0.0, 8.0 + 22.0 * reach)
        eye = space.trace(pivot, wanted, -_LENS_BOX, _LENS_BOX, MASK_SHOT, NOBODY).end
        return Camera(eye, self._yaw % 360.0, self._pitch, vertical_fov(field_of_view, self._magnification))


class ChaseCamera:
    """Follows over the shoulder. It turns more calmly than its subject, whose aim is restless."""

    def __init__(self) -> None:
        self._entity = 0
        self._yaw = self._pitch = 0.0

    def follow(
        self,
        actor: Actor,
        orbit_yaw: float,
        orbit_pitch: float,
        space: Space,
        field_of_view: float,
        frame_s: float,
    ) -> Camera:
        amount = ease_factor(5.0, frame_s) if actor.entity == self._entity else 1.0
        self._entity = actor.entity
        self._yaw += turn(self._yaw, actor.yaw) * amount
        self._pitch = mix(self._pitch, 0.5 * actor.pitch, amount)
        yaw, pitch = (self._yaw + orbit_yaw) % 360.0, clamp(self._pitch + orbit_pitch - 8.0, -89.0, 89.0)
        pivot = actor.position.raised(EYE_HEIGHT_CROUCHED)
        wanted = Transform(pivot).yawed(yaw).pitched(pitch).point(-_CHASE_DISTANCE, -22.0, 26.0)
        eye = space.trace(pivot, wanted, -_LENS_BOX, _LENS_BOX, MASK_SHOT, NOBODY).end
        return Camera(eye, yaw, pitch, vertical_fov(field_of_view, 1.0))
