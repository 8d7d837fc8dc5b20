"""The navigation graph. Its parts name each other by index, so it holds no cycle for the collector."""

from typing import Final

from overtick.geom.ranking import INDEX_MASK, rank
from overtick.geom.vec import Vec3
from overtick_server.bots.navigation.kinds import ALWAYS
from overtick_server.bots.navigation.spatial_hash import SpatialHash


class NavEdge:
    """A move that worked when it was tried. It steers for `target`, and costs about its length in units."""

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
    def __init__(self, index: int, position: Vec3, flags: int) -> None:
        self.index: Final = index
        self.position: Final = position
        self.flags = flags
        self.edges: Final[list[NavEdge]] = []

    def side_edge(self, kind: int, target: Vec3) -> NavEdge:
        """An edge that is not part of the graph, from this node to a point near it."""
        return NavEdge(kind, self.index, self.index, target, int(self.position.distance(target)))


class EdgeCondition:
    """A link's need to have a mover at one of its stops, or gone if `offset` is None.

    It takes the keys among the bits of `key`, and `needed` of the goals in `switches`, to bring it there.
    """

    def __init__(self, mover: int, offset: Vec3 | None, key: int, switches: list[int], needed: int) -> None:
        self.mover: Final = mover
        self.offset: Final = offset
        self.key: Final = key
        self.switches: Final = switches
        self.needed: Final = needed


class Goal:
    """An item, flag, switch or exit. Following `edge` touches it, or, if `shot`, ends in sight of it."""

    def __init__(self, entity: int, position: Vec3, edge: NavEdge, shot: bool) -> None:
        self.entity: Final = entity
        self.position: Final = position
        self.edge: Final = edge
        self.shot: Final = shot


class NavGraph:
    """Never changes once made, so matches can share it. `goals` holds the reachable ones, by entity id.

    `ground` is for pictures: every reachable place that was stood on, as three little-endian floats.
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
        """The nearest first, with height counting double."""
        keys: list[int] = []
        for node in self._grid.around(point, point, reach):
            distance = node.position.distance(point) + abs(node.position.z - point.z)
            keys.append(rank(distance, node.index))
        return [self.nodes[key & INDEX_MASK] for key in sorted(keys)]
