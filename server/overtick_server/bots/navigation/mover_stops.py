"""Mover stops: the rest positions of doors, lifts and trains, and the switches that bring each about.

Sampling poses a mover at each of its stops in turn, to find the edges that exist only then.
"""

from __future__ import annotations

from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.map_logic.binary_movers import Door, Lift, PushButton
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.map_logic.path_movers import Crusher, PathMover
from overtick.sim.map_logic.triggers import Counter, Trigger
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.space import Mover, Space
from overtick_server.bots.navigation.graph import EdgeCondition
from overtick_server.bots.navigation.kinds import LAUNCHER_KEY
from overtick_server.bots.navigation.spatial_hash import SpatialHash

_SIGHT: Final = 640.0  # This is further than a jump goes before the movers are posed again.
_FEET: Final = MAXS.with_z(MINS.z + STEP_HEIGHT)
_DOOR_MARGIN: Final = 64.0
_PLATFORM_MARGIN: Final = 224.0  # From this far, players jump on to a platform that passes or rises.
_PLATFORM_WIDTH: Final = 48.0


Offsets = dict[Mover, Vec3 | None]


class MoverStop:
    """A group of movers that act together, at one of their stops. An offset of None means removed."""

    def __init__(self, index: int, condition: EdgeCondition, offsets: Offsets, is_rest: bool) -> None:
        self.index: Final = index
        self.condition: Final = condition
        self.offsets: Final = offsets
        self.is_rest: Final = is_rest
        self.is_cyclic = False
        self.next: MoverStop | None = None  # The stop to which a rider is taken.


class MoverPoser:
    """Poses a space with every mover at rest, except those of one stop. It keeps only the movers nearby.

    While `start_stop` is set, that stop stays posed as well, because the move being tried starts on it.
    Crushers are left out: `Terrain` knows where they strike.
    """

    def __init__(self, space: Space, logic_entities: list[LogicEntity]) -> None:
        self.space: Final = space
        self.conditions: Final = [EdgeCondition(0, None, LAUNCHER_KEY, [], 0)]
        self._rests: Final[dict[int, MoverStop]] = {}
        self._homes: Final[dict[Mover, Vec3]] = {}
        self._highest: Final[dict[Mover, float]] = {}  # The height of each one's top, at its highest stop.
        self._movers: Final[SpatialHash[Mover]] = SpatialHash(512.0)
        self._requestable: Final[SpatialHash[MoverStop]] = SpatialHash(64.0)
        self._posed: list[MoverStop] = []
        self.start_stop: MoverStop | None = None
        solid = [logic for logic in logic_entities if not isinstance(logic, Crusher)]
        for logic in solid:
            for part, mover in enumerate(logic.movers):
                self._homes[mover] = mover.offset = logic.stops(part)[0]
                self._highest[mover] = mover.solid.maxs.z + max([stop.z for stop in logic.stops(part)])
                for offset in logic.stops(part):
                    self._movers.add(mover, mover.solid.mins + offset, mover.solid.maxs + offset, _SIGHT)
        chains = _TriggerChains(logic_entities)
        for group in _groups(solid):
            self._add_stops(group, chains)

    def pose(self, stop: MoverStop | None, near: Vec3) -> None:
        for posed in self._posed:
            for mover in posed.offsets:
                mover.offset, mover.present = self._homes[mover], True
        self._posed = [posed for posed in [self.start_stop, stop] if posed is not None]
        for posed in self._posed:
            for mover, offset in posed.offsets.items():
                mover.offset, mover.present = offset or ZERO, offset is not None
        self.space.keep_movers(list(dict.fromkeys(self._movers.at(near))))

    def requestable_near(self, position: Vec3) -> list[MoverStop]:
        """The stops, other than at rest, that can be waited for or brought about from here."""
        return list(dict.fromkeys(self._requestable.at(position)))

    def stop_under(self, position: Vec3) -> MoverStop | None:
        """The stop of a mover under any part of the player's box.

        A mover that the level's floor hides counts too, if it could rise into the box.
        """
        for mover in self.space.movers:
            lowered = position.raised(-STEP_HEIGHT) - mover.offset
            is_clear = self._highest.get(mover, position.z) < position.z + MINS.z - 1.0
            if mover.present and not is_clear and mover.solid.overlaps(lowered, MINS, _FEET, MASK_PLAYER):
                posed = [stop for stop in self._posed if mover in stop.offsets]
                return posed[-1] if posed else self._rests.get(mover.entity)
        return None

    def _add_stops(self, group: list[LogicEntity], chains: _TriggerChains) -> None:
        logic = group[0]
        switches, needed = chains.switches(logic)
        key = logic.key if isinstance(logic, Door) else 0
        if key or (isinstance(logic, Door) and logic.automatic):
            switches, needed = [], 0
        stops: list[MoverStop] = []
        for number in range(len(logic.stops(0))):
            offsets: Offsets = {
                mover: member.stops(part)[number]
                for member in group
                for part, mover in enumerate(member.movers)
            }
            # A named lift is the only mover that starts away from its rest. So the switches bring
            # a lift to its first stop, and any other mover to its later ones.
            if (number == 0) == isinstance(logic, Lift):
                stops.append(self._add(offsets, number == 0, key, switches, needed))
            else:
                stops.append(self._add(offsets, number == 0, 0, [], 0))
        for number, stop in enumerate(stops):
            stop.is_cyclic = isinstance(logic, PathMover)
            if len(stops) > 1 and not (isinstance(logic, Lift) and number):
                stop.next = stops[(number + 1) % len(stops)]
            if number and not isinstance(logic, Lift):
                self._add_requestable(stop)
        for mover in stops[0].offsets:
            self._rests[mover.entity] = stops[0]
        switches, needed = chains.removers(logic)
        if switches:
            self._add_requestable(self._add(dict.fromkeys(stops[0].offsets), False, 0, switches, needed))

    def _add(self, offsets: Offsets, is_rest: bool, key: int, switches: list[int], needed: int) -> MoverStop:
        mover = next(iter(offsets))
        condition = EdgeCondition(mover.entity, offsets[mover], key, switches, needed)
        self.conditions.append(condition)
        return MoverStop(len(self.conditions) - 1, condition, offsets, is_rest)

    def _add_requestable(self, stop: MoverStop) -> None:
        for mover, offset in stop.offsets.items():
            size = mover.solid.maxs - mover.solid.mins
            is_platform = stop.is_cyclic or min(size.x, size.y) >= _PLATFORM_WIDTH
            margin = _PLATFORM_MARGIN if is_platform else _DOOR_MARGIN
            for place in [self._homes[mover], offset or ZERO]:
                self._requestable.add(stop, mover.solid.mins + place, mover.solid.maxs + place, margin)


