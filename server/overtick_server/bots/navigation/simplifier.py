"""Graph simplification: reduces the samples to a few waypoints that keep every route, for cheap searches."""

from typing import Final

from overtick_server.bots.navigation.graph import NavEdge
from overtick_server.bots.navigation.kinds import ALWAYS, IN_WATER, PORTAL, WALK
from overtick_server.bots.navigation.samples import NavSamples, SampleNode
from overtick_server.bots.navigation.terrain import ARRIVED

_RADIUS: Final = 100.0
_DETOUR_EDGES_MAX: Final = 3
_EDGE_PENALTY: Final = 24
_LEDGE_PENALTY: Final = 500


class GraphSimplifier:
    """Clusters the samples: each waypoint owns those around it, and neighbouring clusters are joined.

    The result is `edges`, which holds each waypoint's edges under the index of its sample.
    """

    def __init__(self, samples: NavSamples, usable: list[bool], anchors: set[int]) -> None:
        self._samples: Final = samples
        self._terrain: Final = samples.terrain
        self._nodes: Final = [node for node in samples.nodes if usable[node.index]]
        self._harms: Final = [samples.terrain.harm(node.position) for node in samples.nodes]
        self._owners: Final = [-1] * len(samples.nodes)
        # For each sample, the edge by which its owner reached it.
        self._claims: Final[dict[int, NavEdge]] = {}
        self.edges: Final[dict[int, list[NavEdge]]] = {}
        self._keep_hard_moves(usable, anchors)
        # Waypoints in the open come first, so that paths keep away from walls and ledges.
        for node in sorted(self._nodes, key=self._rank):
            if self._owners[node.index] in (-1, node.index):
                self._claim_around(node)
        borders: dict[tuple[int, int], NavEdge] = {}
        for node in self._nodes:
            for edge in node.edges:
                if self._is_border(edge):
                    borders.setdefault((self._owners[edge.start], self._owners[edge.end]), edge)
        for start, end in borders:
            self._join(samples.nodes[start], samples.nodes[end])
        for (start, end), edge in borders.items():
            if not self._is_near(start, end):
                self._keep_crossing(edge)

    def _keep_hard_moves(self, usable: list[bool], anchors: set[int]) -> None:
        for node in self._nodes:
            for edge in node.edges:
                if usable[edge.end] and not self._is_plain(edge):
                    self._keep(edge, 0)
                    anchors |= {edge.start, edge.end}
        for index in sorted(anchors):
            self._owners[index] = index

    def _is_plain(self, edge: NavEdge) -> bool:
        start, end = self._samples.nodes[edge.start], self._samples.nodes[edge.end]
        return (
            edge.kind == WALK
            and edge.condition == ALWAYS
            and start.stop is end.stop
            and self._harms[edge.start] == self._harms[edge.end]
            and not (start.flags | end.flags) & (IN_WATER | PORTAL)
        )

    def _is_border(self, edge: NavEdge) -> bool:
        return self._owners[edge.end] not in (-1, self._owners[edge.start]) and self._is_plain(edge)

    def _rank(self, node: SampleNode) -> int:
        if self._owners[node.index] == node.index:
            return 0
        nodes = self._samples.nodes
        return 1 + (len(node.edges) != 4) * 4 + sum([len(nodes[edge.end].edges) != 4 for edge in node.edges])

    def _claim_around(self, owner: SampleNode) -> None:
        self._owners[owner.index] = owner.index
        self.edges.setdefault(owner.index, [])
        claimed = [owner]
        for node in claimed:
            for edge in node.edges:
                end = self._samples.nodes[edge.end]
                free = self._owners[edge.end] < 0 and end.position.distance(owner.position) < _RADIUS
                if free and self._is_plain(edge) and any(back.end == node.index for back in end.edges):
                    self._owners[edge.end], self._claims[edge.end] = owner.index, edge
                    claimed.append(end)

    def _join(self, start: SampleNode, end: SampleNode) -> None:
        self._samples.pose(start.stop, start.position)
        probe = self._terrain.walk(start.position, end.position, careful=True)
        # A short cut through slime would count as joining the two, and the dry route would be lost.
        is_as_safe = probe.penalty == 0 or self._harms[start.index] > 0
        if probe.outcome == ARRIVED and is_as_safe and abs(probe.end.z - end.position.z) < 2.0:
            self._keep(_walk_edge(start, end), probe.penalty)

    def _is_near(self, start: int, end: int) -> bool:
        frontier = {start}
        for _ in range(_DETOUR_EDGES_MAX):
            frontier = {edge.end for index in frontier for edge in self.edges[index] if self._is_plain(edge)}
            if end in frontier:
                return True
        return False

    def _keep_crossing(self, border: NavEdge) -> None:
        """Where no straight walk joins two waypoints, keeps as few of the samples between as it can."""
        way = self._way_from_owner(border.start) + self._way_from_owner(border.end)[::-1]
        at = 0
        while at < len(way) - 1:
            start, origin, step = way[at], way[at].position, len(way) - 1
            self._samples.pose(start.stop, start.position)
            while step > at + 1 and not self._terrain.reaches(origin, way[step].position, careful=True):
                step -= 1
            end = way[step]
            penalty = self._terrain.walk(start.position, end.position).penalty + _EDGE_PENALTY
            self._keep(_walk_edge(start, end), penalty)
            at = step

    def _way_from_owner(self, index: int) -> list[SampleNode]:
        way = [index]
        while way[-1] in self._claims:
            way.append(self._claims[way[-1]].start)
        return [self._samples.nodes[step] for step in reversed(way)]

    def _runs_along_a_ledge(self, edge: NavEdge) -> bool:
        """Whether a walk has no firm ground under it. This counts only in platforming, where a slip kills."""
        terrain, start = self._terrain, self._samples.nodes[edge.start]
        if not terrain.platforming or not self._is_plain(edge) or start.stop is not None:
            return False
        return not terrain.is_firm(start.position.lerp(edge.target, 0.5))

    def _keep(self, edge: NavEdge, penalty: int) -> None:
        edges = self.edges.setdefault(edge.start, [])
        self.edges.setdefault(edge.end, [])
        if all(other.end != edge.end for other in edges):
            penalty += _LEDGE_PENALTY if self._runs_along_a_ledge(edge) else 0
            cost = edge.cost + penalty
            edges.append(NavEdge(edge.kind, edge.start, edge.end, edge.target, cost, edge.condition))


def _walk_edge(start: SampleNode, end: SampleNode) -> NavEdge:
    return NavEdge(WALK, start.index, end.index, end.position, int(start.position.distance(end.position)))
