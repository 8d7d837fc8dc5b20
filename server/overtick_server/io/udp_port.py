"""UDP port: the game's sockets, bound to one address of this machine or to all of them."""

import contextlib
import errno
import socket
import sys
from typing import Any, Final

from overtick.errors import UserError
from overtick.net import a2s
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address, Datagrams
from overtick_server.io.batched_socket import CAN_BATCH, BatchedSocket
from overtick_server.io.bind_errors import cause_of

# The receive buffer holds what 64 clients send during a freeze, where the system allows that much.
BUFFER_BYTES: Final = 4 * 1024 * 1024
BUFFER_BYTES_MIN: Final = 64 * 1024
# With this limit a flood costs a tick a few milliseconds at most, and the system drops the rest.
DATAGRAMS_PER_DRAIN_MAX: Final = 1024
ROUTES_MAX: Final = 4096
LINUX_IP_PKTINFO: Final = 8
_QUERY_PREFIX: Final = a2s.PREFIX


class _PlainSocket:
    """One system call for each datagram."""

    def __init__(self, sock: socket.socket, read_bytes: int) -> None:
        self._socket = sock
        self._read_bytes = read_bytes
        self._senders: dict[Address, Any] = {}  # An IPv6 sender has a scope too.

    def receive(self, arrived: Datagrams, count_max: int) -> None:
        if len(self._senders) > ROUTES_MAX:
            self._senders.clear()  # A real client is back with its next datagram.
        for _ in range(count_max):
            try:
                datagram, sender = self._socket.recvfrom(self._read_bytes)
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports an earlier datagram's unreachable peer here.
            self._senders[sender[0], sender[1]] = sender
            arrived.append((datagram, (sender[0], sender[1])))

    def send(self, datagrams: Datagrams) -> int:
        sent_bytes = 0
        for datagram, address in datagrams:
            if sender := self._senders.get(address):
                with contextlib.suppress(OSError):
                    sent_bytes += self._socket.sendto(datagram, sender)
        return sent_bytes


class UdpPort:
    """An empty `bind` means every IPv4 and IPv6 address; port 0, any free one. Raises UserError."""

    def __init__(
        self, bind: str, number: int, datagram_bytes_max: int = DATAGRAM_BYTES_MAX, batches: bool = CAN_BATCH
    ) -> None:
        self.sockets: list[socket.socket] = []
        self.number = number
        self.received_bytes = 0
        self.sent_bytes = 0
        # One byte over the limit shows that a datagram is too long.
        self._read_bytes = datagram_bytes_max + 1
        self._ends: list[BatchedSocket | _PlainSocket] = []
        self._batches = batches
        self._tracks_address = batches and bind in ("", "0.0.0.0", "::")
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

    def drain(self) -> Datagrams:
        """Returns the waiting datagrams. Taking them in one go costs far less than a callback for each."""
        arrived: Datagrams = []
        for end in self._ends:
            end.receive(arrived, DATAGRAMS_PER_DRAIN_MAX)
        for datagram, _ in arrived:
            self.received_bytes += len(datagram)
        return arrived

    def send(self, datagrams: Datagrams) -> None:
        """Sends those whose addresses have sent to us. A datagram that cannot be sent is lost."""
        for end in self._ends:
            self.sent_bytes += end.send(datagrams)

    def close(self) -> None:
        for sock in self.sockets:
            sock.close()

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
        if self._batches:
            self._ends.append(BatchedSocket(sock, self._read_bytes, ROUTES_MAX))
        else:
            self._ends.append(_PlainSocket(sock, self._read_bytes))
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


def take_queries(arrived: Datagrams) -> Datagrams:
    """Removes the server queries, which share the game's port, and returns them."""
    queries = [each for each in arrived if each[0].startswith(_QUERY_PREFIX)]
    if queries:
        arrived[:] = [each for each in arrived if not each[0].startswith(_QUERY_PREFIX)]
    return queries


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
