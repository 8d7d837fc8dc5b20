"""Many members on one thread, each with a socket of its own."""

import gc
import sys
from collections.abc import Callable

from overtick.errors import UserError
from overtick.files.map_store import DiskMapStore
from overtick.net.events import Closed, Failed
from overtick.net.wire import Address
from overtick.protocol.messages import LoadMap
from overtick.sim.units import DT
from overtick_client.platform.desktop.clock import SystemClock
from overtick_client.platform.desktop.resolver import Lookup
from overtick_client.platform.desktop.udp import UdpSocket
from overtick_client.swarm.member import Member

JOINING_MAX = 8  # At once. A server limits the rate of handshakes.
JOIN_TIMEOUT_S = 120.0
SETTLE_TIMEOUT_S = 2.0


class Swarm:
    def __init__(self, server: Address, peaceful: bool, password: str) -> None:
        self.members: list[Member] = []
        self.stopping = False
        self.complaints: set[str] = set()  # Why clients were refused or dropped.
        self._peaceful = peaceful
        self._password = password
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

    def run(self, clients: int, seconds: float) -> dict[str, int]:
        gc.disable()  # A collection holds up every client at once, so it waits for a change of map.
        self._loop(JOIN_TIMEOUT_S, lambda: self._join(clients))
        if joined := [member for member in self.members if member.joined]:
            print(f"overtick-swarm: {len(joined)} joined", file=sys.stderr, flush=True)
        for member in joined:
            member.active = True
        self._loop(seconds, lambda: all(member.session.end_reason for member in joined))
        for member in joined:
            member.active = False
        self._loop(SETTLE_TIMEOUT_S, lambda: all(member.ledger.is_settled() for member in joined))
        totals = {
            "connected": len(joined),
            "dropped": sum(member.session.end_reason is not None for member in joined),
            "ticks": sum(member.ticks for member in joined),
            "snapshots": sum(member.snapshots for member in joined),
            "corrections": sum(member.corrections for member in joined),
            "shots": sum(member.ledger.shots for member in joined),
            "hits_seen": sum(member.ledger.hits_seen for member in joined),
            "hits_confirmed": sum(member.ledger.hits_confirmed for member in joined),
        }
        self._leave()
        return totals

    def _join(self, clients: int) -> bool:
        """Starts another member if there is room. True once each has got in or been turned away."""
        joining = sum(not member.joined and member.session.end_reason is None for member in self.members)
        arrived = sum(member.joined for member in self.members)
        if self.members and not joining and not arrived:
            return True  # The first was turned away, as the rest would be.
        # The first goes alone, so that a map is downloaded once.
        if len(self.members) < clients and joining < (JOINING_MAX if arrived else 1):
            number, now_s = len(self.members) + 1, self._clock.now_s()
            self._sockets.append(UdpSocket(self._addresses))
            self.members.append(Member(number, self._password, self._peaceful, self._map_store, now_s))
            return False
        return not joining

    def _loop(self, seconds: float, is_done: Callable[[], bool]) -> None:
        clock = self._clock
        frame_s = clock.now_s()
        end_s = frame_s + seconds
        while not self.stopping and frame_s < end_s and not is_done():
            for member, socket in zip(self.members, self._sockets, strict=True):
                for datagram in member.frame(socket.receive(), clock.now_s()):
                    socket.send(datagram)
            if self.members and self.members[0].session.map_info is not self._map_info:
                self._map_info = self.members[0].session.map_info
                gc.collect()
            frame_s = max(frame_s + DT, clock.now_s())
            clock.sleep_until(frame_s)

    def _leave(self) -> None:
        endings = [member.session.end_reason for member in self.members]
        self.complaints = {ending.text for ending in endings if isinstance(ending, Closed | Failed)}
        for member, socket in zip(self.members, self._sockets, strict=True):
            member.session.close()
            for datagram in member.session.outgoing(self._clock.now_s()):
                socket.send(datagram)
            socket.close()
