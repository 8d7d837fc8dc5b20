"""Sounds from actors that the fog of war hides: two bytes each, with a rough direction and distance only."""

from math import atan2, cos, pi, sin, sqrt
from typing import Final

from overtick.geom.vec import Vec3
from overtick.net.wire import MalformedError
from overtick.sim.events import Heard

_SECTORS: Final = 12
_RANGE_ENDS: Final = [384.0, 768.0, 1536.0]
_DISTANCES: Final = [256.0, 560.0, 1100.0, 2200.0]  # At which each range is played.
_LEVEL_SLOPE_MAX: Final = 0.4
_SLOPES: Final = [0.0, 0.7, -0.7, 0.0]


def encode_sound(sound: int, east: float, north: float, up: float) -> int:
    """Sixteen bits, for a sound at that offset from the listener."""
    flat = sqrt(east * east + north * north)
    distance, band = sqrt(flat * flat + up * up), 0
    while band < len(_RANGE_ENDS) and distance >= _RANGE_ENDS[band]:
        band += 1
    slope = 0 if abs(up) <= flat * _LEVEL_SLOPE_MAX else 1 if up > 0.0 else 2
    sector = int(atan2(north, east) * _SECTORS / (2.0 * pi) + _SECTORS + 0.5) % _SECTORS
    return sound << 8 | sector << 4 | slope << 2 | band


def decode_sounds(data: bytes, listener: Vec3) -> list[Heard]:
    if len(data) % 2:
        raise MalformedError("a sound that is cut short")
    heard: list[Heard] = []
    for at in range(0, len(data), 2):
        place = data[at + 1]
        yaw = (place >> 4) * 2.0 * pi / _SECTORS
        direction = Vec3(cos(yaw), sin(yaw), _SLOPES[place >> 2 & 3]).unit()
        heard.append(Heard(0, data[at], listener.along(direction, _DISTANCES[place & 3])))
    return heard
