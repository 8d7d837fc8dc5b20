"""Finds the drops and jumps that lead on from where a walk or a swim had to stop."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.movement import JUMP_SPEED, SPEED
from overtick.sim.slide import STEP_HEIGHT, is_ground
from overtick_server.bots.navigation.chart import CELL, Chart, Spot
from overtick_server.bots.navigation.graph import AFLOAT, DROP, LEAP, NO_GATE, WALK, Link
from overtick_server.bots.navigation.pilots import flight_seconds
from overtick_server.bots.navigation.terrain import ARRIVED, Terrain
from overtick_server.bots.navigation.zones import DEADLY

_HEIGHTS: Final = [61.0, 32.0, 0.0]  # A jump and a step; through a window; under a lintel.
_BANK_HEIGHTS: Final = [72.0, 32.0]
_REACH: Final = 384.0
_BANK_REACH: Final = 80.0
_DEPTH: Final = 2048.0
_FOOTHOLD: Final = 28.0  # How far past the first ground it aims, to land on more than an edge.
_STANDING_JUMP: Final = 44.0  # Anything higher must be met at speed, to step up in the air.
_RUN_UP: Final = 48.0
_PATCH: Final = 128.0  # One leap is enough between two patches of this size.
_TRIES_MAX: Final = 3
_DROP_TOLL: Final = 24
_LEAP_TOLL: Final = 96

Patches = tuple[int, int, int, int, int, int]


class Leaps:
    def __init__(self, chart: Chart) -> None:
        self._chart: Final = chart
        self._tries: Final[dict[Patches, int]] = {}

    def explore(self, spot: Spot, edge: Vec3, way: Vec3) -> None:
        """`edge` is as far as the spot's walk went in the direction `way`."""
        terrain, afloat = self._chart.terrain, bool(spot.flags & AFLOAT)
        heights, reach = (_BANK_HEIGHTS, _BANK_REACH) if afloat else (_HEIGHTS, _REACH)
        for target in landings(terrain, edge, way, heights, reach):
            if not _is_in_range(edge, target) or (afloat and terrain.is_water(target)):
                continue
            patches = patches_of(edge, target)
            tries = self._tries.get(patches, 0)
            if tries < _TRIES_MAX:
                self._tries[patches] = _TRIES_MAX if self._cross(spot, edge, way, target) else tries + 1

    def _cross(self, spot: Spot, edge: Vec3, way: Vec3, target: Vec3) -> bool:
        chart = self._chart
        if spot.flags & AFLOAT:
            return self._try(WALK, spot, target, 0)
        known = chart.find(target) if chart.terrain.portal(target) is None else None
        if known is not None and chart.terrain.is_firm(known.position):
            target = known.position
        gap, height = (target - edge).flat_length(), target.z - edge.z
        start = spot
        if gap > 3.0 * CELL or height > _STANDING_JUMP:
            over_spikes = chart.terrain.harm(edge.along(way, CELL)) >= DEADLY  # They need an early take-off.
            start = spot_behind(chart, spot, edge.along(way, -_RUN_UP * (2.0 if over_spikes else 1.0)))
        falls_there = height < 0.0 and gap < SPEED * flight_seconds(0.0, height) + CELL
        if falls_there and self._try(DROP, start, target, _DROP_TOLL):
            return True
        return self._try(LEAP, start, target, _LEAP_TOLL + int(gap))

    def _try(self, kind: int, start: Spot, target: Vec3, toll: int) -> bool:
        chart = self._chart
        link = Link(kind, 0, 0, target, 0, NO_GATE)
        trial = chart.trials.attempt(link, chart.trials.standing(start.position), chart.berth)
        chart.pose(chart.berth, start.position)
        if trial is not None:
            chart.link_flight(kind, start, target, trial, toll)
        return trial is not None


def landings(terrain: Terrain, edge: Vec3, way: Vec3, heights: list[float], reach: float) -> list[Vec3]:
    """A foothold on each separate floor that lies ahead, under a flight at one of these heights."""
    found: list[Vec3] = []
    distance, last_z = 12.0, edge.z + _DEPTH
    for height in heights:
        top = terrain.sweep(edge, edge.raised(height)).end
        clear = terrain.sweep(top, top.along(way, reach)).fraction * reach
        while distance < clear + CELL and clear > 1.0:
            above = top.along(way, min(distance, clear))
            landing = _below(terrain, above)
            if landing is not None and abs(landing.z - last_z) > STEP_HEIGHT + 14.0:
                inland = _below(terrain, above.along(way, max(0.0, min(_FOOTHOLD, clear - distance))))
                level = inland is not None and abs(inland.z - landing.z) <= STEP_HEIGHT
                found.append(inland if inland is not None and level else landing)
            last_z = edge.z + _DEPTH if landing is None else landing.z
            distance += CELL
    return found


def _below(terrain: Terrain, above: Vec3) -> Vec3 | None:
    floor = terrain.sweep(above, above.raised(-_DEPTH))
    portal = terrain.portal_below(above, floor.end.z)
    if portal is not None:
        return portal
    return floor.end if is_ground(floor) and terrain.harm(floor.end) < DEADLY else None


def spot_behind(chart: Chart, spot: Spot, place: Vec3) -> Spot:
    """Where a run-up starts: at this place if it can be walked to from the spot, or else at the spot."""
    stride = chart.terrain.walk(spot.position, place)
    behind = chart.find(stride.end) if stride.outcome == ARRIVED else None
    return behind if behind is not None and behind.berth is spot.berth and not behind.flags & AFLOAT else spot


def _is_in_range(edge: Vec3, landing: Vec3) -> bool:
    seconds = flight_seconds(JUMP_SPEED, landing.z - edge.z - STEP_HEIGHT)
    return (landing - edge).flat_length() < SPEED * seconds + CELL + _FOOTHOLD


def patches_of(edge: Vec3, target: Vec3) -> Patches:
    return (
        int(edge.x // _PATCH),
        int(edge.y // _PATCH),
        int(edge.z // CELL),
        int(target.x // _PATCH),
        int(target.y // _PATCH),
        int(target.z // CELL),
    )
