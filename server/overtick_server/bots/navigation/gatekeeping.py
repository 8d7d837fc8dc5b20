"""What one bot must do about the gates on its way."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.navigation.graph import NO_GATE, Goal, Navigation
from overtick_server.bots.navigation.search import SHUT

_AT_STOP: Final = 16.0
_WAIT_TOLL: Final = 150
_SWITCH_TOLL: Final = 600
_PRESS_TICKS: Final = 12 * TICK_RATE  # For how long a press is trusted to be at work.
_COUNTED_PRESS_TICKS: Final = 300 * TICK_RATE


class Gatekeeper:
    def __init__(self, world: World, navigation: Navigation, actor: int) -> None:
        self._world: Final = world
        self._navigation: Final = navigation
        self._actor: Final = actor
        self._pressed: Final[dict[int, int]] = {}

    def is_open(self, index: int) -> bool:
        if index == NO_GATE:
            return True
        gate = self._navigation.gates[index]
        mover = self._world.space.movers_by_entity[gate.mover]
        return not mover.present or (
            gate.offset is not None and mover.offset.distance(gate.offset) < _AT_STOP
        )

    def tolls(self, shut: list[int]) -> list[int]:
        """For a search that may not go through the gates in `shut`."""
        keys, goals, tolls = self._world.vitals[self._actor].keys, self._navigation.goals, []
        for index, gate in enumerate(self._navigation.gates):
            if self.is_open(index):
                tolls.append(0)
            elif (
                index in shut
                or gate.key & ~keys
                or len([s for s in gate.switches if s in goals]) < gate.needed
            ):
                tolls.append(SHUT)
            else:
                tolls.append(_WAIT_TOLL + _SWITCH_TOLL * gate.needed)
        return tolls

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
