"""A* over the navigation graph, in instalments, so that no tick pays for a whole search."""

from heapq import heappop, heappush
from typing import Final

from overtick_server.bots.navigation.graph import ABOARD, NO_GATE, Link, Navigation

SHUT: Final = -1  # As a gate's toll.
GONE: Final = -2  # The mover was removed: it neither bars the way nor bears anyone.
_HASTE: Final = 1.15  # Overrating the distance left looks at far fewer nodes, for slightly longer routes.
_INDEX_BITS: Final = 24


class Search:
    """Once `done`, `route` has the links from the last to the first, or is None if there is no way.

    It leads to `end`, the nearest of the ends.
    """

    def __init__(
        self,
        navigation: Navigation,
        start: int,
        ends: list[int],
        gate_tolls: list[int],
        link_tolls: dict[Link, int],
    ) -> None:
        self.done = False
        self.route: list[Link] | None = None
        self.end = ends[0]
        self._nodes: Final = navigation.nodes
        self._ends: Final = set(ends)
        self._haste: Final = _HASTE if len(ends) == 1 else 0.0
        self._gate_tolls: Final = gate_tolls
        self._link_tolls: Final = link_tolls
        self._costs: Final = {start: 0}
        self._arrivals: Final[dict[int, Link]] = {}
        self._closed: Final[set[int]] = set()
        self._open: Final = [start]

    def advance(self, budget: int) -> int:
        """Looks at up to this many nodes, and returns what is left of the budget."""
        while budget > 0 and not self.done:
            budget -= 1
            index = heappop(self._open) & (1 << _INDEX_BITS) - 1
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
        for link in self._nodes[index].links:
            toll = 0 if link.gate == NO_GATE else self._gate_tolls[link.gate]
            if toll == SHUT or link.end in self._closed:
                continue
            if toll == GONE and self._nodes[link.end].flags & ABOARD:
                continue
            cost = (
                spent + link.cost + max(0, toll) + (self._link_tolls.get(link, 0) if self._link_tolls else 0)
            )
            if cost < self._costs.get(link.end, cost + 1):
                self._costs[link.end], self._arrivals[link.end] = cost, link
                left = int(self._nodes[link.end].position.distance(destination) * self._haste)
                heappush(self._open, (cost + left) << _INDEX_BITS | link.end)

    def _route(self) -> list[Link]:
        route, index = [], self.end
        while index in self._arrivals:
            route.append(self._arrivals[index])
            index = route[-1].start
        return route
