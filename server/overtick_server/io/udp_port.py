"""UDP port: the game's sockets, bound to one address of this machine or to all of them."""

import errno
import socket
import sys
from typing import Any, Final

from overtick.errors import UserError
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address
from overtick_server.io.bind_errors import cause_of

# The receive buffer holds what 64 clients send during a freeze, where the system allows that much.
BUFFER_BYTES: Final = 4 * 1024 * 1024
BUFFER_BYTES_MIN: Final = 64 * 1024
# With this limit a flood costs a tick a few milliseconds at most, and the system drops the rest.
DATAGRAMS_PER_DRAIN_MAX: Final = 1024
ROUTES_MAX: Final = 4096
LINUX_IP_PKTINFO: Final = 8
ANCILLARY_BYTES: Final = 64

Ancillary = list[tuple[int, int, bytes]]


class _ReplyRoute:
    """Replies to a peer must come from the local address that it sent to, or its router drops them."""

    def __init__(self, sock: socket.socket, sender: Any, arrival: Ancillary) -> None:
        self.socket = sock
        self.sender = sender
        self.arrival = arrival
        # Keep the local address, and leave the choice of interface to the routing table.
        self.departure = [
            (level, kind, bytes(4) + data[4:] if level == socket.IPPROTO_IP else data[:16] + bytes(4))
            for level, kind, data in arrival
        ]


class UdpPort:
    """An empty `bind` means every IPv4 and IPv6 address; port 0, any free one. Raises UserError."""

    def __init__(self, bind: str, number: int, datagram_bytes_max: int = DATAGRAM_BYTES_MAX) -> None:
        self.sockets: list[socket.socket] = []
        self.number = number
        self.received_bytes = 0
        self.sent_bytes = 0
        # One byte over the limit shows that a datagram is too long.
        self._read_bytes = datagram_bytes_max + 1
        self._routes: dict[Address, _ReplyRoute] = {}
        self._tracks_address = sys.platform == "linux" and bind in ("", "0.0.0.0", "::")
        for host in [bind] if bind else ["0.0.0.0", "::"]:
            try:
                self._open(host)
            except (OSError, UnicodeError) as error:
                if not bind and getattr(error, "errno", 0) in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):
                    continue  # This machine has only the other kind of address.
                self.close()
                cause = cause_of(error)
                raise UserError(f"Cannot open UDP port {self.number} on {host}: {cause}.") from error

    @property
    def hosts(self) -> list[str]:
        return [sock.getsockname()[0] for sock in self.sockets]

    def drain(self) -> list[tuple[bytes, Address]]:
        """Returns the waiting datagrams. This loop costs a twentieth as much as a callback for each."""
        arrived: list[tuple[bytes, Address]] = []
        if len(self._routes) > ROUTES_MAX:
            self._routes.clear()  # A real client's route is back with its next datagram.
        for sock in self.sockets:
            for _ in range(DATAGRAMS_PER_DRAIN_MAX):
                try:
                    arrived.append(self._receive(sock))
                except BlockingIOError:
                    break
                except OSError:
                    continue  # Windows reports an earlier datagram's unreachable peer here.
        return arrived

    def send(self, datagram: bytes, address: Address) -> None:
        """Sends to an address that has sent to us. A datagram that cannot be sent is lost."""
        route = self._routes.get(address)
        if route is None:
            return
        try:
            if sys.platform == "linux" and route.departure:
                self.sent_bytes += route.socket.sendmsg([datagram], route.departure, 0, route.sender)
            else:
                self.sent_bytes += route.socket.sendto(datagram, route.sender)
        except OSError:
            return

    def close(self) -> None:
        for sock in self.sockets:
            sock.close()

    def _receive(self, sock: socket.socket) -> tuple[bytes, Address]:
        arrival: Ancillary = []
        if sys.platform == "linux" and self._tracks_address:
            datagram, arrival, _, sender = sock.recvmsg(self._read_bytes, ANCILLARY_BYTES)
        else:
            datagram, sender = sock.recvfrom(self._read_bytes)
        address: Address = (sender[0], sender[1])
        route = self._routes.get(address)
        if route is None or route.arrival != arrival:
            self._routes[address] = _ReplyRoute(sock, sender, arrival)
        self.received_bytes += len(datagram)
        return datagram, address

    def _open(self, host: str) -> None:
        family, kind, _, _, address = socket.getaddrinfo(host, self.number, type=socket.SOCK_DGRAM)[0]
        sock = socket.socket(family, kind)
        try:
            self._configure(sock)
            sock.bind(address)
        except OSError:
            sock.close()
            raise
        self.sockets.append(sock)
        self.number = sock.getsockname()[1]

    def _configure(self, sock: socket.socket) -> None:
        sock.setblocking(False)
        enlarge_receive_buffer(sock)
        if sock.family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
            if sys.platform == "linux" and self._tracks_address:
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, True)
        elif self._tracks_address:
            sock.setsockopt(socket.IPPROTO_IP, LINUX_IP_PKTINFO, True)


def enlarge_receive_buffer(sock: socket.socket) -> None:
    """Linux clamps a size that is over its limit, but the BSDs and macOS refuse it."""
    size = BUFFER_BYTES
    while size >= BUFFER_BYTES_MIN:
        try:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, size)
        except OSError:
            size //= 2
        else:
            return
