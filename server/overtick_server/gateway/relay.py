"""The relay: moves datagrams between the browsers' UDP port and the link to the server."""

import asyncio
import contextlib
from collections.abc import Iterator

from overtick.net.wire import Address
from overtick_server.containment import contained
from overtick_server.gateway.endpoint import Endpoint
from overtick_server.io.gateway_link import GatewayEnd
from overtick_server.io.udp_port import UdpPort

UPDATE_EVERY_S = 0.1


class Relay:
    def __init__(self, endpoint: Endpoint, port: UdpPort, link: GatewayEnd) -> None:
        self._endpoint = endpoint
        self._port = port
        self._link = link
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        readers = dict.fromkeys(self._port.sockets, self._from_browsers)
        readers[self._link.socket] = self._from_server
        for sock, reader in readers.items():
            self._loop.add_reader(sock, reader)
        try:
            yield
        finally:
            for sock in readers:
                self._loop.remove_reader(sock)
            self._from_server()  # A server that stops has just told its players why.
            self._endpoint.close()
            self._send()

    def _from_browsers(self) -> None:
        now_s = self._loop.time()
        arrived: list[tuple[bytes, Address]] = []
        for datagram, address in self._port.drain():
            with contained("a browser's datagram"):
                arrived += [
                    (message, address) for message in self._endpoint.receive(datagram, address, now_s)
                ]
        self._link.send(arrived)
        self._send()
        if self._timer is None:
            self._update()

    def _from_server(self) -> None:
        now_s = self._loop.time()
        for datagram, address in self._link.drain():
            self._endpoint.send(datagram, address, now_s)
        self._send()

    def _update(self) -> None:
        """With no browser connected, the process sleeps."""
        self._timer = self._loop.call_later(UPDATE_EVERY_S, self._update) if len(self._endpoint) else None
        self._endpoint.update(self._loop.time())
        self._send()

    def _send(self) -> None:
        for datagram, address in self._endpoint.outgoing():
            self._port.send(datagram, address)
