"""The socket to one server."""

import contextlib
import socket

from overtick.errors import UserError
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

_DATAGRAMS_PER_DRAIN_MAX = 512  # Four seconds of snapshots; a flood cannot hold up a frame.


class UdpSocket:
    """Never blocks. It tries all of a host's addresses at once, and keeps to the first that answers.

    It is not `connect`ed, as that would tie it to this machine's present address.
    """

    def __init__(self, addresses: list[Address]) -> None:
        self._routes: list[tuple[socket.socket, Address]] = []
        for address in addresses:
            with contextlib.suppress(OSError):  # A machine may lack IPv4 or IPv6 altogether.
                family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
                route = socket.socket(family, socket.SOCK_DGRAM)
                route.setblocking(False)
                self._routes.append((route, address))
        if not self._routes:
            raise UserError(f"This machine has no network that reaches {addresses[0][0]}.")

    def send(self, datagram: bytes) -> None:
        for route, address in self._routes:
            with contextlib.suppress(OSError):  # To the connection, this is one more lost datagram.
                route.sendto(datagram, address)

    def receive(self) -> list[bytes]:
        for route in self._routes:
            if datagrams := _drain(route[0]):
                self._keep_only([route])
                return datagrams
        return []

    def close(self) -> None:
        self._keep_only([])

    def _keep_only(self, kept: list[tuple[socket.socket, Address]]) -> None:
        for route in self._routes:
            if route not in kept:
                route[0].close()
        self._routes = kept


def _drain(route: socket.socket) -> list[bytes]:
    datagrams: list[bytes] = []
    with contextlib.suppress(OSError):
        while len(datagrams) < _DATAGRAMS_PER_DRAIN_MAX:
            datagrams.append(route.recv(DATAGRAM_BYTES_MAX + 1))
    return datagrams
