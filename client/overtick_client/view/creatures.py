"""Procedural animation of the expedition's enemies."""

from math import cos, degrees, sin
from typing import Final

from overtick.geom.vec import UP
from overtick.sim.components import MINS
from overtick.sim.kinds import Species
from overtick_client.view import palette
from overtick_client.view.actor import Actor
from overtick_client.view.animation import Renderable
from overtick_client.view.easing import smoothstep
from overtick_client.view.rig import Limb
from overtick_client.view.scene import Colour, Instances, Tint
from overtick_client.view.transform import Transform

COLOURS: Final[dict[Species, Colour]] = {
    Species.PATROLLER: palette.ORANGE,
    Species.CHASER: palette.PINK,
    Species.TURRET: palette.RED,
}
_CRAB_LEG: Final = Limb("crab_thigh", 12.0, "crab_shin", 19.0)
_SQUASH_S: Final = 0.18


def draw_creature(
    layer: Instances, species: Species, actor: Actor, anim: Renderable, tint: Tint, time_s: float
) -> None:
    floor = Transform(actor.position.raised(MINS.z)).yawed(actor.yaw)
    flat = smoothstep(anim.since_death_s / _SQUASH_S)
    squashed = Transform(floor.origin, floor.forward, floor.left, UP * (1.0 - 0.75 * flat))
    floor = squashed.scaled(1.0 + 0.3 * flat)
    if species is Species.PATROLLER:
        _draw_patroller(layer, floor, anim, tint, time_s)
    elif species is Species.CHASER:
        _draw_chaser(layer, floor, anim, tint, time_s)
    else:
        _draw_turret(layer, floor, actor, anim, tint, time_s)
    anim.muzzle = floor.moved(0.0, 0.0, 29.0).pitched(actor.pitch).point(24.0, 0.0, 0.0)


def _draw_patroller(layer: Instances, floor: Transform, anim: Renderable, tint: Tint, time_s: float) -> None:
    """The patroller trots: diagonal legs move together."""
    cycle, effort = 2.0 * anim.cycle, min(4.0 * anim.pace, 1.0)
    body = floor.moved(0.0, 0.0, 24.0 + sin(3.0 * time_s)).rolled(4.0 * effort * sin(cycle))
    layer.add("patroller", body, tint)
    for front, side in ((1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)):
        swing, rise = front * side * effort * sin(cycle), front * side * effort * cos(cycle)
        foot = floor.point(13.0 * front + 7.0 * swing, 16.0 * side, 6.0 * max(0.0, rise))
        knee = (floor.left * side).along(floor.forward, 0.6 * front) + UP
        _CRAB_LEG.draw(layer, tint, body.point(5.0 * front, 7.0 * side, -3.0), foot, knee)


def _draw_chaser(layer: Instances, floor: Transform, anim: Renderable, tint: Tint, time_s: float) -> None:
    axle = floor.moved(0.0, 0.0, 14.0)
    balance = 4.0 * sin(4.0 * time_s) * (1.0 - anim.pace)
    layer.add("chaser.wheel", axle.pitched(-degrees(2.0 * anim.cycle) - balance), tint)
    layer.add("chaser", axle.pitched(6.0 + balance - 24.0 * anim.pace), tint)


def _draw_turret(
    layer: Instances, floor: Transform, actor: Actor, anim: Renderable, tint: Tint, time_s: float
) -> None:
    recoil = smoothstep(1.0 - anim.gun.since_shot_s / 0.3)
    head = floor.moved(0.0, 0.0, 29.0 + 0.8 * sin(2.5 * time_s)).pitched(actor.pitch + 5.0 * recoil)
    layer.add("turret", floor.yawed(-actor.yaw), tint)
    layer.add("turret.head", head, tint)
    layer.add("turret.guns", head.moved(-6.0 * recoil, 0.0, 0.0), tint)
