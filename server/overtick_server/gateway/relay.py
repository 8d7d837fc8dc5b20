"""The relay: moves datagrams between the browsers' UDP port and the link to the server.

It has a thread of its own with a bare `select`, because waking asyncio costs as much again as the datagram.
"""

import logging
import select
import time

from overtick.net.wire import Address
from overtick_server.gateway.endpoint import Endpoint
from overtick_server.io.gateway_link import GatewayEnd
from overtick_server.io.udp_port import UdpPort

log = logging.getLogger(__name__)

UPDATE_EVERY_S = 0.1


class Relay:
    def __init__(self, endpoint: Endpoint, port: UdpPort, link: GatewayEnd) -> None:
        self.is_stopping = False
        self._endpoint = endpoint
        self._port = port
        self._link = link

    def run(self) -> None:
        """Returns soon after `is_stopping` is set."""
        link = self._link.socket
        sockets, update_due_s = [link, *self._port.sockets], 0.0
        while not self.is_stopping:
            ready = select.select(sockets, (), (), UPDATE_EVERY_S)[0]
            now_s = time.monotonic()
            if link in ready:
                ready.remove(link)
                self._from_server(now_s)
            if ready:
                self._from_browsers(now_s)
            if now_s >= update_due_s:
                update_due_s = now_s + UPDATE_EVERY_S
                self._endpoint.update(now_s)
            self._send()
        self._from_server(time.monotonic())  # A server that stops has just told its players why.
        self._endpoint.close()
        self._send()

    def _from_browsers(self, now_s: float) -> None:
        arrived: list[tuple[bytes, Address]] = []
        for datagram, address in self._port.drain():
            try:
                for message in self._endpoint.receive(datagram, address, now_s):
                    arrived.append((message, address))
            except Exception:
                log.exception("a browser's datagram failed")
        self._link.send(arrived)

    def _from_server(self, now_s: float) -> None:
        for datagram, address in self._link.drain():
            self._endpoint.send(datagram, address, now_s)

    def _send(self) -> None:
        self._port.send(self._endpoint.outgoing())
