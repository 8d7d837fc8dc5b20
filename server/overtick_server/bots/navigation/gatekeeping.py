"""What one bot must do about the gates on its way."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.firing import can_fire
from overtick.sim.map_logic.entity import FOREVER
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick.sim.world import World
from overtick_server.bots.navigation.graph import (
    BLAST,
    BLAST_GATE,
    DASH,
    NO_GATE,
    RIDE,
    Gate,
    Goal,
    Link,
    Navigation,
)
from overtick_server.bots.navigation.rhythm import lingers, spares
from overtick_server.bots.navigation.search import GONE, SHUT
from overtick_server.bots.navigation.terrain import Terrain

_AT_STOP: Final = 16.0
_WAIT_TOLL: Final = 150
_SWITCH_TOLL: Final = 600
_PRESS_TICKS: Final = 12 * TICK_RATE  # For how long a press is trusted to be at work.
_COUNTED_PRESS_TICKS: Final = 300 * TICK_RATE


class Gatekeeper:
    def __init__(self, world: World, navigation: Navigation, terrain: Terrain, actor: int) -> None:
        self._world: Final = world
        self._navigation: Final = navigation
        self._terrain: Final = terrain
        self._actor: Final = actor
        self._pressed: Final[dict[int, int]] = {}

    def is_open(self, index: int) -> bool:
        if index == NO_GATE:
            return True
        if index == BLAST_GATE:
            return usable(self._world.inventories[self._actor], ROCKET)
        gate = self._navigation.gates[index]
        mover = self._world.space.movers_by_entity[gate.mover]
        return not mover.present or (
            gate.offset is not None and mover.offset.distance(gate.offset) < _AT_STOP
        )

    def is_time(self, link: Link) -> bool:
        """Whether to set out now: the launcher is ready, crushers will keep off, a platform will stay."""
        world, start = self._world, self._world.bodies[self._actor].position
        if link.kind == BLAST:
            return world.inventories[self._actor].weapon == ROCKET and can_fire(
                world, self._actor, world.tick
            )
        if link.kind == DASH:
            crushers = self._terrain.crushers(start, link.target)
            return all(
                spares(crusher, crusher.state(world), world.tick, start, link.target) for crusher in crushers
            )
        if link.gate == NO_GATE or link.kind == RIDE:
            return True
        gate = self._navigation.gates[link.gate]
        platform = self._terrain.runners.get(gate.mover)
        if platform is None or gate.offset is None:
            return True
        return self.is_open(link.gate) and lingers(platform, platform.state(world), world.tick, gate.offset)

    def tolls(self, shut: list[int]) -> list[int]:
        """For a search that may not go through the gates in `shut`."""
        keys, goals, tolls = self._world.vitals[self._actor].keys, self._navigation.goals, []
        for index, gate in enumerate(self._navigation.gates):
            if self.is_open(index):
                mover = self._world.space.movers_by_entity.get(gate.mover)
                tolls.append(0 if mover is None or mover.present else GONE)
            elif (
                index in shut
                or self._has_left_for_good(gate)
                or (
                    gate.key & ~keys and gate.mover not in self._world.logic_states
                )  # Or its key is spent on it.
                or len([s for s in gate.switches if s in goals]) < gate.needed
            ):
                tolls.append(SHUT)
            else:
                tolls.append(_WAIT_TOLL + _SWITCH_TOLL * gate.needed)
        return tolls

    def _has_left_for_good(self, gate: Gate) -> bool:
        """A door that stays open never comes back to its rest."""
        state = self._world.logic_states.get(gate.mover)
        stays_out = state is not None and state.until_tick == FOREVER
        return stays_out and not (gate.needed or gate.key or gate.mover in self._terrain.runners)

    def switch_for(self, index: int, position: Vec3) -> Goal | None:
        """The nearest switch that must still be pressed to open a gate."""
        if self.is_open(index):
            return None
        gate, goals = self._navigation.gates[index], self._navigation.goals
        since = self._world.tick - (_PRESS_TICKS if gate.needed == 1 else _COUNTED_PRESS_TICKS)
        left = [switch for switch in gate.switches if self._pressed.get(switch, since) <= since]
        nearest: Goal | None = None
        for switch in left if len(gate.switches) - len(left) < gate.needed else []:
            goal = goals.get(switch)
            if goal and (
                nearest is None or goal.position.distance(position) < nearest.position.distance(position)
            ):
                nearest = goal
        return nearest

    def press(self, switch: int) -> None:
        self._pressed[switch] = self._world.tick
