"""Spreads out from the spawn points, trying every move from every spot that it comes to."""

from collections.abc import Callable
from math import floor
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.components import Body
from overtick_server.bots.navigation.berths import Berth
from overtick_server.bots.navigation.chart import CELL, Chart, Spot
from overtick_server.bots.navigation.conveyors import explore_portal, explore_ride
from overtick_server.bots.navigation.feats import Edge
from overtick_server.bots.navigation.graph import ABOARD, AFLOAT, DASH, NO_GATE, WALK, Link
from overtick_server.bots.navigation.leaps import Leaps
from overtick_server.bots.navigation.rhythm import ever_spares
from overtick_server.bots.navigation.terrain import ARRIVED, BRINK, Stride
from overtick_server.bots.navigation.zones import DEADLY

SPOTS_MAX: Final = 400_000  # A floor 20,000 units square. The survey stops there.
_STRAIGHT: Final = [Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(-1.0, 0.0, 0.0), Vec3(0.0, -1.0, 0.0)]
_SLANTED: Final = [_STRAIGHT[turn] + _STRAIGHT[turn - 1] for turn in range(4)]
_STROKE: Final = 88.0
_STROKES: Final = [
    *_STRAIGHT,
    *[way.with_z(z) for way in _SLANTED for z in (1.0, -1.0)],
    Vec3(0.0, 0.0, 1.0),
    Vec3(0.0, 0.0, -1.0),
]
_SWIM_SLOWNESS: Final = 2
_DASH_CELLS_MAX: Final = 32
_DASH_TOLL: Final = 300
_PORTAL_DEPTH: Final = 24.0  # A link into a portal aims this far past its edge.


class Survey:
    def __init__(self, chart: Chart) -> None:
        self.edges: Final[list[Edge]] = []
        self._chart: Final = chart
        self._explored = 0
        self._leaps: Final = Leaps(chart)
        self._ridden: Final[set[Berth]] = set()

    def start_at(self, position: Vec3) -> Spot | None:
        """Where a player who appears here comes to rest."""
        self._chart.pose(None, position)
        trial = self._chart.trials.drift(Body(0, position))
        return None if trial is None else self._chart.spot_at(trial.end, trial.portal)

    def spread(self, report: Callable[[int], None]) -> None:
        """Explores the spots that are new since the last call, and reports their count now and then."""
        spots = self._chart.spots
        while self._explored < min(len(spots), SPOTS_MAX):
            if self._explored % 128 == 0:
                report(self._explored)
            self._explore(spots[self._explored])
            self._explored += 1

    def _explore(self, spot: Spot) -> None:
        chart, berth = self._chart, spot.berth
        chart.pose(berth, spot.position)
        if spot.portal is not None:
            explore_portal(chart, spot, spot.portal)
            return
        self._step_out(spot)
        # What runs keeps its own time, so nothing else can be waited for from one of its stops.
        if berth is None or berth.is_rest or not berth.runs:
            chart.stage.footing = berth
            for other in chart.stage.summonable_near(spot.position):
                if berth is None or other.gate.mover != berth.gate.mover:
                    chart.pose(other, spot.position)
                    self._step_out(spot)
            chart.stage.footing = None
        if spot.flags & ABOARD and berth is not None and berth.next is not None and berth not in self._ridden:
            chart.pose(berth, spot.position)
            if explore_ride(chart, spot, berth, berth.next):
                self._ridden.add(berth)

    def _step_out(self, spot: Spot) -> None:
        if spot.flags & AFLOAT:
            self._swim_out(spot)
            return
        clear = [self._walk(spot, way) for way in _STRAIGHT]
        # Going at a slant slides along a wall, which finds a doorway that lies between two cells.
        for turn in range(4):
            if not (clear[turn] and clear[turn - 1]):
                self._walk(spot, _SLANTED[turn])

    def _walk(self, spot: Spot, way: Vec3) -> bool:
        chart, at = self._chart, spot.position
        middle = Vec3(floor(at.x / CELL + 0.5) * CELL, floor(at.y / CELL + 0.5) * CELL, at.z)
        target = middle.along(way, CELL)
        stride = chart.terrain.walk(at, target)
        self._keep(spot, stride)
        if stride.outcome != ARRIVED and stride.portal is None:
            self._leaps.explore(spot, stride.end, way.unit())
            if chart.berth is None:
                self.edges.append(Edge(spot, stride.end, way.unit()))
            if stride.outcome == BRINK and chart.terrain.crushers(at, target):
                self._dash(spot, way)
        return stride.outcome == ARRIVED

    def _dash(self, spot: Spot, way: Vec3) -> None:
        """To the first safe place beyond, if the crushers between ever leave the time."""
        chart, terrain, start = self._chart, self._chart.terrain, spot.position
        places = [start.along(way, CELL * cells) for cells in range(2, _DASH_CELLS_MAX)]
        for end in [place for place in places if terrain.harm(place) < DEADLY][:1]:
            if all(ever_spares(crusher, start, end) for crusher in terrain.crushers(start, end)):
                link = Link(DASH, 0, 0, end, 0, NO_GATE)
                trial = chart.trials.attempt(link, chart.trials.standing(start), chart.berth)
                chart.pose(chart.berth, start)
                if trial is not None and terrain.is_firm(end):
                    chart.link_flight(DASH, spot, end, trial, _DASH_TOLL)

    def _swim_out(self, spot: Spot) -> None:
        terrain = self._chart.terrain
        for way in _STROKES:
            self._keep(spot, terrain.swim(spot.position, spot.position.along(way, _STROKE)))
        surface = terrain.swim(spot.position, spot.position.raised(_STROKE))
        if surface.outcome == BRINK:
            for way in _STRAIGHT + _SLANTED:
                edge = terrain.swim(surface.end, surface.end.along(way, _STROKE))
                if edge.outcome != ARRIVED:
                    self._leaps.explore(spot, edge.end, way.unit())

    def _keep(self, spot: Spot, stride: Stride) -> None:
        chart, line = self._chart, stride.end - spot.position
        cost = int(line.length()) * (_SWIM_SLOWNESS if spot.flags & AFLOAT else 1) + stride.toll
        if stride.portal is not None:
            target = stride.end.along(line.unit(), _PORTAL_DEPTH)
            chart.link(WALK, spot, chart.spot_at(stride.end, stride.portal), target, cost)
            return
        end = chart.find(stride.end)
        if end is None:
            # Ground that bears only the edge of the box leads nowhere that a leap from here does not.
            if stride.outcome == BRINK and not spot.flags & AFLOAT:
                return
            end = chart.add(stride.end)
        elif end is spot or not (end.position.distance(stride.end) < 1.0 or self._reaches(spot, end)):
            return
        chart.link(WALK, spot, end, end.position, cost)

    def _reaches(self, spot: Spot, end: Spot) -> bool:
        return self._chart.terrain.reaches(spot.position, end.position)
