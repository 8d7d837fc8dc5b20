"""The stops of a level's movers, what brings each about, and a stage on which to pose them."""

from __future__ import annotations

from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.map_logic.runners import Crusher, Runner
from overtick.sim.map_logic.sliders import Button, Door, Lift
from overtick.sim.map_logic.triggers import Counter, Trigger
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.space import Mover, Space
from overtick_server.bots.navigation.graph import LAUNCHER, Gate
from overtick_server.bots.navigation.grid import Grid

_SIGHT: Final = 640.0  # Further than a leap goes before the stage is set again.
_FEET: Final = MAXS.with_z(MINS.z + STEP_HEIGHT)
_DOOR_MARGIN: Final = 64.0
_PLATFORM_MARGIN: Final = 224.0  # From this far, players leap on to something that runs by or rises.
_PLATFORM_WIDTH: Final = 48.0


class Berth:
    """Movers that act together, at one of their stops. An offset of None is a mover that was removed."""

    def __init__(self, index: int, gate: Gate, offsets: dict[Mover, Vec3 | None], is_rest: bool) -> None:
        self.index: Final = index
        self.gate: Final = gate
        self.offsets: Final = offsets
        self.is_rest: Final = is_rest
        self.runs = False
        self.next: Berth | None = None  # Where a rider is taken.


class Stage:
    """A space with every mover at rest, but for those of one berth. It holds only the movers nearby.

    While `footing` is set, that berth stays posed as well: it is what the explorer sets out from.
    Crushers are left out: the terrain knows where they strike.
    """

    def __init__(self, space: Space, devices: list[LogicEntity]) -> None:
        self.space: Final = space
        self.gates: Final = [Gate(0, None, LAUNCHER, [], 0)]
        self._rests: Final[dict[int, Berth]] = {}
        self._homes: Final[dict[Mover, Vec3]] = {}
        self._movers: Final[Grid[Mover]] = Grid(512.0)
        self._summonable: Final[Grid[Berth]] = Grid(64.0)
        self._posed: list[Berth] = []
        self.footing: Berth | None = None
        solid = [device for device in devices if not isinstance(device, Crusher)]
        for device in solid:
            for part, mover in enumerate(device.movers):
                self._homes[mover] = mover.offset = device.stops(part)[0]
                for stop in device.stops(part):
                    self._movers.add(mover, mover.solid.mins + stop, mover.solid.maxs + stop, _SIGHT)
        wiring = _Wiring(devices)
        for group in _groups(solid):
            self._add_berths(group, wiring)

    def pose(self, berth: Berth | None, near: Vec3) -> None:
        for posed in self._posed:
            for mover in posed.offsets:
                mover.offset, mover.present = self._homes[mover], True
        self._posed = [posed for posed in [self.footing, berth] if posed is not None]
        for posed in self._posed:
            for mover, offset in posed.offsets.items():
                mover.offset, mover.present = offset or ZERO, offset is not None
        self.space.keep_movers(list(dict.fromkeys(self._movers.at(near))))

    def summonable_near(self, position: Vec3) -> list[Berth]:
        """The stops, other than at rest, that can be waited for or brought about from here."""
        return list(dict.fromkeys(self._summonable.at(position)))

    def berth_under(self, position: Vec3) -> Berth | None:
        """Of a mover under any part of the box: even one that the level's floor hides could rise into it."""
        for mover in self.space.movers:
            lowered = position.raised(-STEP_HEIGHT) - mover.offset
            if mover.present and mover.solid.overlaps(lowered, MINS, _FEET, MASK_PLAYER):
                posed = [berth for berth in self._posed if mover in berth.offsets]
                return posed[-1] if posed else self._rests.get(mover.entity)
        return None

    def _add_berths(self, group: list[LogicEntity], wiring: _Wiring) -> None:
        device = group[0]
        switches, needed = wiring.switches(device)
        key = device.key if isinstance(device, Door) else 0
        if key or (isinstance(device, Door) and device.automatic):
            switches, needed = [], 0
        stops: list[Berth] = []
        for stop in range(len(device.stops(0))):
            offsets: dict[Mover, Vec3 | None] = {
                mover: member.stops(part)[stop]
                for member in group
                for part, mover in enumerate(member.movers)
            }
            # A lift with a name is the one machine that starts away from its rest.
            if (stop == 0) == isinstance(device, Lift):
                stops.append(self._add(offsets, stop == 0, key, switches, needed))
            else:
                stops.append(self._add(offsets, stop == 0, 0, [], 0))
        for stop, berth in enumerate(stops):
            berth.runs = isinstance(device, Runner)
            if len(stops) > 1 and not (isinstance(device, Lift) and stop):
                berth.next = stops[(stop + 1) % len(stops)]
            if stop and not isinstance(device, Lift):
                self._offer(berth)
        for mover in stops[0].offsets:
            self._rests[mover.entity] = stops[0]
        switches, needed = wiring.removers(device)
        if switches:
            self._offer(self._add(dict.fromkeys(stops[0].offsets), False, 0, switches, needed))

    def _add(
        self, offsets: dict[Mover, Vec3 | None], is_rest: bool, key: int, switches: list[int], needed: int
    ) -> Berth:
        mover = next(iter(offsets))
        gate = Gate(mover.entity, offsets[mover], key, switches, needed)
        self.gates.append(gate)
        return Berth(len(self.gates) - 1, gate, offsets, is_rest)

    def _offer(self, berth: Berth) -> None:
        for mover, offset in berth.offsets.items():
            size = mover.solid.maxs - mover.solid.mins
            is_platform = berth.runs or min(size.x, size.y) >= _PLATFORM_WIDTH
            margin = _PLATFORM_MARGIN if is_platform else _DOOR_MARGIN
            for stop in [self._homes[mover], offset or ZERO]:
                self._summonable.add(berth, mover.solid.mins + stop, mover.solid.maxs + stop, margin)


