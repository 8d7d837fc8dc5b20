"""The UDP socket to one server."""

import contextlib
import socket

from overtick.errors import UserError
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

_DATAGRAMS_PER_DRAIN_MAX = 512  # Four seconds of snapshots; a flood cannot hold up a frame.


class UdpSocket:
    """Never blocks. It tries all of a host's addresses at once, and keeps to the first that answers.

    The socket is not `connect`ed, as that would tie it to this machine's present address.
    """

    def __init__(self, addresses: list[Address]) -> None:
        self._paths: list[tuple[socket.socket, Address]] = []
        for address in addresses:
            with contextlib.suppress(OSError):  # A machine may lack IPv4 or IPv6 altogether.
                family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
                path = socket.socket(family, socket.SOCK_DGRAM)
                path.setblocking(False)
                self._paths.append((path, address))
        if not self._paths:
            raise UserError(f"This machine has no network that reaches {addresses[0][0]}.")

    def send(self, datagram: bytes) -> None:
        for path, address in self._paths:
            with contextlib.suppress(OSError):  # To the connection, this is one more lost datagram.
                path.sendto(datagram, address)

    def receive(self) -> list[bytes]:
        for path in self._paths:
            if datagrams := _drain(path[0]):
                self._keep_only([path])
                return datagrams
        return []

    def close(self) -> None:
        self._keep_only([])

    def _keep_only(self, kept: list[tuple[socket.socket, Address]]) -> None:
        for path in self._paths:
            if path not in kept:
                path[0].close()
        self._paths = kept


def _drain(path: socket.socket) -> list[bytes]:
    datagrams: list[bytes] = []
    with contextlib.suppress(OSError):
        while len(datagrams) < _DATAGRAMS_PER_DRAIN_MAX:
            datagrams.append(path.recv(DATAGRAM_BYTES_MAX + 1))
    return datagrams
