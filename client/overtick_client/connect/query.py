"""Server queries (A2S_INFO) and LAN discovery for the server browser. Nothing here blocks."""

from dataclasses import dataclass

from overtick.net import a2s
from overtick.net.address import DEFAULT_PORT
from overtick.net.wire import Address
from overtick_client.platform.interface import QuerySocket

LAN_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 8)
SERVERS_MAX = 128
ANSWER_WAIT_S = 3.0
RETRY_S = 0.5


@dataclass(frozen=True)
class ServerInfo(a2s.InfoReply):
    ping_ms: int


@dataclass
class _Request:
    deadline_s: float
    challenge: bytes = b""
    sent_s: float = 0.0


class ServerQuery:
    """Sends nothing until it is asked to. The caller owns the socket, and calls `poll` in every frame."""

    def __init__(self, socket: QuerySocket) -> None:
        self.servers: dict[Address, ServerInfo] = {}
        self._requests: dict[Address, _Request] = {}
        self._socket = socket
        self._search_ends_s = float("-inf")

    def ask(self, address: Address, now_s: float) -> None:
        """Queries a numeric address. The server is added to `servers` if it answers, and removed if not."""
        request = self._requests.setdefault(address, _Request(now_s + ANSWER_WAIT_S))
        self._send_request(address, request, now_s)

    def is_asking(self, address: Address) -> bool:
        return address in self._requests

    def search_lan(self, now_s: float) -> None:
        self._search_ends_s = now_s + ANSWER_WAIT_S
        self._socket.broadcast(a2s.INFO_REQUEST, LAN_PORTS)

    def poll(self, now_s: float) -> None:
        for datagram, sender, waited_s in self._socket.receive():
            self._receive(datagram, sender, now_s, now_s - waited_s)
        for address, request in list(self._requests.items()):
            if now_s > request.deadline_s:
                del self._requests[address]
                self.servers.pop(address, None)
            elif now_s > request.sent_s + RETRY_S:
                self._send_request(address, request, now_s)

    def _receive(self, datagram: bytes, address: Address, now_s: float, arrived_s: float) -> None:
        is_challenge = datagram[: -a2s.CHALLENGE_BYTES] == a2s.CHALLENGE_REPLY
        if (
            is_challenge
            and now_s < self._search_ends_s
            and len(self._requests) + len(self.servers) < SERVERS_MAX
        ):
            self._requests.setdefault(address, _Request(now_s + ANSWER_WAIT_S))
        request = self._requests.get(address)
        if request is None:
            return
        if is_challenge and request.challenge != datagram[-a2s.CHALLENGE_BYTES :]:
            request.challenge = datagram[-a2s.CHALLENGE_BYTES :]
            self._send_request(address, request, now_s)
        elif info := a2s.decode_info(datagram):
            ping_ms = max(round((arrived_s - request.sent_s) * 1000), 0)
            self.servers[address] = ServerInfo(**vars(info), ping_ms=ping_ms)
            del self._requests[address]

    def _send_request(self, address: Address, request: _Request, now_s: float) -> None:
        request.sent_s = now_s
        self._socket.send(a2s.INFO_REQUEST + request.challenge, address)
