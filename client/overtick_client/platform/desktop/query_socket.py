"""The server browser's UDP sockets: one for IPv4 and one for IPv6, each opened when it is first used."""

import contextlib
import socket
from ipaddress import IPv4Interface

import ifaddr

from overtick.net.wire import DATAGRAM_BYTES_MAX, Address

_DATAGRAMS_PER_POLL_MAX = 256


class UdpQuerySocket:
    def __init__(self) -> None:
        self._sockets: dict[socket.AddressFamily, socket.socket] = {}

    def send(self, datagram: bytes, address: Address) -> None:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        # A server that cannot be reached is treated like one that does not answer.
        with contextlib.suppress(OSError):
            if family not in self._sockets:
                self._sockets[family] = sock = socket.socket(family, socket.SOCK_DGRAM)
                sock.setblocking(False)
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
            self._sockets[family].sendto(datagram, address)

    def broadcast(self, datagram: bytes, ports: range) -> None:
        for host in _broadcast_hosts():
            for port in ports:
                self.send(datagram, (host, port))

    def receive(self) -> list[tuple[bytes, Address]]:
        received = []
        for sock in self._sockets.values():
            with contextlib.suppress(OSError):
                for _ in range(_DATAGRAMS_PER_POLL_MAX):
                    datagram, sender = sock.recvfrom(DATAGRAM_BYTES_MAX)
                    received.append((datagram, sender[:2]))
        return received

    def close(self) -> None:
        while self._sockets:
            self._sockets.popitem()[1].close()


def _broadcast_hosts() -> set[str]:
    """Returns each network's broadcast address, as 255.255.255.255 would reach only the default network."""
    addresses = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    interfaces = (IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in addresses)
    return {str(interface.network.broadcast_address) for interface in interfaces if not interface.is_loopback}
