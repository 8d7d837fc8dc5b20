"""Volumes that act on the player inside: teleporters, jump pads and hazards."""

from math import sqrt
from typing import Final

from overtick.geom.angles import direction
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.solid import Solid
from overtick.geom.vec import UP, Vec3
from overtick.maps.entities import HURT_PIERCES, HURT_STARTS_OFF, PIT_DAMAGE, PUSH_ONCE
from overtick.maps.level import Entity
from overtick.sim.components import AIR, MAXS, MINS, Body
from overtick.sim.damage import FATAL, hurt, hurt_periodically
from overtick.sim.events import Launched, Teleported
from overtick.sim.kinds import Cause
from overtick.sim.map_logic.entity import FOREVER, LogicEntity, solid_of
from overtick.sim.map_logic.triggers import is_aimed
from overtick.sim.movement import GRAVITY
from overtick.sim.replicated import LogicState
from overtick.sim.units import snapped, ticks
from overtick.sim.world import World

_LIVE_TICKS: Final = 26  # A fifth of a second.
_SKID_TICKS: Final = 20
_PUSH_SPEED_MAX: Final = 2000.0  # On each axis, as in Quake, whose maps count on it.
_ARC_HEIGHT_MIN: Final = 16.0
_JOLT_SPEED: Final = 100.0


class TeleportExit:
    def __init__(self, position: Vec3, yaw: int, speed: float) -> None:
        self.position: Final = position
        self.yaw: Final = yaw
        self.velocity: Final = snapped(direction(yaw, 0) * speed)


def exits_at(targets: list[Entity], level: Solid) -> list[TeleportExit]:
    """Returns an exit for each of a teleporter's targets that is a point, and has room for a player."""
    arrivals: list[TeleportExit] = []
    for target in targets:
        if target.solid is None:
            # Quake marks the feet, and Quake 3 the origin.
            height, speed = (1.0, 400.0) if target.kind == "target_position" else (27.0, 300.0)
            free = level.nudge(snapped(target.origin.raised(height)), MINS, MAXS, MASK_PLAYER)
            if free is not None:
                arrivals.append(TeleportExit(free, target.yaw, speed))
    return arrivals


class Teleporter(LogicEntity):
    """Works before `until_tick`: always, unless it has a name and waits to be fired."""

    def __init__(self, entity: Entity, arrivals: list[TeleportExit]) -> None:
        super().__init__([entity])
        self.sensor = solid_of(entity)
        self.initial = LogicState(until_tick=0 if entity.text("targetname") else FOREVER)
        self.arrivals: Final = arrivals

    def activate(self, world: World, actor: int) -> None:
        self.update(world, until_tick=world.tick + _LIVE_TICKS)

    def touch(self, world: World, body: Body) -> None:
        if not self.arrivals or world.tick >= self.state(world).until_tick:
            return
        # The tick is random enough for players, and a client knows it in advance.
        arrival = self.arrivals[world.tick % len(self.arrivals)]
        if world.space.is_solid(arrival.position, MAXS):
            return
        world.events.append(Teleported(body.entity, body.position, arrival.position))
        body.teleport(arrival.position, arrival.yaw, arrival.velocity)
        body.skid_ticks = _SKID_TICKS
        for other in world.bodies.values():
            if other is not body and other.touches(body.position + MINS, body.position + body.maxs()):
                hurt(world, other.entity, FATAL, Cause.TELEFRAG, body.entity)


class JumpPad(LogicEntity):
    def __init__(self, entity: Entity, targets: list[Entity]) -> None:
        super().__init__([entity])
        self.sensor = solid_of(entity)
        velocity = _arc(targets[0].origin - entity.origin) if targets else _straight_push(entity)
        self.velocity: Final = snapped(velocity)
        self._once: Final = bool(entity.flags & PUSH_ONCE)

    def touch(self, world: World, body: Body) -> None:
        if body.velocity.distance(self.velocity) > _JOLT_SPEED:
            world.events.append(Launched(body.entity))
        body.velocity, body.ground = self.velocity, AIR
        if self._once:
            self.remove(world)


class Hazard(LogicEntity):
    """Spikes, or a volume that hurts. It is on while its `count` is 0."""

    def __init__(self, entity: Entity) -> None:
        super().__init__([entity])
        self.sensor = solid_of(entity)
        spikes = entity.kind == "trigger_spikes"
        self.damage: Final = FATAL if spikes else round(entity.number("dmg"))
        is_pit = self.damage >= PIT_DAMAGE
        self.cause: Final = Cause.SPIKES if spikes else Cause.FALL if is_pit else Cause.HURT
        self.initial = LogicState(count=1 if entity.flags & HURT_STARTS_OFF else 0)
        self._interval_ticks: Final = max(1, ticks(entity.number("wait")))
        self._pierces: Final = bool(entity.flags & HURT_PIERCES)

    def activate(self, world: World, actor: int) -> None:
        self.update(world, count=1 - self.state(world).count)

    def touch(self, world: World, body: Body) -> None:
        if self.damage <= 0 or self.state(world).count:
            return
        if self._pierces:
            vitals = world.vitals[body.entity]
            vitals.shield_until = vitals.protected_until = 0
        if self.cause is Cause.HURT:
            hurt_periodically(world, body.entity, self.damage, self.cause, self._interval_ticks)
        else:
            hurt(world, body.entity, FATAL, self.cause)


def _arc(summit: Vec3) -> Vec3:
    """Returns the velocity of a flight that peaks at `summit`, which is relative to the start."""
    seconds = sqrt(2.0 * max(summit.z, _ARC_HEIGHT_MIN) / GRAVITY)
    return Vec3(summit.x / seconds, summit.y / seconds, GRAVITY * seconds)


def _straight_push(entity: Entity) -> Vec3:
    push = (entity.direction() if is_aimed(entity) else UP) * (entity.number("speed") * 10.0)
    x, y, z = [max(-_PUSH_SPEED_MAX, min(part, _PUSH_SPEED_MAX)) for part in push.xyz()]
    return Vec3(x, y, z)
