"""The load generator: runs many clients on one thread, each with a socket of its own."""

import gc
import sys
from collections import Counter
from collections.abc import Callable

from overtick.errors import UserError
from overtick.files.map_store import DiskMapStore
from overtick.net.events import Closed, Failed, KeyChanged
from overtick.net.wire import Address
from overtick.protocol.messages import LoadMap
from overtick.sim.units import DT
from overtick_client.platform.desktop.clock import SystemClock
from overtick_client.platform.desktop.resolver import Lookup
from overtick_client.platform.desktop.udp import UdpSocket
from overtick_client.swarm.client import SwarmClient
from overtick_client.swarm.light_client import LightClient

JOINING_MAX = 8  # The most clients that join at once, because a server limits the rate of handshakes.
JOIN_TIMEOUT_S = 120.0
SETTLE_TIMEOUT_S = 2.0


class Swarm:
    """If it is `light`, only the first client is a full one."""

    def __init__(
        self, server: Address, peaceful: bool, password: str, key: bytes | None = None, light: bool = False
    ) -> None:
        self.clients: list[SwarmClient | LightClient] = []
        self._light = light
        self.stopping = False
        self.errors: set[str] = set()  # Why clients were refused or dropped.
        self._peaceful = peaceful
        self._password = password
        self._key = key  # From an invitation.
        self._sockets: list[UdpSocket] = []
        self._map_store = DiskMapStore()
        self._map_info: LoadMap | None = None
        self._clock = SystemClock()
        lookup = Lookup(server)
        while not lookup.done:
            self._clock.sleep_until(self._clock.now_s() + DT)
        if lookup.failure:
            raise UserError(lookup.failure)
        self._addresses = lookup.addresses

    def run(self, count: int, seconds: float) -> dict[str, int]:
        gc.disable()  # A garbage collection stalls every client at once, so it waits for a change of map.
        self._loop(JOIN_TIMEOUT_S, lambda: self._join(count))
        if joined := [client for client in self.clients if client.joined]:
            print(f"overtick-swarm: {len(joined)} joined", file=sys.stderr, flush=True)
        for client in joined:
            client.active = True
        self._loop(seconds, lambda: all(client.end_reason for client in joined))
        for client in joined:
            client.active = False
        self._loop(SETTLE_TIMEOUT_S, lambda: all(client.is_settled() for client in joined))
        totals = Counter(
            connected=len(joined), dropped=sum(client.end_reason is not None for client in joined)
        )
        for client in self.clients:
            totals.update(client.totals())
        self._leave()
        return dict(totals)

    def _join(self, count: int) -> bool:
        """Starts another client if there is room. Returns True once each has joined or been refused."""
        joining = sum(not client.joined and client.end_reason is None for client in self.clients)
        arrived = sum(client.joined for client in self.clients)
        if self.clients and not joining and not arrived:
            return True  # The first was turned away, as the rest would be.
        # The first goes alone, so that a map is downloaded once.
        if len(self.clients) < count and joining < (JOINING_MAX if arrived else 1):
            number, now_s = len(self.clients) + 1, self._clock.now_s()
            self._sockets.append(UdpSocket(self._addresses))
            kind = LightClient if self._light and self.clients else SwarmClient
            self.clients.append(
                kind(number, self._password, self._peaceful, self._map_store, now_s, self._key)
            )
            return False
        return not joining

    def _loop(self, seconds: float, is_done: Callable[[], bool]) -> None:
        clock = self._clock
        frame_s = clock.now_s()
        end_s = frame_s + seconds
        while not self.stopping and frame_s < end_s and not is_done():
            for client, socket in zip(self.clients, self._sockets, strict=True):
                for datagram in client.frame(socket.receive(), clock.now_s()):
                    socket.send(datagram)
            first = self.clients[0] if self.clients else None
            if isinstance(first, SwarmClient) and first.session.map_info is not self._map_info:
                self._map_info = first.session.map_info
                gc.collect()
            frame_s = max(frame_s + DT, clock.now_s())
            clock.sleep_until(frame_s)

    def _leave(self) -> None:
        endings = [client.end_reason for client in self.clients]
        self.errors = {ending.text for ending in endings if isinstance(ending, Closed | Failed)}
        if any(isinstance(ending, KeyChanged) for ending in endings):
            self.errors.add("The server's key is not the one in the invitation.")
        for client, socket in zip(self.clients, self._sockets, strict=True):
            for datagram in client.leave(self._clock.now_s()):
                socket.send(datagram)
            socket.close()
