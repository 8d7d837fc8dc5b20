"""Server browser: the answers that the join page shows. Only the servers in the open list are queried."""

import contextlib
from collections.abc import Callable

from overtick.errors import UserError
from overtick.net.address import format_address, parse_address
from overtick.net.wire import Address
from overtick_client.connect.query import ANSWER_WAIT_S, SERVERS_MAX, ServerQuery
from overtick_client.connect.ranking import ServerRow
from overtick_client.platform.interface import PendingServer, QuerySocket


class ServerBrowser:
    """Servers are identified by their addresses as the player wrote them."""

    def __init__(self, look_up: Callable[[Address], PendingServer], socket: QuerySocket) -> None:
        self._look_up, self._socket = look_up, socket
        self._query = ServerQuery(self._socket)
        self._lookups: dict[str, PendingServer] = {}
        self._numeric: dict[str, list[Address]] = {}
        self._answers_due_s = 0.0

    def close(self) -> None:
        self._socket.close()
        self._query, self._lookups, self._numeric = ServerQuery(self._socket), {}, {}

    def ask(self, servers: list[str], now_s: float) -> None:
        self.close()
        self._answers_due_s = now_s + ANSWER_WAIT_S
        for server in servers[:SERVERS_MAX]:
            with contextlib.suppress(UserError):  # A saved line that is not an address gets no answer.
                self._lookups[server] = self._look_up(parse_address(server))

    def search_lan(self, now_s: float) -> None:
        self.ask([], now_s)
        self._query.search_lan(now_s)

    def poll(self, now_s: float) -> None:
        finished = [server for server, lookup in self._lookups.items() if lookup.addresses or lookup.failure]
        for server in finished:
            self._numeric[server] = self._lookups.pop(server).addresses
            for address in self._numeric[server]:
                self._query.ask(address, now_s)
        self._query.poll(now_s)

    def is_waiting(self, now_s: float) -> bool:
        return now_s < self._answers_due_s

    def found(self) -> list[ServerRow]:
        return [ServerRow(format_address(at), info, info.ping_ms) for at, info in self._query.servers.items()]

    def answers(self, servers: list[str], now_s: float) -> list[ServerRow]:
        known, rows = self._query.servers, []
        for each in dict.fromkeys(servers):
            info = next((known[at] for at in self._numeric.get(each, ()) if at in known), None)
            rows.append(ServerRow(each, info, info.ping_ms if info else None, not self.is_waiting(now_s)))
        return rows
