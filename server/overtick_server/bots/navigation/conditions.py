"""What one bot must do about the gates on its way."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.firing import can_fire
from overtick.sim.map_logic.entity import FOREVER
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick.sim.world import World
from overtick_server.bots.navigation.astar import CLOSED, REMOVED
from overtick_server.bots.navigation.graph import (
    ALWAYS,
    DASH,
    HAS_LAUNCHER,
    RIDE,
    ROCKET_JUMP,
    EdgeCondition,
    Goal,
    NavEdge,
    NavGraph,
)
from overtick_server.bots.navigation.mover_timing import can_board, can_cross
from overtick_server.bots.navigation.terrain import Terrain

_AT_STOP: Final = 16.0
_WAIT_PENALTY: Final = 150
_SWITCH_PENALTY: Final = 600
_PRESS_TICKS: Final = 12 * TICK_RATE  # For how long a press is trusted to be at work.
_COUNTED_PRESS_TICKS: Final = 300 * TICK_RATE


class ConditionChecker:
    def __init__(self, world: World, navigation: NavGraph, terrain: Terrain, actor: int) -> None:
        self._world: Final = world
        self._navigation: Final = navigation
        self._terrain: Final = terrain
        self._actor: Final = actor
        self._pressed: Final[dict[int, int]] = {}

    def is_open(self, index: int) -> bool:
        if index == ALWAYS:
            return True
        if index == HAS_LAUNCHER:
            return usable(self._world.inventories[self._actor], ROCKET)
        condition = self._navigation.conditions[index]
        mover = self._world.space.movers_by_entity[condition.mover]
        return not mover.present or (
            condition.offset is not None and mover.offset.distance(condition.offset) < _AT_STOP
        )

    def is_time(self, edge: NavEdge) -> bool:
        """Whether to set out now: the launcher is ready, crushers will keep off, a platform will stay."""
        world, start = self._world, self._world.bodies[self._actor].position
        if edge.kind == ROCKET_JUMP:
            return world.inventories[self._actor].weapon == ROCKET and can_fire(
                world, self._actor, world.tick
            )
        if edge.kind == DASH:
            crushers = self._terrain.crushers(start, edge.target)
            return all(
                can_cross(crusher, crusher.state(world), world.tick, start, edge.target)
                for crusher in crushers
            )
        if edge.condition == ALWAYS or edge.kind == RIDE:
            return True
        condition = self._navigation.conditions[edge.condition]
        platform = self._terrain.runners.get(condition.mover)
        if platform is None or condition.offset is None:
            return True
        return self.is_open(edge.condition) and can_board(
            platform, platform.state(world), world.tick, condition.offset
        )

    def penalties(self, excluded: list[int]) -> list[int]:
        """For a search that may not go through the gates in `excluded`."""
        keys, goals, penalties = self._world.vitals[self._actor].keys, self._navigation.goals, []
        for index, condition in enumerate(self._navigation.conditions):
            if self.is_open(index):
                mover = self._world.space.movers_by_entity.get(condition.mover)
                penalties.append(0 if mover is None or mover.present else REMOVED)
            elif (
                index in excluded
                or self._has_left_for_good(condition)
                or (
                    condition.key & ~keys and condition.mover not in self._world.logic_states
                )  # Or its key is spent on it.
                or len([s for s in condition.switches if s in goals]) < condition.needed
            ):
                penalties.append(CLOSED)
            else:
                penalties.append(_WAIT_PENALTY + _SWITCH_PENALTY * condition.needed)
        return penalties

    def _has_left_for_good(self, condition: EdgeCondition) -> bool:
        """A door that stays open never comes back to its rest."""
        state = self._world.logic_states.get(condition.mover)
        stays_out = state is not None and state.until_tick == FOREVER
        return stays_out and not (
            condition.needed or condition.key or condition.mover in self._terrain.runners
        )

    def switch_for(self, index: int, position: Vec3) -> Goal | None:
        """The nearest switch that must still be pressed to open a gate."""
        if self.is_open(index):
            return None
        condition, goals = self._navigation.conditions[index], self._navigation.goals
        since = self._world.tick - (_PRESS_TICKS if condition.needed == 1 else _COUNTED_PRESS_TICKS)
        left = [switch for switch in condition.switches if self._pressed.get(switch, since) <= since]
        nearest: Goal | None = None
        for switch in left if len(condition.switches) - len(left) < condition.needed else []:
            goal = goals.get(switch)
            if goal and (
                nearest is None or goal.position.distance(position) < nearest.position.distance(position)
            ):
                nearest = goal
        return nearest

    def press(self, switch: int) -> None:
        self._pressed[switch] = self._world.tick
