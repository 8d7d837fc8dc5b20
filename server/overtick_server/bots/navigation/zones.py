"""Trigger zones as navigation sees them: the volumes that harm a player, or send one somewhere else."""

from math import floor
from typing import Final

from overtick.geom.box_index import BoxIndex, numbers_in_mask
from overtick.geom.contents import TRIGGER
from overtick.geom.polygon import FAR, bounds
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.kinds import Cause
from overtick.sim.map_logic.entity import LogicEntity, box_sensor
from overtick.sim.map_logic.path_movers import Crusher
from overtick.sim.map_logic.volumes import Hazard, JumpPad, Teleporter

DEADLY: Final = 100
_DEADLY_DAMAGE: Final = 25
_PAINFUL: Final = 8
_CELL: Final = 256.0
# Bots keep this far from spikes and crushers, because a running player slides and cuts corners.
_SAFETY_MARGIN: Final = Vec3(14.0, 14.0, 0.0)


class Zone:
    """`harm` is the penalty for each unit moved inside. A zone with none is a portal: a pad or teleporter."""

    def __init__(self, logic: LogicEntity, sensor: Solid, harm: int, margin: Vec3 = ZERO) -> None:
        self.logic: Final = logic
        self.harm: Final = harm
        self.mins: Final = sensor.mins - margin
        self.maxs: Final = sensor.maxs + margin
        self._sensor: Final = sensor
        self._box_mins: Final = MINS - margin
        self._box_maxs: Final = MAXS + margin

    def holds(self, position: Vec3) -> bool:
        return self._sensor.overlaps(position, self._box_mins, self._box_maxs, TRIGGER)

    def lies_across(self, start: Vec3, end: Vec3) -> bool:
        trace = self._sensor.trace(start, end, self._box_mins, self._box_maxs, TRIGGER)
        return trace.start_solid or trace.fraction < 1.0


class ZoneGrid:
    """A two-dimensional grid of zones. Cells are filled on first use, as one zone may cover a whole map."""

    def __init__(self, zones: list[Zone]) -> None:
        self._zones: Final = zones
        self._index: Final = BoxIndex([(zone.mins, zone.maxs) for zone in zones])
        self._cells: Final[dict[int, list[Zone]]] = {}

    def at(self, point: Vec3) -> list[Zone]:
        """The zones that a player above or below this point may be in."""
        column, row = floor(point.x / _CELL), floor(point.y / _CELL)
        key = column * 65_536 + row
        zones = self._cells.get(key)
        if zones is None:
            middle = Vec3((column + 0.5) * _CELL, (row + 0.5) * _CELL, 0.0)
            half = Vec3(_CELL * 0.5 + MAXS.x, _CELL * 0.5 + MAXS.y, FAR)
            found = numbers_in_mask(self._index.touching(middle - half, middle + half))
            zones = self._cells[key] = [self._zones[number] for number in found]
        return zones


def zones_of(logic_entities: list[LogicEntity], one_hit: bool) -> list[Zone]:
    zones: list[Zone] = []
    for logic in logic_entities:
        sensor = logic.sensor
        if isinstance(logic, Crusher):
            zones.append(Zone(logic, _swept_box(logic), DEADLY, _SAFETY_MARGIN))
        elif sensor is None:
            continue
        elif isinstance(logic, Hazard) and logic.damage > 0 and not logic.initial.count:
            harm = DEADLY if one_hit or logic.damage >= _DEADLY_DAMAGE else _PAINFUL
            zones.append(Zone(logic, sensor, harm, _SAFETY_MARGIN if logic.cause is Cause.SPIKES else ZERO))
        elif isinstance(logic, JumpPad) or (
            isinstance(logic, Teleporter) and logic.arrivals and logic.initial.until_tick
        ):
            zones.append(Zone(logic, sensor, 0))
    return zones


def _swept_box(logic: LogicEntity) -> Solid:
    corners: list[Vec3] = []
    for part, mover in enumerate(logic.movers):
        for stop in logic.stops(part):
            corners += [mover.solid.mins + stop, mover.solid.maxs + stop]
    mins, maxs = bounds(corners)
    return box_sensor(mins, maxs)
