"""Weapon switching and firing, with the hit detection of hitscan shots."""

from collections.abc import Callable
from typing import Final

from overtick.geom.angles import QUARTER_TURN, direction
from overtick.geom.trace import Trace
from overtick.geom.vec import Vec3
from overtick.sim.command import Aim, Command
from overtick.sim.components import MINS, Body, Hitbox, Inventory
from overtick.sim.damage import FATAL, OVERDRIVE_FACTOR, PendingDamage
from overtick.sim.events import Fired
from overtick.sim.kinds import Cause
from overtick.sim.movement import SPEED
from overtick.sim.projectiles import launch, muzzle_velocity
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.units import DT, SUBTICKS_PER_MS, SUBTICKS_PER_TICK
from overtick.sim.weapons import FALLBACKS, SWITCH_MS, WEAPONS, usable
from overtick.sim.world import World

EYE_SLACK: Final = 40.0  # How far a shot may start from where the server has the shooter's eye.
_HITBOX_RADIUS: Final = 128.0  # Covers a hitbox, and the most that it can move in a tick.


class Cone:
    """The volume that the pellets of one shot can reach. Lag compensation rewinds only what is in it."""

    def __init__(self, eye: Vec3, heading: Vec3, spread: float) -> None:
        self._eye: Final = eye
        self._heading: Final = heading
        self._spread: Final = spread

    def may_touch(self, origin: Vec3) -> bool:
        offset = origin - self._eye
        ahead = max(0.0, offset.dot(self._heading))
        radius = _HITBOX_RADIUS + ahead * self._spread
        return offset.dot(offset) - ahead * ahead < radius * radius


# Returns the hitboxes at a time in subticks: the server's lag compensation, or what a client had on screen.
Rewind = Callable[[int, Cone], list[Hitbox]]


def select_weapon(inventory: Inventory, weapon: int, tick: int) -> None:
    if weapon < len(WEAPONS) and weapon != inventory.weapon and usable(inventory, weapon):
        inventory.weapon = weapon
        inventory.ready_at = max(inventory.ready_at, tick * SUBTICKS_PER_TICK + SWITCH_MS * SUBTICKS_PER_MS)


def can_fire(world: World, actor: int, tick: int) -> bool:
    pawn = world.pawn(actor)
    inventory = pawn.inventory
    return (
        inventory.ready_at < (tick + 1) * SUBTICKS_PER_TICK
        and pawn.vitals.alive()
        and pawn.body.speed_percent > 0
        and usable(inventory, inventory.weapon)
        and not world.is_combat_disabled()
    )


def fire(
    world: World, body: Body, command: Command, tick: int, rewind: Rewind, margin: float
) -> list[PendingDamage]:
    """Fires the shot of the command for `tick`, if the weapon was ready then. Returns its hits."""
    if not can_fire(world, body.entity, tick):
        return []
    inventory, vitals = world.inventories[body.entity], world.vitals[body.entity]
    aim = command.aim or Aim(command.yaw, command.pitch, 0, 0, body.eye())
    index = inventory.weapon
    weapon = world.weapons[index]
    # Reloading counts from the subtick, not the tick, so a held trigger keeps the table's exact rate.
    start = tick * SUBTICKS_PER_TICK
    time_subticks = inventory.ready_at if inventory.ready_at >= start else start + aim.subtick
    inventory.ready_at = time_subticks + weapon.reload_ms * SUBTICKS_PER_MS
    if inventory.ammo[index] > 0:
        inventory.ammo[index] -= 1
    if world.traits.firing_ends_protection:
        vitals.protected_until = 0

    eye = _clamped_eye(world, body, aim.eye, world.tick - tick)
    if command.aim is not None:
        pawn = world.pawn(body.entity)
        pawn.view_lag = max(SUBTICKS_PER_TICK, aim.lag + (world.tick - tick) * SUBTICKS_PER_TICK)
        pawn.shot = Aim(aim.yaw, aim.pitch, aim.subtick, pawn.view_lag, eye)
    hits: list[PendingDamage] = []
    if weapon.speed > 0.0:
        velocity = muzzle_velocity(index, direction(aim.yaw, aim.pitch))
        overdriven = world.tick < vitals.overdrive_until
        launch(world, body.entity, index, eye, velocity, overdriven, world.tick - tick)
    else:
        cone = Cone(eye, direction(aim.yaw, aim.pitch), weapon.spread)
        seen = rewind(start - aim.lag, cone) if command.aim else world.space.hitboxes
        targets = [hitbox for hitbox in seen if hitbox.entity != body.entity]
        hits = _hitscan(world, body.entity, eye, aim, tick, targets, margin)
    if not usable(inventory, index):
        for fallback in reversed(FALLBACKS):
            select_weapon(inventory, fallback, tick)
    return hits