def _groups(devices: list[LogicEntity]) -> list[list[LogicEntity]]:
    """Doors of one name open together, such as the bars of a gate. Buttons are not worth waiting for."""
    groups: dict[str, list[LogicEntity]] = {}
    for device in devices:
        if device.movers and not isinstance(device, Button | Trigger):
            name = device.parts[0].text("targetname") if isinstance(device, Door) else ""
            groups.setdefault(name or f"\n{device.entity}", []).append(device)
    return list(groups.values())


class _Wiring:
    """Follows targets backwards, from a machine to what a player can touch or shoot."""

    def __init__(self, devices: list[LogicEntity]) -> None:
        self._sources: Final[dict[LogicEntity, list[LogicEntity]]] = {}
        self._killers: Final[dict[LogicEntity, list[LogicEntity]]] = {}
        for device in devices:
            for target in device.targets:
                self._sources.setdefault(target, []).append(device)
            for victim in device.victims:
                self._killers.setdefault(victim, []).append(device)

    def switches(self, device: LogicEntity) -> tuple[list[int], int]:
        """The entities that set it off, and how many of them it takes."""
        if device.shootable:
            return [device.entity], 1
        if isinstance(device, Door) or device.parts[0].text("targetname"):
            return self._upstream(self._sources.get(device, []))
        return [], 0

    def removers(self, device: LogicEntity) -> tuple[list[int], int]:
        return self._upstream(self._killers.get(device, []))

    def _upstream(self, sources: list[LogicEntity]) -> tuple[list[int], int]:
        pending, switches, needed = list(sources), [], 1
        for device in pending:
            if isinstance(device, Counter):
                needed = max(needed, device.count)
            if _is_switch(device):
                switches.append(device.entity)
            pending.extend([source for source in self._sources.get(device, []) if source not in pending])
        return switches, needed


def _is_switch(device: LogicEntity) -> bool:
    if isinstance(device, Door):
        return device.automatic or device.shootable
    return (
        device.sensor is not None
        or device.shootable
        or (device.parts[0].solid is None and not (device.parts[0].kind.startswith("trigger_")))
    )
