"""Draws rockets, grenades and pulses in flight, with their trails."""

from typing import Final

from overtick.geom.vec import ZERO, Vec3
from overtick.sim.replicated import Projectile
from overtick.sim.weapons import MORTAR, ROCKET
from overtick_client.view import palette
from overtick_client.view.easing import smoothstep
from overtick_client.view.effects import Effects
from overtick_client.view.palette import dimmed
from overtick_client.view.scene import Colour, Tint
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import FLARE, GLOW, TRACER
from overtick_client.view.transform import facing
from overtick_client.view.weapons import LOOKS

_PUFF_SPACING: Final = 26.0
_PUFFS_PER_FRAME_MAX: Final = 6
_CONVERGE_S: Final = 0.25
_CLEAR_OF_EYE: Final = 36.0  # Nearer than this, a projectile or its smoke would fill the screen.


class ProjectileView:
    """Draws one projectile. Its true path starts at the eye, so it is eased onto that from the muzzle."""

    def __init__(self, start: Vec3, muzzle_offset: Vec3) -> None:
        self._muzzle_offset: Final = muzzle_offset
        self._last_puff = start + muzzle_offset
        self._age_s = 0.0

    def draw(
        self,
        builder: SceneBuilder,
        effects: Effects,
        path: Projectile,
        true_position: Vec3,
        colour: Colour,
        frame_s: float,
    ) -> None:
        self._age_s += frame_s
        position = true_position.along(self._muzzle_offset, smoothstep(1.0 - self._age_s / _CONVERGE_S))
        if position.distance(builder.scene.camera.eye) < _CLEAR_OF_EYE and path.velocity != ZERO:
            self._last_puff = position
        elif path.weapon == ROCKET:
            self._trail(effects, position, dimmed(palette.FLAME, 1.5), 4.0)
            _draw_rocket(builder, position, path.velocity, self._age_s)
        elif path.weapon == MORTAR:
            self._trail(effects, position, dimmed(colour, 0.5), 2.2)
            _draw_grenade(builder, position, path.velocity, colour, self._age_s)
        else:
            _draw_pulse(builder, position, path.velocity * min(self._age_s, 0.03), colour)

    def _trail(self, effects: Effects, position: Vec3, colour: Colour, radius: float) -> None:
        """Puffs are spaced by distance, so the trail is the same at every frame rate."""
        line = position - self._last_puff
        puffs = int(line.length() / _PUFF_SPACING)
        for puff in range(max(0, puffs - _PUFFS_PER_FRAME_MAX), puffs):
            effects.exhaust(self._last_puff.along(line.unit(), _PUFF_SPACING * puff), colour, radius)
        self._last_puff = self._last_puff.along(line.unit(), _PUFF_SPACING * puffs)


def _draw_rocket(builder: SceneBuilder, position: Vec3, velocity: Vec3, age_s: float) -> None:
    builder.light(position, 210.0, (2.6, 1.1, 0.3))
    layer = builder.layer(position, 24.0)
    if layer is not None:
        transform = facing(position, velocity).rolled(500.0 * age_s)
        layer.add("missile", transform, Tint(LOOKS[ROCKET].colour))
        builder.immediate.add(FLARE, transform.point(-11.0, 0.0, 0.0), ZERO, palette.SPARKS, 15.0)
        tail = transform.point(-60.0, 0.0, 0.0)
        builder.immediate.add(TRACER, tail, transform.forward * 90.0, palette.FLAME, 3.5)


def _draw_grenade(
    builder: SceneBuilder, position: Vec3, velocity: Vec3, colour: Colour, age_s: float
) -> None:
    layer = builder.layer(position, 16.0)
    if layer is not None:
        tumble = 0.0 if velocity == ZERO else -600.0 * age_s
        layer.add("grenade", facing(position.raised(3.0), velocity).pitched(tumble), Tint(colour))
        builder.glow(position.raised(3.0), 13.0, dimmed(colour, 0.1 + 0.4 * (age_s * 4.0 % 1.0)))
        builder.shadow(position.raised(3.0), 7.0)


def _draw_pulse(builder: SceneBuilder, position: Vec3, streak: Vec3, colour: Colour) -> None:
    builder.light(position, 110.0, dimmed(colour, 1.6))
    builder.immediate.add(GLOW, position, ZERO, dimmed(colour, 2.0), 10.0, cover=0.5)
    builder.immediate.add(TRACER, position - streak, streak * (1.0 / 0.6), colour, 3.0)
