"""Edge conditions during play: whether a door, lift or launcher is ready, and which switch to press."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.firing import can_fire
from overtick.sim.map_logic.entity import FOREVER
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ROCKET, usable
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.graph import EdgeCondition, Goal, NavEdge, NavGraph
from overtick_server.bots.navigation.kinds import ALWAYS, DASH, HAS_LAUNCHER, RIDE, ROCKET_JUMP
from overtick_server.bots.navigation.mover_timing import can_board, can_cross
from overtick_server.bots.path_following.astar import CLOSED, REMOVED

_AT_STOP: Final = 16.0
_WAIT_PENALTY: Final = 150
_SWITCH_PENALTY: Final = 600
_PRESS_TICKS: Final = 12 * TICK_RATE  # How long the bot assumes that a pressed switch is still working.
_COUNTED_PRESS_TICKS: Final = 300 * TICK_RATE


class ConditionChecker(BotPart):
    def __init__(self, bot: Bot, navigation: NavGraph) -> None:
        super().__init__(bot)
        self._navigation: Final = navigation
        self._pressed: Final[dict[int, int]] = {}

    def is_open(self, index: int) -> bool:
        if index == ALWAYS:
            return True
        if index == HAS_LAUNCHER:
            return usable(self.world.inventories[self.actor], ROCKET)
        condition = self._navigation.conditions[index]
        mover = self.world.space.movers_by_entity[condition.mover]
        is_at_stop = condition.offset is not None and mover.offset.distance(condition.offset) < _AT_STOP
        return not mover.present or is_at_stop

    def is_time(self, edge: NavEdge) -> bool:
        """Whether to start an edge now: the launcher is ready, crushers will miss, a platform will stay."""
        world, tick, start = self.world, self.world.tick, self.body.position
        if edge.kind == ROCKET_JUMP:
            return world.inventories[self.actor].weapon == ROCKET and can_fire(world, self.actor, tick)
        if edge.kind == DASH:
            crushers = self.terrain.crushers(start, edge.target)
            return all(can_cross(each, each.state(world), tick, start, edge.target) for each in crushers)
        if edge.condition == ALWAYS or edge.kind == RIDE:
            return True
        condition = self._navigation.conditions[edge.condition]
        platform = self.terrain.path_movers.get(condition.mover)
        if platform is None or condition.offset is None:
            return True
        state = platform.state(world)
        return self.is_open(edge.condition) and can_board(platform, state, tick, condition.offset)

    def penalties(self, excluded: list[int]) -> list[int]:
        """The A* penalty of each condition, for a search that may not use those in `excluded`."""
        penalties = []
        for index, condition in enumerate(self._navigation.conditions):
            if self.is_open(index):
                mover = self.world.space.movers_by_entity.get(condition.mover)
                penalties.append(0 if mover is None or mover.present else REMOVED)
            elif index in excluded or not self._can_bring_about(condition):
                penalties.append(CLOSED)
            else:
                penalties.append(_WAIT_PENALTY + _SWITCH_PENALTY * condition.needed)
        return penalties

    def _can_bring_about(self, condition: EdgeCondition) -> bool:
        """Whether the bot has the key and can reach the switches, and the mover will ever come."""
        state = self.world.logic_states.get(condition.mover)
        if state is None:  # A locked door that has a state has had its key already.
            if condition.key & ~self.world.vitals[self.actor].keys:
                return False
        elif state.until_tick == FOREVER and not (condition.needed or condition.key):
            return condition.mover in self.terrain.path_movers  # A door that stays open never comes back.
        return len([s for s in condition.switches if s in self._navigation.goals]) >= condition.needed

    def switch_for(self, index: int, position: Vec3) -> Goal | None:
        """The nearest switch that must still be pressed to meet a condition."""
        if self.is_open(index):
            return None
        condition, goals = self._navigation.conditions[index], self._navigation.goals
        since = self.world.tick - (_PRESS_TICKS if condition.needed == 1 else _COUNTED_PRESS_TICKS)
        left = [switch for switch in condition.switches if self._pressed.get(switch, since) <= since]
        reachable = [goals[switch] for switch in left if switch in goals]
        if not reachable or len(condition.switches) - len(left) >= condition.needed:
            return None
        return min(reachable, key=lambda goal: goal.position.distance(position))

    def press(self, switch: int) -> None:
        self._pressed[switch] = self.world.tick
