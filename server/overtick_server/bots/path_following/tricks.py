"""Tricks of the best arena bots: strafe-jumping along a straight, and rocket-jumping to cut a route short."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.command import JUMP
from overtick.sim.components import AIR, Body
from overtick.sim.movement import GRAVITY, JUMP_SPEED, SPEED
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.weapons import ROCKET, usable
from overtick.sim.world import World
from overtick_server.bots.bot import Bot
from overtick_server.bots.navigation.graph import NavEdge
from overtick_server.bots.navigation.kinds import ALWAYS, HAS_LAUNCHER, ROCKET_JUMP
from overtick_server.bots.navigation.move_simulator import MoveSimulator
from overtick_server.bots.navigation.steering import GOING, Controls, Steering
from overtick_server.bots.navigation.terrain import ARRIVED, Terrain

_HOP_S: Final = 2.0 * JUMP_SPEED / GRAVITY
_HOP_GAIN: Final = 60.0  # The most that strafing adds to the average speed of one hop.
_BRAKING_ROOM: Final = 8.0
_PROBE_TICKS: Final = 12
_RISE_MIN: Final = 64.0
_RISE_MAX: Final = 250.0
_REACH: Final = 420.0
_SAVING_MIN: Final = 200  # In units of route.
_HEALTH_MIN: Final = 80  # A rocket jump costs up to 50.
_TRIED_MAX: Final = 512


class HopSteering(Steering):
    """A walk that is a chain of strafe-jumps, for as long as level ground for another lies ahead."""

    def __init__(self, edge: NavEdge, terrain: Terrain) -> None:
        super().__init__(edge, terrain)
        self._is_hopping = False
        self._probe_in = 0

    def steer(self, body: Body, controls: Controls) -> int:
        status = super().steer(body, controls)
        if status == GOING and body.ground != AIR:
            self._probe_in -= 1
            is_due = self._is_hopping or self._probe_in < 0
            self._is_hopping = is_due and self._has_room(body)
            controls.buttons |= JUMP if self._is_hopping else 0
        return status

    def fly(self, body: Body, controls: Controls) -> None:
        if self._is_hopping:
            controls.strafe(body, self.edge.target)
        else:
            super().fly(body, controls)

    def _has_room(self, body: Body) -> bool:
        line, speed = (self.edge.target - body.position).with_z(0.0), body.velocity.flat_length()
        length = (speed + _HOP_GAIN) * _HOP_S
        is_lined_up = speed > SPEED - 30.0 and body.velocity.dot(line.unit()) > speed * 0.96
        if not is_lined_up or line.length() < length + _BRAKING_ROOM:
            return False
        self._probe_in = _PROBE_TICKS
        landing, top = body.position.along(line.unit(), length), body.position.raised(46.0)
        if self.terrain.sweep(top, landing.with_z(top.z)).fraction < 1.0:
            return False
        walk = self.terrain.walk(body.position, landing, careful=True)
        return (
            walk.outcome == ARRIVED and not walk.penalty and abs(walk.end.z - body.position.z) < STEP_HEIGHT
        )


class RocketJumps:
    """Tries rocket jumps with the real movement code, in a world of its own, and remembers how they went."""

    def __init__(self, world: World, terrain: Terrain) -> None:
        self._simulator: Final = MoveSimulator(World(world.level, world.rules, world.traits), None, terrain)
        self._works: Final[dict[tuple[Vec3, Vec3], bool]] = {}

    def works(self, start: Vec3, target: Vec3) -> bool:
        key = start, target
        if key not in self._works:
            if len(self._works) >= _TRIED_MAX:
                self._works.clear()
            move = self._simulator.attempt(start, ROCKET_JUMP, target, None)
            self._works[key] = move is not None and move.portal is None
        return self._works[key]


def cut_by_rocket_jump(bot: Bot, jumps: RocketJumps, start: Vec3, route: list[NavEdge]) -> None:
    """Puts one rocket jump in place of the next edges of a route, which is in reverse order, if that pays."""
    pawn = bot.world.pawn(bot.actor)
    if pawn.vitals.health + pawn.vitals.armor // 2 < _HEALTH_MIN or not usable(pawn.inventory, ROCKET):
        return
    cost, best = 0, -1
    for index in range(len(route) - 1, 0, -1):
        cost += route[index].cost
        line = route[index].target - start
        is_in_reach = _RISE_MIN < line.z < _RISE_MAX and line.flat_length() < _REACH
        if is_in_reach and cost > line.length() + _SAVING_MIN and route[index].condition == ALWAYS:
            best = index
    if best >= 0 and jumps.works(start, route[best].target):
        last = route[best]
        route[best:] = [
            NavEdge(ROCKET_JUMP, route[-1].start, last.end, last.target, int(_REACH), HAS_LAUNCHER)
        ]
