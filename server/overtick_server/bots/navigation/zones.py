"""The volumes that harm a player, or send one somewhere else."""

from typing import Final

from overtick.geom.contents import TRIGGER
from overtick.geom.polygon import bounds
from overtick.geom.solid import Solid
from overtick.geom.vec import Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.machinery.device import Device, box_sensor
from overtick.sim.machinery.runners import Crusher
from overtick.sim.machinery.volumes import Hazard, Pad, Teleporter

DEADLY: Final = 100
_DEADLY_DAMAGE: Final = 25
_PAINFUL: Final = 8
_CRUSHING: Final = 30


class Zone:
    """`harm` is the toll for each unit moved inside. A zone with none is a portal: a pad or a teleporter."""

    def __init__(self, device: Device, sensor: Solid, harm: int) -> None:
        self.device: Final = device
        self.harm: Final = harm
        self.mins: Final = sensor.mins
        self.maxs: Final = sensor.maxs
        self._sensor: Final = sensor

    def holds(self, position: Vec3) -> bool:
        return self._sensor.overlaps(position, MINS, MAXS, TRIGGER)


def zones_of(devices: list[Device]) -> list[Zone]:
    zones: list[Zone] = []
    for device in devices:
        sensor = device.sensor
        if isinstance(device, Crusher):
            zones.append(Zone(device, _swept_box(device), _CRUSHING))
        elif sensor is None:
            continue
        elif isinstance(device, Hazard) and device.damage > 0 and not device.initial.count:
            zones.append(Zone(device, sensor, DEADLY if device.damage >= _DEADLY_DAMAGE else _PAINFUL))
        elif isinstance(device, Pad) or (
            isinstance(device, Teleporter) and device.arrivals and device.initial.until_tick
        ):
            zones.append(Zone(device, sensor, 0))
    return zones


def _swept_box(device: Device) -> Solid:
    corners: list[Vec3] = []
    for part, mover in enumerate(device.movers):
        for stop in device.stops(part):
            corners += [mover.solid.mins + stop, mover.solid.maxs + stop]
    mins, maxs = bounds(corners)
    return box_sensor(mins, maxs)
