"""Tries strafe-jumps and rocket jumps, from where plain moves stopped to ground not yet charted."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.movement import JUMP_SPEED
from overtick.sim.slide import STEP_HEIGHT
from overtick_server.bots.navigation.chart import CELL, Chart, Spot
from overtick_server.bots.navigation.graph import BLAST, NO_GATE, STRAFE, Link
from overtick_server.bots.navigation.leaps import Patches, landings, patches_of, spot_behind
from overtick_server.bots.navigation.pilots import BLAST_SPEED, flight_seconds

_RUN_UP: Final = 96.0
_REACH: Final = 640.0
_SPEED_MAX: Final = 460.0  # On average, over a flight.
_FALL_MAX: Final = 320.0
_TRIES_MAX: Final = 3
_TOLL: Final = 400
_GAP_TOLL: Final = 4  # For each unit, so that of several ways over, the shortest is taken.
_HEIGHTS: Final = {STRAFE: [61.0], BLAST: [280.0, 160.0]}


class Edge:
    """A walk from `spot` in the direction `way` stopped at `place`."""

    def __init__(self, spot: Spot, place: Vec3, way: Vec3) -> None:
        self.spot: Final = spot
        self.place: Final = place
        self.way: Final = way


class Feat:
    """One kind of link: STRAFE or BLAST."""

    def __init__(self, chart: Chart, kind: int) -> None:
        self._chart: Final = chart
        self._kind: Final = kind
        self._tried_edges = 0
        self._tries: Final[dict[Patches, int]] = {}

    def explore(self, edges: list[Edge]) -> bool:
        """Tries the edges that are new since the last call. Returns whether it added to the chart."""
        chart, known = self._chart, len(self._chart.spots)
        for edge in edges[self._tried_edges :]:
            chart.pose(None, edge.place)
            for target in landings(chart.terrain, edge.place, edge.way, _HEIGHTS[self._kind], _REACH):
                patches = patches_of(edge.place, target)
                tries = self._tries.get(patches, 0)
                if tries < _TRIES_MAX and self._is_worth_trying(edge.place, target, known):
                    self._tries[patches] = _TRIES_MAX if self._try(edge, target) else tries + 1
        self._tried_edges = len(edges)
        return len(chart.spots) > known

    def _is_worth_trying(self, edge: Vec3, target: Vec3, known: int) -> bool:
        line = target - edge
        seconds = flight_seconds(BLAST_SPEED if self._kind == BLAST else JUMP_SPEED, line.z - STEP_HEIGHT)
        if line.z < -_FALL_MAX or line.flat_length() > _SPEED_MAX * seconds + CELL:
            return False
        near = self._chart.around(target, target, CELL)
        charted = any(spot.index < known and abs(spot.position.z - target.z) < CELL for spot in near)
        return not charted and self._chart.terrain.is_firm(target)

    def _try(self, edge: Edge, target: Vec3) -> bool:
        chart = self._chart
        start = spot_behind(chart, edge.spot, edge.place.along(edge.way, -_RUN_UP))
        link = Link(self._kind, 0, 0, target, 0, NO_GATE)
        trial = chart.trials.attempt(link, chart.trials.standing(start.position), None)
        chart.pose(None, edge.place)
        if trial is not None:
            toll = _TOLL + _GAP_TOLL * int((target - edge.place).flat_length())
            chart.link_flight(self._kind, start, target, trial, toll)
        return trial is not None
