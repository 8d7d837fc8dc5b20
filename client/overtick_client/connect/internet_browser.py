"""The internet server browser: the servers of the player's lists, pinged, filtered and sorted."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

from overtick.net.a2s import InfoReply
from overtick.net.address import format_address
from overtick.net.limits import TokenBucket
from overtick.net.wire import Address
from overtick_client.connect.query import ServerQuery
from overtick_client.connect.ranking import ORDERS, ServerFilter, ServerRow, best_of, people
from overtick_client.connect.server_lists import ServerLists, Servers
from overtick_client.platform.interface import QuerySocket, StartDownload

PINGS_PER_S = 50.0  # A home router's table of connections is small.
BUSIEST_PINGED = 256  # The others are pinged only as they come into view.
PING_AGAIN_S = 30.0
SORT_BY_PING_EVERY_S = 1.0


class InternetBrowser:
    """The screen sets `filter`, `order` and `is_reversed`, calls `poll` in every frame, and shows `rows`."""

    def __init__(self, socket: QuerySocket, start_download: StartDownload) -> None:
        self.lists = ServerLists(start_download)
        self.filter, self.order, self.is_reversed = ServerFilter(), "People", False
        self.shown: list[Address] = []
        self._socket = socket
        self._pings = TokenBucket(PINGS_PER_S, PINGS_PER_S / 2)
        self.close()

    def close(self) -> None:
        """Forgets all that it has heard. The next `poll` starts again."""
        self.lists.close()
        self._socket.close()
        self._query = ServerQuery(self._socket)
        self._asked_s: dict[Address, float] = {}
        self._to_ping: deque[Address] = deque()
        self._sorted: tuple[Servers, object] = ({}, None)

    def poll(self, urls: list[str], now_s: float) -> None:
        self.lists.poll(urls, now_s)
        self._query.poll(now_s)
        servers = self.lists.servers
        period = now_s // SORT_BY_PING_EVERY_S if self.order == "Ping" else 0
        choices = (self.filter, self.order, self.is_reversed, period)
        if servers is not self._sorted[0] or choices != self._sorted[1]:
            self._sorted = (servers, choices)
            self._sort(servers)
        while self._to_ping and self._pings.has(now_s):
            self._ping(self._to_ping.popleft(), now_s)

    def rows(self, first: int, count: int) -> list[ServerRow]:
        """Returns the rows in view, which are the next to be pinged."""
        in_view = self.shown[first : first + count]
        self._to_ping.extendleft(at for at in in_view if at not in self._asked_s)
        return list(self._rows(in_view))

    def best(self) -> ServerRow | None:
        listed = (at for at in self._query.servers if at in self.lists.servers)
        return best_of(row for row in self._rows(listed) if row.info and self.filter.passes(row.info))

    def _sort(self, servers: Servers) -> None:
        key, answers = ORDERS[self.order], self._query.servers

        def place(item: tuple[Address, InfoReply]) -> Any:
            answer = answers.get(item[0])
            return key(item[1], answer.ping_ms if answer else None)

        passing = [item for item in servers.items() if self.filter.passes(item[1])]
        busiest = sorted(passing, key=lambda item: -people(item[1]))
        self._to_ping = deque(at for at, _ in islice(busiest, BUSIEST_PINGED))
        self.shown = [at for at, _ in sorted(busiest, key=place, reverse=self.is_reversed)]

    def _ping(self, address: Address, now_s: float) -> None:
        if now_s >= self._asked_s.get(address, -PING_AGAIN_S) + PING_AGAIN_S and self._pings.take(now_s):
            self._asked_s[address] = now_s
            self._query.ask(address, now_s)

    def _rows(self, addresses: Iterable[Address]) -> Iterable[ServerRow]:
        for address in addresses:
            answer = self._query.servers.get(address)
            is_silent = not answer and address in self._asked_s and not self._query.is_asking(address)
            ping_ms = answer.ping_ms if answer else None
            yield ServerRow(format_address(address), self.lists.servers[address], ping_ms, is_silent)
