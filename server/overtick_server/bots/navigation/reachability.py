"""Reachability analysis: which nodes and goals a player can get to, given keys, switches and the launcher."""

from typing import Final

from overtick.maps.level import Level
from overtick.sim.items import ITEMS, KIND_BY_NAME
from overtick.sim.registry import FIRST_PLACED
from overtick_server.bots.navigation.goals import GoalVolume, find_goal
from overtick_server.bots.navigation.graph import EdgeCondition, Goal
from overtick_server.bots.navigation.kinds import ALWAYS, LAUNCHER_KEY
from overtick_server.bots.navigation.samples import NavSamples

_KEY_CHOICES_MAX: Final = 64


class Reachability:
    """Tries each order of spending the keys, since a door uses its key up, and takes the union.

    `reached` says of each node whether a player can get there from a start, and `returning` whether a player
    can get from there to a start.
    """

    def __init__(self, level: Level, samples: NavSamples, starts: list[int], goals: list[GoalVolume]) -> None:
        self.goals: Final[dict[int, Goal]] = {}
        self.reached: Final = [False] * len(samples.nodes)
        self.returning: Final = [False] * len(samples.nodes)
        self._samples: Final = samples
        self._conditions: Final = samples.poser.conditions
        self._starts: Final = starts
        self._targets: Final = goals
        self._keys: Final = {target.entity: _key_of(level, target.entity) for target in goals}
        key_choices: list[set[int]] = [set()]  # Each choice is the set of conditions that it has unlocked.
        for unlocked in key_choices:
            for more in self._explore(unlocked):
                if more not in key_choices and len(key_choices) < _KEY_CHOICES_MAX:
                    key_choices.append(more)

    def _explore(self, unlocked: set[int]) -> list[set[int]]:
        """Goes as far as it can without spending a key, and returns the choices that spend one more."""
        found: set[int] = set()
        opened: list[bool] = []
        reached: list[bool] = []
        while True:
            now_open = [i in unlocked or self._opens(each, found) for i, each in enumerate(self._conditions)]
            if now_open == opened:
                break
            opened = now_open
            reached = self._flood(opened, found)
        met = {edge.condition for node in self._samples.nodes if reached[node.index] for edge in node.edges}
        spent = [self._conditions[door].key for door in unlocked]
        doors = [
            (index, each.key) for index, each in enumerate(self._conditions) if each.key and index in met
        ]
        locked = [(index, key) for index, key in doors if not opened[index]]
        return [unlocked | {index} for index, key in locked if self._held(key, found) > spent.count(key)]

    def _opens(self, condition: EdgeCondition, found: set[int]) -> bool:
        if condition.key:  # With a key for every lock of a colour, there is nothing to choose.
            locks = [other for other in self._conditions if other.key == condition.key]
            return self._held(condition.key, found) >= len(locks)
        return len([switch for switch in condition.switches if switch in found]) >= condition.needed

    def _held(self, key: int, found: set[int]) -> int:
        return len([entity for entity in found if self._keys[entity] == key])

    def _flood(self, opened: list[bool], found: set[int]) -> list[bool]:
        """Flood-fills through the open conditions, adds the goals met to `found`, and marks the nodes
        reached.
        """
        samples = self._samples
        ways = [
            [k.end for k in node.edges if k.condition == ALWAYS or opened[k.condition]]
            for node in samples.nodes
        ]
        reached, returning = _spread(self._starts, ways), _spread(self._starts, _reversed(ways))
        safe = [there and back for there, back in zip(reached, returning, strict=True)]
        for target in self._targets:
            goal = self.goals.get(target.entity)
            if goal is None or not reached[goal.edge.start]:
                goal = find_goal(samples, target, safe) or find_goal(samples, target, reached)
            if goal is not None:
                self.goals.setdefault(target.entity, goal)
                found.add(target.entity)
        for index in range(len(ways)):
            self.reached[index] |= reached[index]
            self.returning[index] |= returning[index]
        return reached


def _key_of(level: Level, entity: int) -> int:
    name = level.entities[entity - FIRST_PLACED].kind
    key = ITEMS[KIND_BY_NAME[name]].key if name in KIND_BY_NAME else 0
    return LAUNCHER_KEY if name == "weapon_rocket" else key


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
