"""Showing players and creatures: their colours, their shields and the flags that they carry."""

from math import sin
from typing import Final

from overtick.geom.vec import UP, ZERO
from overtick.sim.world import World
from overtick_client.view import palette
from overtick_client.view.actor import Actor
from overtick_client.view.animation import Renderable
from overtick_client.view.creatures import COLOURS, draw_creature
from overtick_client.view.easing import blink, smoothstep
from overtick_client.view.options import ViewOptions
from overtick_client.view.palette import dimmed, from_srgb
from overtick_client.view.rig import draw_player
from overtick_client.view.scene import Colour, Tint
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import BUBBLE, FLARE, HALO
from overtick_client.view.weapons import LOOKS

_CORPSE_S: Final = 1.6
_CREATURE_CORPSE_S: Final = 0.3
_BURN_UP_S: Final = 0.3
_WINCE_S: Final = 0.1


def colour_of(world: World, actor: int, viewer: int, options: ViewOptions) -> Colour:
    """Teams have their true colours, as their bases do. Otherwise it is friend or foe."""
    creature = world.creatures.get(actor)
    if creature is not None:
        return COLOURS[creature.species]
    if world.traits.teams:
        return options.shade_of(world.team_of(actor))
    friend = actor == viewer or world.are_allies(viewer, actor)
    return from_srgb(options.team_colour if friend else options.enemy_colour)


def corpse_time_s(world: World, actor: int) -> float:
    return _CREATURE_CORPSE_S if actor in world.creatures else _CORPSE_S


def draw_character(
    builder: SceneBuilder, world: World, actor: Actor, anim: Renderable, colour: Colour
) -> None:
    creature = world.creatures.get(actor.entity)
    corpse_left_s = corpse_time_s(world, actor.entity) - anim.since_death_s
    anim.muzzle = actor.aim().point(30.0, -4.0, -6.0)  # Near enough while it is out of the picture.
    if corpse_left_s <= 0.0:
        return
    layer = builder.layer(actor.position, 48.0)
    if layer is None:
        return
    hurt = 0.4 * smoothstep(1.0 - anim.since_hurt_s / _WINCE_S)
    flash = max(hurt, smoothstep(1.0 - corpse_left_s / _BURN_UP_S))
    if actor.protected:
        flash = max(flash, 0.7 * blink(builder.time_s))
    tint = Tint(colour, 1.0 if actor.alive else 0.1, flash)
    if creature is None:
        draw_player(layer, actor, anim, tint, builder.time_s)
        _draw_muzzle_flash(builder, anim)
    else:
        draw_creature(layer, creature.species, actor, anim, tint, builder.time_s)
    builder.shadow(actor.position, 26.0)
    if actor.alive:
        _draw_power_ups(builder, actor)


def _draw_muzzle_flash(builder: SceneBuilder, anim: Renderable) -> None:
    radius = anim.gun.flash_radius()
    if radius > 0.0:
        colour = dimmed(LOOKS[anim.gun.weapon].colour, 1.5)
        builder.immediate.add(FLARE, anim.muzzle, ZERO, colour, 1.8 * radius)


def _draw_power_ups(builder: SceneBuilder, actor: Actor) -> None:
    if actor.shielded:
        radius = 39.0 + 1.5 * sin(7.0 * builder.time_s)
        builder.immediate.add(BUBBLE, actor.position.raised(3.0), ZERO, dimmed(palette.SHIELD, 0.7), radius)
    if actor.overdriven:
        builder.light(actor.position, 190.0, dimmed(palette.OVERDRIVE, 2.0))
        for index in range(3):
            risen = (1.1 * builder.time_s + index / 3.0) % 1.0
            centre = actor.position.raised(-23.0 + 50.0 * risen)
            builder.immediate.add(HALO, centre, UP, dimmed(palette.OVERDRIVE, 1.5 * (1.0 - risen)), 25.0)
