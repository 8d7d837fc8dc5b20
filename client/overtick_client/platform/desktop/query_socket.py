"""The server browser's UDP sockets: one for IPv4 and one for IPv6, each opened when it is first used."""

import contextlib
import select
import socket
import threading
import time
from collections import deque
from ipaddress import IPv4Interface

import ifaddr

from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

_DATAGRAMS_PER_POLL_MAX = 256
_CLOSE_CHECK_S = 0.25


class UdpQuerySocket:
    """A thread notes when each answer arrives, or a ping would include the wait for the next frame."""

    def __init__(self) -> None:
        self._sockets: dict[socket.AddressFamily, socket.socket] = {}
        self._arrivals: deque[tuple[bytes, Address, float]] = deque(maxlen=_DATAGRAMS_PER_POLL_MAX)

    def send(self, datagram: bytes, address: Address) -> None:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        # A server that cannot be reached is treated like one that does not answer.
        with contextlib.suppress(OSError):
            if family not in self._sockets:
                self._sockets[family] = sock = socket.socket(family, socket.SOCK_DGRAM)
                sock.setblocking(False)
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
                threading.Thread(target=self._listen, args=(sock,), daemon=True).start()
            self._sockets[family].sendto(datagram, address)

    def broadcast(self, datagram: bytes, ports: range) -> None:
        for host in _broadcast_hosts():
            for port in ports:
                self.send(datagram, (host, port))

    def receive(self) -> list[tuple[bytes, Address, float]]:
        arrivals = [self._arrivals.popleft() for _ in range(len(self._arrivals))]
        now_s = time.perf_counter()
        return [(datagram, sender, now_s - arrived_s) for datagram, sender, arrived_s in arrivals]

    def close(self) -> None:
        self._sockets, self._arrivals = {}, deque(maxlen=_DATAGRAMS_PER_POLL_MAX)

    def _listen(self, sock: socket.socket) -> None:
        """Closes the socket, once `close` has let go of it."""
        arrivals = self._arrivals
        with sock:
            while self._sockets.get(sock.family) is sock:
                if select.select([sock], [], [], _CLOSE_CHECK_S)[0]:
                    with contextlib.suppress(OSError):
                        datagram, sender = sock.recvfrom(DATAGRAM_BYTES_MAX)
                        arrivals.append((datagram, sender[:2], time.perf_counter()))


def _broadcast_hosts() -> set[str]:
    """Returns each network's broadcast address, as 255.255.255.255 would reach only the default network."""
    addresses = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    interfaces = (IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in addresses)
    return {str(interface.network.broadcast_address) for interface in interfaces if not interface.is_loopback}
