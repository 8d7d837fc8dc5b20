"""Reduces a chart to the few waypoints that keep all its ways, so that searching is cheap."""

from typing import Final

from overtick_server.bots.navigation.chart import Chart, Spot
from overtick_server.bots.navigation.graph import AFLOAT, NO_GATE, PORTAL, WALK, Link
from overtick_server.bots.navigation.terrain import ARRIVED

_RADIUS: Final = 100.0
_DETOUR_LINKS_MAX: Final = 3
_EDGE_TOLL: Final = 24
_LEDGE_TOLL: Final = 500


class Thinning:
    """Each waypoint owns the spots around it. `links` has the waypoints' links, by the index of the spot."""

    def __init__(self, chart: Chart, usable: list[bool], anchors: set[int]) -> None:
        self._chart: Final = chart
        self._spots: Final = [spot for spot in chart.spots if usable[spot.index]]
        self._harms: Final = [chart.terrain.harm(spot.position) for spot in chart.spots]
        self._owners: Final = [-1] * len(chart.spots)
        self._claims: Final[dict[int, Link]] = {}  # The link by which its owner got to each spot.
        self.links: Final[dict[int, list[Link]]] = {}
        self._keep_hard_moves(usable, anchors)
        # Waypoints in the open come first, so that paths keep away from walls and edges.
        for spot in sorted(self._spots, key=self._rank):
            if self._owners[spot.index] in (-1, spot.index):
                self._claim_around(spot)
        borders: dict[tuple[int, int], Link] = {}
        for spot in self._spots:
            for link in spot.links:
                if self._is_border(link):
                    borders.setdefault((self._owners[link.start], self._owners[link.end]), link)
        for start, end in borders:
            self._join(chart.spots[start], chart.spots[end])
        for (start, end), link in borders.items():
            if not self._is_near(start, end):
                self._keep_crossing(link)

    def _keep_hard_moves(self, usable: list[bool], anchors: set[int]) -> None:
        for spot in self._spots:
            for link in spot.links:
                if usable[link.end] and not self._is_plain(link):
                    self._keep(link, 0)
                    anchors |= {link.start, link.end}
        for index in sorted(anchors):
            self._owners[index] = index

    def _is_plain(self, link: Link) -> bool:
        start, end = self._chart.spots[link.start], self._chart.spots[link.end]
        return (
            link.kind == WALK
            and link.gate == NO_GATE
            and start.berth is end.berth
            and self._harms[link.start] == self._harms[link.end]
            and not (start.flags | end.flags) & (AFLOAT | PORTAL)
        )

    def _is_border(self, link: Link) -> bool:
        return self._owners[link.end] not in (-1, self._owners[link.start]) and self._is_plain(link)

    def _rank(self, spot: Spot) -> int:
        if self._owners[spot.index] == spot.index:
            return 0
        spots = self._chart.spots
        return 1 + (len(spot.links) != 4) * 4 + sum([len(spots[link.end].links) != 4 for link in spot.links])

    def _claim_around(self, owner: Spot) -> None:
        self._owners[owner.index] = owner.index
        self.links.setdefault(owner.index, [])
        claimed = [owner]
        for spot in claimed:
            for link in spot.links:
                end = self._chart.spots[link.end]
                free = self._owners[link.end] < 0 and end.position.distance(owner.position) < _RADIUS
                if free and self._is_plain(link) and any(back.end == spot.index for back in end.links):
                    self._owners[link.end], self._claims[link.end] = owner.index, link
                    claimed.append(end)

    def _join(self, start: Spot, end: Spot) -> None:
        self._chart.pose(start.berth, start.position)
        stride = self._chart.terrain.walk(start.position, end.position, firmly=True)
        # A cut through slime would pass for a way between the two, and the dry way would be dropped.
        is_as_safe = stride.toll == 0 or self._harms[start.index] > 0
        if stride.outcome == ARRIVED and is_as_safe and abs(stride.end.z - end.position.z) < 2.0:
            cost = int(start.position.distance(end.position))
            self._keep(Link(WALK, start.index, end.index, end.position, cost, NO_GATE), stride.toll)

    def _is_near(self, start: int, end: int) -> bool:
        frontier = {start}
        for _ in range(_DETOUR_LINKS_MAX):
            frontier = {link.end for index in frontier for link in self.links[index] if self._is_plain(link)}
            if end in frontier:
                return True
        return False

    def _keep_crossing(self, border: Link) -> None:
        """Where no straight walk joins two waypoints, keeps the steps between, less those it can cut."""
        spots = self._chart.spots
        way = self._way_from_owner(border.start) + self._way_from_owner(border.end)[::-1]
        at = 0
        while at < len(way) - 1:
            start, step = spots[way[at]], len(way) - 1
            self._chart.pose(start.berth, start.position)
            while step > at + 1 and not self._chart.terrain.reaches(
                start.position, spots[way[step]].position, firmly=True
            ):
                step -= 1
            end = spots[way[step]]
            cost = int(start.position.distance(end.position))
            toll = self._chart.terrain.walk(start.position, end.position).toll + _EDGE_TOLL
            self._keep(Link(WALK, start.index, end.index, end.position, cost, NO_GATE), toll)
            at = step

    def _way_from_owner(self, index: int) -> list[int]:
        way = [index]
        while way[-1] in self._claims:
            way.append(self._claims[way[-1]].start)
        return way[::-1]

    def _runs_along_a_ledge(self, link: Link) -> bool:
        """In an expedition, where a slip costs a life."""
        terrain, start = self._chart.terrain, self._chart.spots[link.start]
        if not terrain.expedition or not self._is_plain(link) or start.berth is not None:
            return False
        return not terrain.is_firm(start.position.lerp(link.target, 0.5))

    def _keep(self, link: Link, toll: int) -> None:
        links = self.links.setdefault(link.start, [])
        self.links.setdefault(link.end, [])
        if all(other.end != link.end for other in links):
            toll += _LEDGE_TOLL if self._runs_along_a_ledge(link) else 0
            links.append(Link(link.kind, link.start, link.end, link.target, link.cost + toll, link.gate))
