"""The first-person weapon: its sway, bob, recoil and switching, in the camera's own frame."""

from math import cos, radians, sin, tan, tau
from typing import Final

from overtick.geom.vec import ZERO, Vec3
from overtick.sim.weapons import SWITCH_MS
from overtick_client.view.actor import Actor
from overtick_client.view.easing import blink, clamp, ease_factor, mix, smoothstep, turn
from overtick_client.view.palette import dimmed
from overtick_client.view.scene import VIEWMODEL_ZOOM, Camera, Scene
from overtick_client.view.sprites import FLARE, GLOW
from overtick_client.view.transform import Transform
from overtick_client.view.weapons import LOOKS, Gun

# Turned a little inwards, to show its flank.
_REST: Final = Transform(Vec3(22.0, -12.0, -9.8)).yawed(7.0).pitched(2.0).rolled(4.0)
_CENTRED: Final = Transform(Vec3(20.0, 0.0, -12.5)).pitched(2.0)
_PLACES: Final = {
    "right": _REST,
    "small": Transform(Vec3(24.0, -16.0, -10.5)).yawed(7.0).pitched(2.0).rolled(4.0).scaled(0.62),
    "centre": _CENTRED,
    "hidden": _CENTRED,  # Shots still come from somewhere.
}
_SWAY_MAX: Final = 3.5
_STEP_CYCLE_LENGTH: Final = 220.0
_MUZZLE_DEPTH: Final = 15.0  # Inside the holder's box, so a shot is never drawn from beyond a wall.


class Viewmodel:
    def __init__(self) -> None:
        self.gun: Final = Gun()
        self._transform = _REST
        self._lowered = 1.0
        self._cycle = 0.0
        self._pace = 0.0
        self._lift = 0.0
        self._yaw = self._pitch = 0.0
        self._sway_yaw = self._sway_pitch = 0.0

    def advance(self, actor: Actor, frame_s: float, bob: bool, place: str) -> None:
        self.gun.since_shot_s += frame_s
        self._switch(actor, frame_s)
        self._sway(actor, frame_s)
        speed = actor.velocity.flat_length() if bob and actor.grounded else 0.0
        self._pace = mix(self._pace, min(speed / 320.0, 1.0), ease_factor(9.0, frame_s))
        self._cycle = (self._cycle + tau * speed * frame_s / _STEP_CYCLE_LENGTH) % tau
        self._lift = mix(self._lift, clamp(actor.velocity.z / -350.0, -0.8, 1.0), ease_factor(10.0, frame_s))

        recoil, lowered = self.gun.recoil(), smoothstep(self._lowered)
        sideways = 0.5 * self._pace * sin(self._cycle)
        upwards = 0.26 * self._pace * cos(2.0 * self._cycle) + 0.6 * self._lift - 8.0 * lowered
        transform = _PLACES[place].moved(-recoil, sideways, upwards).yawed(self._sway_yaw)
        pitch = self._sway_pitch + 1.2 * recoil - 32.0 * lowered
        self._transform = transform.pitched(pitch).rolled(-self._sway_yaw)

    def _switch(self, actor: Actor, frame_s: float) -> None:
        """Half of the switching time lowers the old weapon, and half raises the new."""
        step = frame_s * 2000.0 / SWITCH_MS
        if self._lowered == 1.0:
            self.gun.hold(actor.weapon)
        stowing = actor.weapon != self.gun.weapon or not actor.alive
        self._lowered = clamp(self._lowered + (step if stowing else -step), 0.0, 1.0)

    def _sway(self, actor: Actor, frame_s: float) -> None:
        """The weapon trails behind the view, which itself never waits."""
        kept = 1.0 - ease_factor(11.0, frame_s)
        turned, tilted = turn(self._yaw, actor.yaw), actor.pitch - self._pitch
        self._sway_yaw = clamp(self._sway_yaw - 0.12 * turned, -_SWAY_MAX, _SWAY_MAX) * kept
        self._sway_pitch = clamp(self._sway_pitch - 0.12 * tilted, -_SWAY_MAX, _SWAY_MAX) * kept
        self._yaw, self._pitch = actor.yaw, actor.pitch

    def draw(self, scene: Scene, holder: Actor) -> None:
        flash = 0.4 * blink(scene.time_s) if holder.protected else 0.0
        self.gun.draw(scene.viewmodel, self._transform, holder, flash)
        radius, look = self.gun.flash_radius(), LOOKS[self.gun.weapon]
        if radius > 0.0:
            centre = self._transform.point(look.length + 2.0, 0.0, 0.0)
            scene.sprites.viewmodel.add(FLARE, centre, ZERO, dimmed(look.colour, 1.5), radius)
            scene.sprites.viewmodel.add(GLOW, centre, ZERO, look.colour, 0.7 * radius)

    def muzzle(self, camera: Camera) -> Vec3:
        """The point in the world that lies on screen where the muzzle does."""
        tip = self._transform.point(LOOKS[self.gun.weapon].length, 0.0, 0.0)
        scale = VIEWMODEL_ZOOM * tan(radians(camera.fov_y / 2.0)) * _MUZZLE_DEPTH / tip.x
        return camera.transform.point(_MUZZLE_DEPTH, tip.y * scale, tip.z * scale)
