"""What a player can get to, with keys, switches and the rocket launcher counted."""

from typing import Final

from overtick.maps.level import Level
from overtick.sim.items import ITEMS, KIND_BY_NAME
from overtick.sim.registry import FIRST_PLACED
from overtick_server.bots.navigation.approaches import Target, approach
from overtick_server.bots.navigation.chart import Chart
from overtick_server.bots.navigation.graph import LAUNCHER, NO_GATE, Gate, Goal

_PLAYS_MAX: Final = 64


class Reach:
    """Tries each way to spend the keys, since a door uses its key up. What any of them gets to counts.

    `reached` and `returning` say of each spot whether a player gets there from a start, and back.
    """

    def __init__(self, level: Level, chart: Chart, starts: list[int], targets: list[Target]) -> None:
        self.goals: Final[dict[int, Goal]] = {}
        self.reached: Final = [False] * len(chart.spots)
        self.returning: Final = [False] * len(chart.spots)
        self._chart: Final = chart
        self._gates: Final = chart.stage.gates
        self._starts: Final = starts
        self._targets: Final = targets
        self._keys: Final = {target.entity: _key_of(level, target.entity) for target in targets}
        plays: list[set[int]] = [set()]  # The gates that each has unlocked.
        for unlocked in plays:
            for more in self._play(unlocked):
                if more not in plays and len(plays) < _PLAYS_MAX:
                    plays.append(more)

    def _play(self, unlocked: set[int]) -> list[set[int]]:
        """Goes as far as it can with no more keys spent, and returns the plays that spend one more."""
        found: set[int] = set()
        opened: list[bool] = []
        reached: list[bool] = []
        while True:
            now_open = [
                index in unlocked or self._opens(gate, found) for index, gate in enumerate(self._gates)
            ]
            if now_open == opened:
                break
            opened = now_open
            reached = self._flood(opened, found)
        met = {link.gate for spot in self._chart.spots if reached[spot.index] for link in spot.links}
        return [
            unlocked | {index}
            for index, gate in enumerate(self._gates)
            if gate.key and index in met and not opened[index]
            if self._held(gate.key, found)
            > len([door for door in unlocked if self._gates[door].key == gate.key])
        ]

    def _opens(self, gate: Gate, found: set[int]) -> bool:
        if gate.key:  # With a key for every lock of a colour, there is nothing to choose.
            return self._held(gate.key, found) >= len(
                [other for other in self._gates if other.key == gate.key]
            )
        return len([switch for switch in gate.switches if switch in found]) >= gate.needed

    def _held(self, key: int, found: set[int]) -> int:
        return len([entity for entity in found if self._keys[entity] == key])

    def _flood(self, opened: list[bool], found: set[int]) -> list[bool]:
        """Adds to `found`, and returns the spots that it got to."""
        chart = self._chart
        ways = [[k.end for k in spot.links if k.gate == NO_GATE or opened[k.gate]] for spot in chart.spots]
        reached, returning = _spread(self._starts, ways), _spread(self._starts, _reversed(ways))
        safe = [there and back for there, back in zip(reached, returning, strict=True)]
        for target in self._targets:
            goal = self.goals.get(target.entity)
            if goal is None or not reached[goal.link.start]:
                goal = approach(chart, target, safe) or approach(chart, target, reached)
            if goal is not None:
                self.goals.setdefault(target.entity, goal)
                found.add(target.entity)
        for index in range(len(ways)):
            self.reached[index] |= reached[index]
            self.returning[index] |= returning[index]
        return reached


def _key_of(level: Level, entity: int) -> int:
    name = level.entities[entity - FIRST_PLACED].kind
    return (
        LAUNCHER if name == "weapon_rocket" else ITEMS[KIND_BY_NAME[name]].key if name in KIND_BY_NAME else 0
    )


def _spread(starts: list[int], ways: list[list[int]]) -> list[bool]:
    reached, pending = [False] * len(ways), list(starts)
    while pending:
        index = pending.pop()
        if not reached[index]:
            reached[index] = True
            pending.extend(ways[index])
    return reached


def _reversed(ways: list[list[int]]) -> list[list[int]]:
    back: list[list[int]] = [[] for _ in ways]
    for start, ends in enumerate(ways):
        for end in ends:
            back[end].append(start)
    return back
