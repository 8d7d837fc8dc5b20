"""A* search over the navigation graph, spread over several ticks so that no tick pays for a whole search."""

from heapq import heappop, heappush
from typing import Final

from overtick.geom.ranking import INDEX_BITS, INDEX_MASK
from overtick_server.bots.navigation.graph import NavEdge, NavGraph
from overtick_server.bots.navigation.kinds import ALWAYS, ON_MOVER

CLOSED: Final = -1  # A penalty that means that the condition cannot be met.
REMOVED: Final = -2  # A penalty that means that the mover is gone: it blocks nothing and carries nobody.
# Weighted A*: overrating the distance left expands far fewer nodes, for slightly longer routes.
_HEURISTIC_WEIGHT: Final = 1.15


class AStarSearch:
    """A search from `start` to the nearest of `ends`, which it leaves in `end`.

    Once `done`, `route` has the edges from the last to the first, or is None if there is no route.
    """

    def __init__(
        self,
        navigation: NavGraph,
        start: int,
        ends: list[int],
        condition_penalties: list[int],
        edge_penalties: dict[NavEdge, int],
    ) -> None:
        self.done = False
        self.route: list[NavEdge] | None = None
        self.end = ends[0]
        self._nodes: Final = navigation.nodes
        self._ends: Final = set(ends)
        self._heuristic_weight: Final = _HEURISTIC_WEIGHT if len(ends) == 1 else 0.0
        self._condition_penalties: Final = condition_penalties
        self._edge_penalties: Final = edge_penalties
        self._costs: Final = {start: 0}
        self._came_from: Final[dict[int, NavEdge]] = {}
        self._closed: Final[set[int]] = set()
        self._open: Final = [start]

    def advance(self, budget: int) -> int:
        """Expands up to `budget` nodes, and returns what is left of the budget."""
        while budget > 0 and not self.done:
            budget -= 1
            index = heappop(self._open) & INDEX_MASK
            if index in self._ends:
                self.end = index
                self.route = self._route()
            elif index not in self._closed:
                self._expand(index)
            self.done = self.route is not None or not self._open
        return budget

    def _expand(self, index: int) -> None:
        self._closed.add(index)
        destination, spent = self._nodes[self.end].position, self._costs[index]
        for edge in self._nodes[index].edges:
            penalty = 0 if edge.condition == ALWAYS else self._condition_penalties[edge.condition]
            if penalty == CLOSED or edge.end in self._closed:
                continue
            if penalty == REMOVED and self._nodes[edge.end].flags & ON_MOVER:
                continue
            failure_penalty = self._edge_penalties.get(edge, 0) if self._edge_penalties else 0
            cost = spent + edge.cost + max(0, penalty) + failure_penalty
            if cost < self._costs.get(edge.end, cost + 1):
                self._costs[edge.end], self._came_from[edge.end] = cost, edge
                left = int(self._nodes[edge.end].position.distance(destination) * self._heuristic_weight)
                heappush(self._open, (cost + left) << INDEX_BITS | edge.end)

    def _route(self) -> list[NavEdge]:
        route, index = [], self.end
        while index in self._came_from:
            route.append(self._came_from[index])
            index = route[-1].start
        return route
