"""The navigation graph: waypoints, the edges between them, and the goals that bots can reach.

Its parts refer to each other by index, so it holds no reference cycle for the garbage collector.
"""

from typing import Final

from overtick.geom.ranking import INDEX_MASK, rank
from overtick.geom.vec import Vec3
from overtick_server.bots.navigation.kinds import ALWAYS
from overtick_server.bots.navigation.spatial_hash import SpatialHash


class NavEdge:
    """A move that worked in simulation. A bot steers for `target`; `cost` is roughly the length in units.

    `start` and `end` are indices of nodes, and `condition` is an index into `NavGraph.conditions`.
    """

    def __init__(
        self, kind: int, start: int, end: int, target: Vec3, cost: int, condition: int = ALWAYS
    ) -> None:
        self.kind: Final = kind
        self.start: Final = start
        self.end: Final = end
        self.target: Final = target
        self.cost: Final = cost
        self.condition: Final = condition


class NavNode:
    """A waypoint, with the edges that leave it."""

    def __init__(self, index: int, position: Vec3, flags: int) -> None:
        self.index: Final = index
        self.position: Final = position
        self.flags = flags
        self.edges: Final[list[NavEdge]] = []

    def side_edge(self, kind: int, target: Vec3) -> NavEdge:
        """An edge that is not part of the graph, from this node to a point near it."""
        return NavEdge(kind, self.index, self.index, target, int(self.position.distance(target)))


class EdgeCondition:
    """What an edge requires: that a mover is at `offset`, or has been removed if `offset` is None.

    To bring that about, a player needs the keys in the bit mask `key`, and must press `needed` of the goals
    in `switches`.
    """

    def __init__(self, mover: int, offset: Vec3 | None, key: int, switches: list[int], needed: int) -> None:
        self.mover: Final = mover
        self.offset: Final = offset
        self.key: Final = key
        self.switches: Final = switches
        self.needed: Final = needed


class Goal:
    """An item, flag, switch or exit. Following `edge` touches it or, if `shot`, ends in sight of it."""

    def __init__(self, entity: int, position: Vec3, edge: NavEdge, shot: bool) -> None:
        self.entity: Final = entity
        self.position: Final = position
        self.edge: Final = edge
        self.shot: Final = shot


class NavGraph:
    """A map's graph. It never changes once built, so matches can share it.

    `goals` holds the reachable goals by entity id. `ground` is for pictures of the map: it holds every
    reachable sample's position, as three little-endian floats.
    """

    def __init__(self, conditions: list[EdgeCondition], ground: bytes) -> None:
        self.conditions: Final = conditions
        self.ground: Final = ground
        self.nodes: Final[list[NavNode]] = []
        self.goals: Final[dict[int, Goal]] = {}
        self._grid: Final[SpatialHash[NavNode]] = SpatialHash(128.0)

    def add_node(self, position: Vec3, flags: int) -> None:
        node = NavNode(len(self.nodes), position, flags)
        self.nodes.append(node)
        self._grid.add(node, position, position)

    def nodes_near(self, point: Vec3, reach: float) -> list[NavNode]:
        """The nodes around a point, nearest first. A difference in height counts double."""
        keys: list[int] = []
        for node in self._grid.around(point, point, reach):
            distance = node.position.distance(point) + abs(node.position.z - point.z)
            keys.append(rank(distance, node.index))
        return [self.nodes[key & INDEX_MASK] for key in sorted(keys)]
