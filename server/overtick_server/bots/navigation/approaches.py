"""Finds a way to touch each item, flag, switch and exit, or to get a shot at it."""

from typing import Final

from overtick.geom.contents import MASK_SHOT, TRIGGER
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import EYE_HEIGHT, MAXS, MINS
from overtick.sim.space import NOBODY
from overtick_server.bots.navigation.chart import Chart, Spot
from overtick_server.bots.navigation.graph import AFLOAT, LEAP, NO_GATE, WALK, Goal, Link
from overtick_server.bots.navigation.terrain import BLOCKED, Stride

_WALK_REACH: Final = 96.0
_SHOT_REACH: Final = 512.0
_PRESS: Final = 5.0  # Aiming this far into a button makes a pilot go right up to it.
_TRIES_MAX: Final = 24
_SHOTS_MAX: Final = 400


class Target:
    def __init__(self, entity: int, sensor: Solid, shot: bool) -> None:
        self.entity: Final = entity
        self.sensor: Final = sensor
        self.shot: Final = shot
        self.middle: Final = sensor.mins.lerp(sensor.maxs, 0.5)

    def is_touched(self, position: Vec3) -> bool:
        return self.sensor.overlaps(position, MINS, MAXS, TRIGGER)


def approach(chart: Chart, target: Target, usable: list[bool]) -> Goal | None:
    """The best approach that starts from one of the usable spots."""
    reach = _SHOT_REACH if target.shot else _WALK_REACH
    ranks = [
        int(spot.position.distance(target.middle)) << 24 | spot.index
        for spot in chart.around(target.sensor.mins, target.sensor.maxs, reach)
        if usable[spot.index]
        and target.sensor.mins.z - reach < spot.position.z < target.sensor.maxs.z + reach
    ]
    spots = [chart.spots[rank & 0xFFFFFF] for rank in sorted(ranks)]
    if target.shot:
        link = _by_shot(chart, target, spots[:_SHOTS_MAX])
    else:
        link = _on_foot(chart, target, spots) or _in_flight(chart, target, usable)
        link = link or _by_jump(chart, target, spots[:_TRIES_MAX])
    return None if link is None else Goal(target.entity, target.middle, link, target.shot)


def _from(spot: Spot, kind: int, target: Vec3) -> Link:
    return Link(kind, spot.index, spot.index, target, int(spot.position.distance(target)), NO_GATE)


def _on_foot(chart: Chart, target: Target, spots: list[Spot]) -> Link | None:
    # A big trigger may be touched far from its middle, so those spots are tried however far down the list.
    for spot in spots[:_TRIES_MAX] + [spot for spot in spots if target.is_touched(spot.position)][:1]:
        chart.pose(spot.berth, spot.position)
        stride: Stride
        if spot.flags & AFLOAT:
            stride = chart.terrain.swim(spot.position, target.middle)
        else:
            stride = chart.terrain.walk(spot.position, target.middle)
        if target.is_touched(stride.end):
            push = _PRESS if stride.outcome == BLOCKED else 0.0
            return _from(spot, WALK, stride.end.along((target.middle - stride.end).with_z(0.0).unit(), push))
        if target.is_touched(spot.position):
            return _from(spot, WALK, spot.position)
    return None


def _in_flight(chart: Chart, target: Target, usable: list[bool]) -> Link | None:
    """The flight that passes nearest, of those that touch it."""
    best: Link | None = None
    nearest = 0.0
    for link, path in chart.flights:
        if usable[link.start] and usable[link.end] and path[0].distance(target.middle) < 8.0 * len(path):
            for position in path:
                distance = position.distance(target.middle)
                if (best is None or distance < nearest) and target.is_touched(position):
                    best, nearest = link, distance
    return best


def _by_jump(chart: Chart, target: Target, spots: list[Spot]) -> Link | None:
    for spot in spots:
        chart.pose(spot.berth, spot.position)
        link = _from(spot, LEAP, chart.terrain.walk(spot.position, target.middle).end)
        trial = chart.trials.attempt(link, chart.trials.standing(spot.position), spot.berth)
        if trial is not None and any(target.is_touched(position) for position in trial.path):
            return link
    return None


def _by_shot(chart: Chart, target: Target, spots: list[Spot]) -> Link | None:
    for spot in spots:
        chart.pose(None, spot.position)
        eye = spot.position.raised(EYE_HEIGHT)
        shot = chart.terrain.space.trace(eye, target.middle, ZERO, ZERO, MASK_SHOT, NOBODY)
        if shot.entity == target.entity and eye.distance(shot.end) > 48.0:
            return _from(spot, WALK, spot.position)
    return None
