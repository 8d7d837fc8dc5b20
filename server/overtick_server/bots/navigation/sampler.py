"""Navigation sampling: a flood fill from the spawn points that tries every move from every node it finds."""

from collections.abc import Callable
from math import floor
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.components import Body
from overtick_server.bots.navigation.jumps import JumpFinder
from overtick_server.bots.navigation.kinds import DASH, IN_WATER, ON_MOVER, WALK
from overtick_server.bots.navigation.mover_stops import MoverStop
from overtick_server.bots.navigation.mover_timing import can_ever_cross
from overtick_server.bots.navigation.off_mesh_links import explore_portal, explore_ride
from overtick_server.bots.navigation.samples import CELL, NavSamples, SampleNode
from overtick_server.bots.navigation.terrain import ARRIVED, AT_LEDGE, TerrainProbe
from overtick_server.bots.navigation.trick_jumps import FrontierPoint
from overtick_server.bots.navigation.zones import DEADLY

NODES_MAX: Final = 400_000  # Sampling stops here, at the equivalent of a floor 20,000 units square.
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
_DASH_PENALTY: Final = 300
_PORTAL_DEPTH: Final = 24.0  # An edge into a portal aims this far past its boundary.


class NavSampler:
    """`frontier` collects the places where a walk had to stop, for `TrickJumps` to try later."""

    def __init__(self, samples: NavSamples) -> None:
        self.frontier: Final[list[FrontierPoint]] = []
        self._samples: Final = samples
        self._explored = 0
        self._jumps: Final = JumpFinder(samples)
        self._ridden: Final[set[MoverStop]] = set()

    def start_at(self, position: Vec3) -> SampleNode | None:
        """Adds the node where a player who spawns here comes to rest."""
        self._samples.pose(None, position)
        move = self._samples.simulator.drift(Body(0, position))
        return None if move is None else self._samples.node_at(move.end, move.portal)

    def flood_fill(self, report: Callable[[int], None]) -> None:
        """Explores the nodes that are new since the last call, and reports their count now and then."""
        nodes = self._samples.nodes
        while self._explored < min(len(nodes), NODES_MAX):
            if self._explored % 128 == 0:
                report(self._explored)
            self._explore(nodes[self._explored])
            self._explored += 1

    def _explore(self, node: SampleNode) -> None:
        samples, stop = self._samples, node.stop
        samples.pose(stop, node.position)
        if node.portal is not None:
            explore_portal(samples, node, node.portal)
            return
        self._step_out(node)
        # A cyclic mover does not wait, so from one of its stops no other mover can be waited for.
        if stop is None or stop.is_rest or not stop.is_cyclic:
            samples.poser.start_stop = stop
            for other in samples.poser.requestable_near(node.position):
                if stop is None or other.condition.mover != stop.condition.mover:
                    samples.pose(other, node.position)
                    self._step_out(node)
            samples.poser.start_stop = None
        if node.flags & ON_MOVER and stop is not None and stop.next is not None and stop not in self._ridden:
            samples.pose(stop, node.position)
            if explore_ride(samples, node, stop, stop.next):
                self._ridden.add(stop)

    def _step_out(self, node: SampleNode) -> None:
        if node.flags & IN_WATER:
            self._swim_out(node)
            return
        clear = [self._walk(node, way) for way in _STRAIGHT]
        # A diagonal walk slides along a wall, which finds a doorway that lies between two cells.
        for turn in range(4):
            if not (clear[turn] and clear[turn - 1]):
                self._walk(node, _SLANTED[turn])

    def _walk(self, node: SampleNode, way: Vec3) -> bool:
        samples, at = self._samples, node.position
        middle = Vec3(floor(at.x / CELL + 0.5) * CELL, floor(at.y / CELL + 0.5) * CELL, at.z)
        target = middle.along(way, CELL)
        probe = samples.terrain.walk(at, target)
        self._keep(node, probe)
        if probe.outcome != ARRIVED and probe.portal is None:
            self._jumps.explore(node, probe.end, way.unit())
            if samples.stop is None:
                self.frontier.append(FrontierPoint(node, probe.end, way.unit()))
            if probe.outcome == AT_LEDGE and samples.terrain.crushers(at, target):
                self._dash(node, way)
        return probe.outcome == ARRIVED

    def _dash(self, node: SampleNode, way: Vec3) -> None:
        """Tries a run to the first safe place beyond crushers, if their cycles ever leave time for it."""
        samples, terrain, start = self._samples, self._samples.terrain, node.position
        places = [start.along(way, CELL * cells) for cells in range(2, _DASH_CELLS_MAX)]
        for end in [place for place in places if terrain.harm(place) < DEADLY][:1]:
            if all(can_ever_cross(crusher, start, end) for crusher in terrain.crushers(start, end)):
                move = samples.simulator.attempt(start, DASH, end, samples.stop)
                samples.pose(samples.stop, start)
                if move is not None and terrain.is_firm(end):
                    samples.add_flight(DASH, node, end, move, _DASH_PENALTY)

    def _swim_out(self, node: SampleNode) -> None:
        terrain = self._samples.terrain
        for way in _STROKES:
            self._keep(node, terrain.swim(node.position, node.position.along(way, _STROKE)))
        surface = terrain.swim(node.position, node.position.raised(_STROKE))
        if surface.outcome == AT_LEDGE:
            for way in _STRAIGHT + _SLANTED:
                bank = terrain.swim(surface.end, surface.end.along(way, _STROKE))
                if bank.outcome != ARRIVED:
                    self._jumps.explore(node, bank.end, way.unit())

    def _keep(self, node: SampleNode, probe: TerrainProbe) -> None:
        samples, line = self._samples, probe.end - node.position
        cost = int(line.length()) * (_SWIM_SLOWNESS if node.flags & IN_WATER else 1) + probe.penalty
        if probe.portal is not None:
            target = probe.end.along(line.unit(), _PORTAL_DEPTH)
            samples.add_edge(WALK, node, samples.node_at(probe.end, probe.portal), target, cost)
            return
        end = samples.find(probe.end)
        if end is None:
            # A node on the very brink of a ledge would lead nowhere that a jump from here does not.
            if probe.outcome == AT_LEDGE and not node.flags & IN_WATER:
                return
            end = samples.add(probe.end)
        elif end is node or not (end.position.distance(probe.end) < 1.0 or self._reaches(node, end)):
            return
        samples.add_edge(WALK, node, end, end.position, cost)

    def _reaches(self, node: SampleNode, end: SampleNode) -> bool:
        return self._samples.terrain.reaches(node.position, end.position)
