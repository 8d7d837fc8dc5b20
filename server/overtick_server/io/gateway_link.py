"""The link between a server and its gateway: batches of datagrams, each with its browser's address.

It is UDP on loopback. Any program on this machine could send to it, so the gateway starts each batch with a
secret that the server gave it through a pipe.
"""

import hmac
import os
import socket

import msgspec

from overtick.net.wire import BROWSER_PORT_OFFSET, Address, Datagrams
from overtick_server.io.udp_port import enlarge_receive_buffer

LOOPBACK = "127.0.0.1"
SECRET_BYTES = 16
BATCH_BYTES_MAX = 9216  # macOS sends no larger datagram.
BATCH_BYTES = 7000  # A batch goes once it has this much.
ENTRY_OVERHEAD_BYTES = 80
BATCHES_PER_DRAIN_MAX = 1024

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Datagrams).decode


class _End:
    def __init__(self) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setblocking(False)
        enlarge_receive_buffer(self.socket)
        self.socket.bind((LOOPBACK, 0))

    def close(self) -> None:
        self.socket.close()

    def _receive(self) -> Datagrams:
        batches = []
        for _ in range(BATCHES_PER_DRAIN_MAX):
            try:
                batches.append(self.socket.recvfrom(BATCH_BYTES_MAX))
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports an earlier datagram's unreachable peer here.
        return batches

    def _send(self, prefix: bytes, datagrams: Datagrams, address: Address) -> None:
        start = size = 0
        for end, (datagram, _) in enumerate(datagrams, 1):
            size += len(datagram) + ENTRY_OVERHEAD_BYTES
            if size >= BATCH_BYTES or end == len(datagrams):
                batch, start, size = prefix + _encode(datagrams[start:end]), end, 0
                try:
                    self.socket.sendto(batch, address)
                except OSError:
                    continue


class ServerEnd(_End):
    """Adds BROWSER_PORT_OFFSET to each port, so that no browser shares an address with a native game."""

    def __init__(self) -> None:
        super().__init__()
        self.port: int = self.socket.getsockname()[1]
        self.secret = os.urandom(SECRET_BYTES)
        self.received_bytes = self.sent_bytes = 0
        self._gateway: Address | None = None

    def drain(self) -> Datagrams:
        arrived: Datagrams = []
        for batch, sender in self._receive():
            if hmac.compare_digest(batch[:SECRET_BYTES], self.secret):
                self._gateway = sender
                arrived += _decode(batch[SECRET_BYTES:])
        self.received_bytes += sum(len(datagram) for datagram, _ in arrived)
        return [(datagram, (host, port + BROWSER_PORT_OFFSET)) for datagram, (host, port) in arrived]

    def send(self, datagrams: Datagrams) -> None:
        """Sends those that are for browsers."""
        if self._gateway is not None:
            offset = BROWSER_PORT_OFFSET
            ours = [
                (datagram, (host, port - offset)) for datagram, (host, port) in datagrams if port >= offset
            ]
            self.sent_bytes += sum(len(datagram) for datagram, _ in ours)
            self._send(b"", ours, self._gateway)


class GatewayEnd(_End):
    def __init__(self, server_port: int, secret: bytes) -> None:
        super().__init__()
        self._server = (LOOPBACK, server_port)
        self._secret = secret

    def drain(self) -> Datagrams:
        return [
            entry for batch, sender in self._receive() if sender == self._server for entry in _decode(batch)
        ]

    def send(self, datagrams: Datagrams) -> None:
        self._send(self._secret, datagrams, self._server)
