"""Datagrams to a server: over WebRTC to the page's gateway, or by message to a local one in a Web Worker."""

from msgspec import json

from overtick.files.keys import own_keys
from overtick.net.wire import Address
from overtick_client.platform.web.page import Link, Page


class LinkedServer:
    """Both the `PendingServer` and, once it has an address, the `DatagramSocket` to it."""

    def __init__(self, link: Link, address: Address) -> None:
        self._link, self._address = link, address
        self.send, self.close, self.stop = link.send, link.close, link.close
        self._receive = link.receive

    @property
    def addresses(self) -> list[Address]:
        return [self._address] if self._link.open else []

    @property
    def failure(self) -> str:
        return self._link.failure

    def receive(self) -> list[bytes]:
        return [bytes(datagram) for datagram in self._receive().to_py()]


class Servers:
    """A client talks to one server at a time, so a socket is always for the last one that was asked for."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def look_up(self, address: Address) -> LinkedServer:
        """A gateway relays only to its own server, so the address is only a name for it."""
        self._last = LinkedServer(self._page.connect(), address)
        return self._last

    def start(self, flags: list[str], _password: str) -> LinkedServer:
        argument = json.encode((flags, own_keys()))
        link = self._page.spawn("overtick_server.web_worker", argument, "common", "server")
        self._last = LinkedServer(link, ("127.0.0.1", 0))
        return self._last

    def open_socket(self, _addresses: list[Address]) -> LinkedServer:
        return self._last
