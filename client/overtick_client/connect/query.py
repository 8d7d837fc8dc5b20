"""Asking servers what they play, and searching the local network for them, without ever blocking."""

import contextlib
import socket
from dataclasses import dataclass
from ipaddress import IPv4Interface

import ifaddr

from overtick.net import a2s
from overtick.net.address import DEFAULT_PORT
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

LAN_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 8)
SERVERS_MAX = 128
DATAGRAMS_PER_POLL_MAX = 256
ANSWER_WAIT_S = 3.0
RETRY_S = 0.5


@dataclass(frozen=True)
class ServerInfo(a2s.InfoReply):
    ping_ms: int


@dataclass
class _Question:
    deadline_s: float
    challenge: bytes = b""
    sent_s: float = 0.0


class ServerQuery:
    """Sends nothing until asked. Call `poll` every frame: a ping is only as exact as that."""

    def __init__(self) -> None:
        self.servers: dict[Address, ServerInfo] = {}
        self._questions: dict[Address, _Question] = {}
        self._sockets: dict[socket.AddressFamily, socket.socket] = {}
        self._search_ends_s = float("-inf")

    def ask(self, address: Address, now_s: float) -> None:
        """`address` is numeric. The server appears in `servers` if it answers, and leaves it if not."""
        self._repeat(address, self._questions.setdefault(address, _Question(now_s + ANSWER_WAIT_S)), now_s)

    def search_lan(self, now_s: float) -> None:
        self._search_ends_s = now_s + ANSWER_WAIT_S
        for host in _broadcast_hosts():
            for port in LAN_PORTS:
                self._send(a2s.INFO_REQUEST, (host, port))

    def poll(self, now_s: float) -> None:
        for sock in list(self._sockets.values()):
            with contextlib.suppress(OSError):
                for _ in range(DATAGRAMS_PER_POLL_MAX):
                    datagram, sender = sock.recvfrom(DATAGRAM_BYTES_MAX)
                    self._receive(datagram, (sender[0], sender[1]), now_s)
        for address, question in list(self._questions.items()):
            if now_s > question.deadline_s:
                del self._questions[address]
                self.servers.pop(address, None)
            elif now_s > question.sent_s + RETRY_S:
                self._repeat(address, question, now_s)

    def close(self) -> None:
        while self._sockets:
            self._sockets.popitem()[1].close()

    def _receive(self, datagram: bytes, address: Address, now_s: float) -> None:
        is_challenge = datagram[: -a2s.CHALLENGE_BYTES] == a2s.CHALLENGE_REPLY
        if (
            is_challenge
            and now_s < self._search_ends_s
            and len(self._questions) + len(self.servers) < SERVERS_MAX
        ):
            self._questions.setdefault(address, _Question(now_s + ANSWER_WAIT_S))
        question = self._questions.get(address)
        if question is None:
            return
        if is_challenge and question.challenge != datagram[-a2s.CHALLENGE_BYTES :]:
            question.challenge = datagram[-a2s.CHALLENGE_BYTES :]
            self._repeat(address, question, now_s)
        elif info := a2s.decode_info(datagram):
            self.servers[address] = ServerInfo(**vars(info), ping_ms=round((now_s - question.sent_s) * 1000))
            del self._questions[address]

    def _repeat(self, address: Address, question: _Question, now_s: float) -> None:
        question.sent_s = now_s
        self._send(a2s.INFO_REQUEST + question.challenge, address)

    def _send(self, datagram: bytes, address: Address) -> None:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        # A server that cannot be reached is one that does not answer.
        with contextlib.suppress(OSError):
            if family not in self._sockets:
                self._sockets[family] = sock = socket.socket(family, socket.SOCK_DGRAM)
                sock.setblocking(False)
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
            self._sockets[family].sendto(datagram, address)


def _broadcast_hosts() -> set[str]:
    """One for each network of this machine: 255.255.255.255 would reach only the default one."""
    addresses = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    interfaces = (IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in addresses)
    return {str(interface.network.broadcast_address) for interface in interfaces if not interface.is_loopback}