def _clamped_eye(world: World, body: Body, claimed: Vec3, ticks_late: int) -> Vec3:
    """Returns the eye position that the shooter claims, clamped near the real one and short of any wall."""
    eye = body.eye()
    distance = eye.distance(claimed)
    if distance == 0.0:
        return eye
    # In an outage the server stops a player who, on their own screen, runs on.
    slack = EYE_SLACK + max(SPEED, body.velocity.length()) * DT * ticks_late
    return world.space.ray(eye, claimed if distance <= slack else eye.lerp(claimed, slack / distance)).end


def _hitscan(
    world: World, shooter: int, eye: Vec3, aim: Aim, tick: int, targets: list[Hitbox], margin: float
) -> list[PendingDamage]:
    weapon = world.inventories[shooter].weapon
    factor = OVERDRIVE_FACTOR if world.tick < world.vitals[shooter].overdrive_until else 1
    damage = FATAL if world.rules.instagib else world.weapons[weapon].damage * factor
    by_victim: dict[int, PendingDamage] = {}
    for pellet, heading in enumerate(pellet_directions(weapon, aim.yaw, aim.pitch, shooter, tick)):
        trace = _cast(world, eye, eye.along(heading, WEAPONS[weapon].reach), targets, margin)
        victim = trace.entity if trace.entity <= ACTOR_MAX else 0
        if pellet == 0:
            world.events.append(Fired(shooter, weapon, trace.end, victim))
        if trace.entity > ACTOR_MAX:
            world.struck.append((trace.entity, shooter))
        elif victim in by_victim:
            by_victim[victim].damage += damage
        elif victim:
            by_victim[victim] = PendingDamage(victim, shooter, damage, Cause(weapon), eye, heading, tick)
    return list(by_victim.values())


def _cast(world: World, start: Vec3, end: Vec3, targets: list[Hitbox], margin: float) -> Trace:
    wall = world.space.ray(start, end)
    nearest = _first_hitbox(start, wall, targets, 0.0)
    return _first_hitbox(start, wall, targets, margin) if nearest is wall and margin > 0.0 else nearest


def _first_hitbox(start: Vec3, wall: Trace, targets: list[Hitbox], margin: float) -> Trace:
    nearest, line = wall, wall.end - start
    best = 1.0
    for hitbox in targets:
        at, maxs = hitbox.position, hitbox.maxs()
        near_x, far_x = _slab(at.x - start.x, MINS.x - margin, maxs.x + margin, line.x)
        near_y, far_y = _slab(at.y - start.y, MINS.y - margin, maxs.y + margin, line.y)
        near_z, far_z = _slab(at.z - start.z, MINS.z - margin, maxs.z + margin, line.z)
        enters = max(max(near_x, near_y), max(near_z, 0.0))
        if enters < best and enters <= min(min(far_x, far_y), far_z):
            best = enters
            nearest = Trace(start.along(line, enters))
            nearest.entity = hitbox.entity
    return nearest


def _slab(centre: float, low: float, high: float, length: float) -> tuple[float, float]:
    """Slab test: the fractions at which a line from 0 enters and leaves `centre + low` to `centre + high`."""
    if length == 0.0:
        return (0.0, 1.0) if centre + low <= 0.0 <= centre + high else (1.0, 0.0)
    first, second = (centre + low) / length, (centre + high) / length
    return (first, second) if first < second else (second, first)


def pellet_directions(weapon: int, yaw: int, pitch: int, shooter: int, tick: int) -> list[Vec3]:
    """The spread is seeded by the shooter and the tick, so both ends compute the same pattern."""
    kind, forward = WEAPONS[weapon], direction(yaw, pitch)
    if kind.spread == 0.0:
        return [forward]
    right = direction(yaw - QUARTER_TURN, 0)
    up = right.cross(forward)
    # A volley keeps one pellet in the middle, so that good aim always counts.
    headings = [forward] if kind.pellets > 1 else []
    seed = (tick & 0xFFFFF) * 256 + shooter
    while len(headings) < kind.pellets:
        seed = _scramble(seed)
        across, above = (seed & 0x7FFF) / 16384.0 - 1.0, (seed >> 15) / 16384.0 - 1.0
        if across * across + above * above <= 1.0:
            headings.append(forward.along(right, across * kind.spread).along(up, above * kind.spread).unit())
    return headings


def _scramble(seed: int) -> int:
    """An integer hash, from 30 bits to 30 bits."""
    seed = (seed * 0x2C1B3C6D + 0x1B873593) & 0x3FFFFFFF
    seed = ((seed ^ seed >> 15) * 0x297A2D39) & 0x3FFFFFFF
    return seed ^ seed >> 14
