"""Weapon effects: muzzle flashes, tracers, beams, impacts and explosions."""

from typing import Final

from overtick.geom.angles import angles_of
from overtick.geom.contents import MASK_SHOT, SKY
from overtick.geom.trace import Trace
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.events import Exploded, Fired
from overtick.sim.firing import pellet_directions
from overtick.sim.weapons import ARC, LANCE, MAUL, PULSE, SCATTER, WEAPONS
from overtick.sim.world import World
from overtick_client.view import palette
from overtick_client.view.effects import Effects
from overtick_client.view.palette import dimmed
from overtick_client.view.scene import Colour
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import BEAM, FLARE
from overtick_client.view.weapons import LOOKS

_BOLT_SEGMENT: Final = 40.0
_DECAL_RADII: Final = {MAUL: 7.0, LANCE: 11.0, ARC: 5.0}


def show_shot(
    effects: Effects, world: World, shot: Fired, eye: Vec3, muzzle: Vec3, colour: Colour, subject: int
) -> None:
    """A lance's trail takes the shooter's `colour`. A hit on `subject` has no sparks: they would blind."""
    weapon, look = WEAPONS[shot.weapon], LOOKS[shot.weapon]
    if look.flash > 0.0:
        effects.flash(muzzle, 110.0 + 10.0 * look.flash, dimmed(look.colour, 1.4), 0.09)
    if weapon.speed > 0.0:
        return
    if shot.weapon == LANCE:
        effects.rail(muzzle, shot.end, colour)
    elif shot.weapon == SCATTER:
        _show_pellets(effects, world, shot, eye, muzzle)
    elif shot.weapon != MAUL and shot.weapon != ARC:
        effects.tracer(muzzle, shot.end, look.colour)
    if shot.victim and shot.victim != subject:
        effects.wound(shot.end, look.colour)
    elif not shot.victim:
        heading = (shot.end - eye).unit()
        wall = world.space.ray(shot.end.along(heading, -4.0), shot.end.along(heading, 4.0))
        _show_impact(effects, wall, shot.weapon, 2.5 if shot.weapon == LANCE else 1.0)


def _show_pellets(effects: Effects, world: World, shot: Fired, eye: Vec3, muzzle: Vec3) -> None:
    yaw, pitch = angles_of(shot.end - eye)
    reach = eye.distance(shot.end) if shot.victim else WEAPONS[SCATTER].reach
    for heading in pellet_directions(SCATTER, yaw, pitch, shot.actor, world.tick)[1:]:
        wall = world.space.ray(eye, eye.along(heading, reach))
        effects.tracer(muzzle, wall.end, dimmed(LOOKS[SCATTER].colour, 0.5))
        _show_impact(effects, wall, SCATTER, 0.6)


def _show_impact(effects: Effects, wall: Trace, weapon: int, size: float) -> None:
    if wall.fraction < 1.0 and not wall.contents & SKY:
        effects.impact(wall.end, wall.normal, LOOKS[weapon].colour, size)
        if not wall.entity:  # A mover would leave its decals hanging in the air.
            effects.decal(wall.end, wall.normal, LOOKS[weapon].colour, _DECAL_RADII.get(weapon, 3.5))


def show_blast(effects: Effects, world: World, blast: Exploded, colour: Colour) -> None:
    splash = WEAPONS[blast.weapon].splash
    if blast.weapon == PULSE:
        effects.pop(blast.position.along(blast.normal, 3.0), colour, 14.0)
    else:
        effects.explosion(blast.position, blast.normal, splash)
    # A grenade goes off by its fuse, lying on the floor.
    into = Vec3(0.0, 0.0, -1.0) if blast.normal == ZERO else -blast.normal
    wall = world.space.ray(blast.position.along(into, -1.0), blast.position.along(into, 8.0))
    if wall.fraction < 1.0 and not wall.entity and not wall.contents & SKY:
        radius = _fitted(world, wall, 6.0 + 0.25 * splash)
        effects.decal(wall.end, wall.normal, colour if blast.weapon == PULSE else palette.FLAME, radius)


def _fitted(world: World, wall: Trace, radius: float) -> float:
    """Shrinks a decal until it no longer hangs over the edge of its wall."""
    side = wall.normal.cross(Vec3(0.0, 0.0, 1.0) if abs(wall.normal.z) < 0.9 else Vec3(1.0, 0.0, 0.0)).unit()
    beneath = wall.end.along(wall.normal, -1.0)
    for way in (side, -side, side.cross(wall.normal), wall.normal.cross(side)):
        while radius > 6.0 and not world.level.world.contents(beneath.along(way, 0.6 * radius), MASK_SHOT):
            radius *= 0.7
    return radius


def draw_arc(builder: SceneBuilder, effects: Effects, muzzle: Vec3, end: Vec3) -> None:
    """A straight core, which shows the aim, and a bolt that crackles around it."""
    colour, line = LOOKS[ARC].colour, end - muzzle
    segments = 6 + int(line.length() / _BOLT_SEGMENT)
    builder.immediate.add(BEAM, muzzle, line, dimmed(colour, 0.8), 0.9, cover=0.4)
    last = muzzle
    for segment in range(1, segments + 1):
        along = segment / segments
        jitter = effects.scatter(0.09 * line.length() * along * along * (1.0 - along))
        point = muzzle.along(line, along * along) + jitter
        builder.immediate.add(BEAM, last, point - last, colour, 0.3 + 1.4 * along)
        last = point
    builder.immediate.add(FLARE, end, ZERO, colour, 14.0)
    builder.light(end.along(line.unit(), -16.0), 130.0, dimmed(colour, 1.5))
