"""Mover physics: a mover carries, pushes or crushes actors, and never leaves one alive inside it."""

from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MINS, Body
from overtick.sim.damage import FATAL, hurt, hurt_periodically
from overtick.sim.kinds import Cause
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.space import NOBODY, Mover, Space
from overtick.sim.units import snapped
from overtick.sim.world import World

_BODY_REACH: Final = 33.0
_SQUEEZE_INTERVAL_TICKS: Final = 16
_DEADLY_DAMAGE: Final = 100
_ESCAPE_DISTANCE_MAX: Final = 256
_ESCAPE_WAYS: Final = [Vec3(1.0, 0.0, 0.0), Vec3(-1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(0.0, -1.0, 0.0)]


def push_movers(world: World, logic: LogicEntity) -> None:
    """Advances the movers by a tick, with the actors that they carry or push. If blocked, nothing moves."""
    state = logic.state(world)
    for part, mover in enumerate(logic.movers):
        mover.offset = logic.offset_at(state, world.tick, part)
    moves: list[tuple[Body, Vec3]] = []
    for body in world.bodies.values():
        pusher = _pusher(logic, body)
        if pusher is None:
            continue
        place = _give_way(world.space, body, pusher.offset - pusher.previous_offset)
        if place is None and _is_inside(pusher, body):
            _squeeze(world, logic, body.entity)
            if not world.vitals[body.entity].alive():
                continue
            place = _escape(world.space, pusher, body) if logic.block_damage >= _DEADLY_DAMAGE else None
            if place is None:
                logic.blocked(world)
                for mover in logic.movers:
                    mover.offset = mover.previous_offset
                return
        if place is not None:
            moves.append((body, place))
    for body, place in moves:
        body.position = place


def _pusher(logic: LogicEntity, body: Body) -> Mover | None:
    """The mover that has run into a body, or else the one that it stands on."""
    floor: Mover | None = None
    for mover in logic.movers:
        if not body.flying and mover.offset != mover.previous_offset:
            if _is_inside(mover, body):
                return mover
            if body.ground == mover.entity:
                floor = mover
    return floor


def _is_inside(mover: Mover, body: Body) -> bool:
    return mover.is_near(body.position, body.position, _BODY_REACH) and mover.solid.overlaps(
        body.position - mover.offset, MINS, body.maxs(), MASK_PLAYER
    )


def _give_way(space: Space, body: Body, push: Vec3) -> Vec3 | None:
    """Where a push takes a body: all the way, up a slope, or along a wall that it is pressed against."""
    if not space.is_solid(body.position + push, body.maxs()):
        return body.position + push
    uphill = snapped(push.raised(push.flat_length()))
    sideways = [Vec3(push.x, 0.0, push.z), Vec3(0.0, push.y, push.z)]
    for step in [uphill, *sideways, push.with_z(0.0), ZERO.with_z(push.z)]:
        if not space.is_solid(body.position + step, body.maxs()):
            return body.position + step
    return None


def _squeeze(world: World, logic: LogicEntity, actor: int) -> None:
    if logic.block_damage >= _DEADLY_DAMAGE:
        hurt(world, actor, min(logic.block_damage, FATAL), Cause.CRUSH)
    elif world.traits.doors_hurt:
        hurt_periodically(world, actor, logic.block_damage, Cause.CRUSH, _SQUEEZE_INTERVAL_TICKS)


def _escape(space: Space, crusher: Mover, body: Body) -> Vec3 | None:
    """The nearest way out sideways for a player who survives, so that the crusher keeps its rhythm."""
    for distance in range(4, _ESCAPE_DISTANCE_MAX, 4):
        for way in _ESCAPE_WAYS:
            place = body.position.along(way, float(distance))
            if space.is_solid(place, body.maxs()):
                continue
            trace = space.trace(body.position, place, MINS, body.maxs(), MASK_PLAYER, NOBODY)
            if trace.fraction == 1.0 or trace.entity == crusher.entity:
                return place
    return None