def _groups(logic_entities: list[LogicEntity]) -> list[list[LogicEntity]]:
    """Groups the doors of one name, which open together, like a gate's bars. Buttons are left out."""
    groups: dict[str, list[LogicEntity]] = {}
    for logic in logic_entities:
        if logic.movers and not isinstance(logic, PushButton | Trigger):
            name = logic.parts[0].text("targetname") if isinstance(logic, Door) else ""
            groups.setdefault(name or f"\n{logic.entity}", []).append(logic)
    return list(groups.values())


class _TriggerChains:
    """Follows target links backwards, from a mover to the switches that a player can touch or shoot."""

    def __init__(self, logic_entities: list[LogicEntity]) -> None:
        self._sources: Final[dict[LogicEntity, list[LogicEntity]]] = {}
        self._killers: Final[dict[LogicEntity, list[LogicEntity]]] = {}
        for logic in logic_entities:
            for target in logic.targets:
                self._sources.setdefault(target, []).append(logic)
            for victim in logic.kill_targets:
                self._killers.setdefault(victim, []).append(logic)

    def switches(self, logic: LogicEntity) -> tuple[list[int], int]:
        """The switches that trigger a mover, and how many of them must be pressed."""
        if logic.shootable:
            return [logic.entity], 1
        if isinstance(logic, Door) or logic.parts[0].text("targetname"):
            return self._upstream(self._sources.get(logic, []))
        return [], 0

    def removers(self, logic: LogicEntity) -> tuple[list[int], int]:
        return self._upstream(self._killers.get(logic, []))

    def _upstream(self, sources: list[LogicEntity]) -> tuple[list[int], int]:
        pending, switches, needed = list(sources), [], 1
        for logic in pending:
            if isinstance(logic, Counter):
                needed = max(needed, logic.count)
            if _is_switch(logic):
                switches.append(logic.entity)
            pending.extend([source for source in self._sources.get(logic, []) if source not in pending])
        return switches, needed


def _is_switch(logic: LogicEntity) -> bool:
    if isinstance(logic, Door):
        return logic.automatic or logic.shootable
    first = logic.parts[0]
    is_point = first.solid is None and not first.kind.startswith("trigger_")
    return logic.sensor is not None or logic.shootable or is_point
