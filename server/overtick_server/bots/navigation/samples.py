"""Navigation samples: the dense graph that sampling builds, with a node every few steps."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.world import World
from overtick_server.bots.navigation import kinds
from overtick_server.bots.navigation.graph import NavEdge, NavNode
from overtick_server.bots.navigation.move_simulator import MoveSimulator, SimulatedMove
from overtick_server.bots.navigation.mover_stops import MoverPoser, MoverStop
from overtick_server.bots.navigation.spatial_hash import SpatialHash
from overtick_server.bots.navigation.terrain import Terrain
from overtick_server.bots.navigation.zones import Zone

CELL: Final = 32.0  # The sample spacing is a player's width, so no ground that holds one is missed.
_SWIM_CELL: Final = 72.0
_SAME_FLOOR: Final = 28.0


class SampleNode(NavNode):
    def __init__(self, index: int, position: Vec3, flags: int, stop: MoverStop | None) -> None:
        super().__init__(index, position, flags)
        self.stop: Final = stop  # The mover stop that the node depends on, if any.
        self.portal: Zone | None = None


class NavSamples:
    """The sample nodes and their edges, with the tools that test moves between them.

    `stop` is the mover stop that is posed just now. A node or edge that is added meanwhile may depend on it.
    """

    def __init__(self, world: World, logic_entities: list[LogicEntity]) -> None:
        self.poser: Final = MoverPoser(world.space, logic_entities)
        self.terrain: Final = Terrain(world.space, logic_entities, world.traits.platforming)
        self.simulator: Final = MoveSimulator(world, self.poser, self.terrain)
        self.nodes: Final[list[SampleNode]] = []
        # The edges that were simulated, each with the path that it took.
        self.flights: Final[list[tuple[NavEdge, list[Vec3]]]] = []
        self.stop: MoverStop | None = None
        self._grid: Final[SpatialHash[SampleNode]] = SpatialHash(CELL)
        self._portals: Final[dict[Zone, SampleNode]] = {}

    def pose(self, stop: MoverStop | None, near: Vec3) -> None:
        self.stop = stop
        self.poser.pose(stop, near)

    def around(self, mins: Vec3, maxs: Vec3, margin: float) -> list[SampleNode]:
        return self._grid.around(mins, maxs, margin)

    def find(self, position: Vec3) -> SampleNode | None:
        """The node that already represents this place, if there is one."""
        if self.terrain.is_water(position):
            for node in self.around(position, position, _SWIM_CELL):
                near = node.flags & kinds.IN_WATER and node.position.distance(position) < _SWIM_CELL
                if near and self.terrain.reaches(position, node.position):
                    return node
            return None
        for node in self._grid.at(position):
            if abs(node.position.z - position.z) < _SAME_FLOOR and not node.flags & kinds.IN_WATER:
                return node
        return None

    def node_at(self, position: Vec3, portal: Zone | None = None) -> SampleNode:
        if portal is None:
            return self.find(position) or self.add(position)
        if portal not in self._portals:
            node = self._portals[portal] = SampleNode(len(self.nodes), position, kinds.PORTAL, None)
            node.portal = portal
            self.nodes.append(node)
        return self._portals[portal]

    def add(self, position: Vec3) -> SampleNode:
        stop = self.poser.stop_under(position)
        flags = kinds.IN_WATER if self.terrain.is_water(position) else 0
        flags |= 0 if stop is None else kinds.ON_MOVER
        if stop is None and self.stop is not None:
            self.poser.pose(None, position)
            stop = self.stop if self.poser.space.is_solid(position, self.terrain.maxs) else None
            self.poser.pose(self.stop, position)
        node = SampleNode(len(self.nodes), position, flags, stop)
        self.nodes.append(node)
        self._grid.add(node, position, position)
        return node

    def add_edge(self, kind: int, start: SampleNode, end: SampleNode, target: Vec3, cost: int) -> bool:
        """Adds an edge, unless one joins the two nodes already. Returns whether it did."""
        if end is start or any(edge.end == end.index for edge in start.edges):
            return False
        stop = end.stop or self.stop
        condition = kinds.ALWAYS if stop is None or stop is start.stop else stop.index
        condition = kinds.HAS_LAUNCHER if kind == kinds.ROCKET_JUMP else condition
        start.edges.append(NavEdge(kind, start.index, end.index, target, cost, condition))
        return True

    def add_flight(self, kind: int, start: SampleNode, aim: Vec3, move: SimulatedMove, penalty: int) -> None:
        """Adds the edge for a simulated move that steered for `aim`."""
        ends_off_aim = self.terrain.is_water(move.end) or move.portal is not None
        end = self.node_at(move.end if ends_off_aim else aim, move.portal)
        if self.add_edge(kind, start, end, aim, move.cost + penalty):
            self.flights.append((start.edges[-1], move.path))

    def try_flight(self, kind: int, start: SampleNode, aim: Vec3, penalty: int, near: Vec3) -> bool:
        """Simulates a move, and adds its edge if it works. The movers `near` a point are left posed."""
        move = self.simulator.attempt(start.position, kind, aim, self.stop)
        self.pose(self.stop, near)
        if move is not None:
            self.add_flight(kind, start, aim, move, penalty)
        return move is not None
