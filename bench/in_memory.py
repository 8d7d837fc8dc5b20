"""A real host and real client sessions in one process, on a stepped clock, over simulated links."""

import time
from collections.abc import Callable
from random import Random

from overtick.maps.level import Level
from overtick.net.identity import Identity
from overtick.net.link import Conditions, SimulatedLink
from overtick.protocol.messages import Hello
from overtick.sim.registry import Registry
from overtick.sim.rules import Rules
from overtick.sim.units import DT
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.frame_loop import FrameLoop
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import Session
from overtick_server.core.events import JoinRequested
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.host import Host
from overtick_server.core.roster import SlotConfig


class _OneMap:
    def __init__(self, level: Level) -> None:
        self._level = level

    def find(self, name: str, digest: str) -> Level:
        return self._level

    def keep(self, name: str, source: bytes) -> Level:
        return self._level


class Peer:
    """A client. `script` gives each tick's input; `after_tick` and `after_frame` may watch its match."""

    def __init__(self, table: "Table", conditions: Conditions, frame_ticks: int) -> None:
        random, number = table.random, len(table.peers)
        self.address = (f"127.0.1.{number}", 40000)
        self.up: SimulatedLink[bytes] = SimulatedLink(conditions, random.getrandbits(32))
        self.down: SimulatedLink[bytes] = SimulatedLink(conditions, random.getrandbits(32))
        self.frame_ticks, self.frame_phase = frame_ticks, number % frame_ticks
        self.script: Callable[[LiveMatch], Intent] = lambda _: Intent()
        self.after_tick: Callable[[LiveMatch], None] = lambda _: None
        self.after_frame: Callable[[LiveMatch], None] = lambda _: None
        registry, identity = Registry(), Identity.generate(random.randbytes)
        entity, maps = (
            registry.create(Position(), PreviousPosition()),
            _OneMap(table.host.instance.world.level),
        )
        hello = Hello(f"peer {number}")
        self.session = Session(registry, entity, identity, hello, None, maps, table.now_s, random.randbytes)
        self._loop = FrameLoop(registry)

    def frame(self, now_s: float) -> None:
        def send() -> None:
            for datagram in self.session.outgoing(now_s):
                self.up.send(datagram, now_s)

        self._loop.begin(self.session, self.down.due(now_s), now_s)
        self._loop.finish(self.session, self._tick, send)
        if match := self.session.match:
            self.after_frame(match)

    def _tick(self, session: Session) -> None:
        if match := session.match:
            session.step(self.script(match))
            self.after_tick(match)


class Table:
    """An endless match. Each `step` is one tick of the host, and then the frames that are due."""

    def __init__(self, level: Level, mode: str, bots: int, fair_play: FairPlay, seed: int = 1) -> None:
        self.random = Random(seed)
        self.now_s, self.steps = 1000.0, 0
        self.peers: list[Peer] = []
        self.tick_cpu_s = 0.0  # What the last tick cost the host, from its simulation to its datagrams.
        rules, entropy = Rules(mode, score_limit=0, time_limit_s=0, warmup_s=0), self.random.randbytes
        slots = SlotConfig(max_players=128, bots=bots)
        self.host = Host(Identity.generate(entropy), level, rules, slots, False, seed, entropy, 0, fair_play)

    def connect(self, conditions: Conditions, frame_ticks: int = 1) -> Peer:
        self.peers.append(Peer(self, conditions, frame_ticks))
        return self.peers[-1]

    def step(self, after_tick: Callable[[], None] = lambda: None) -> None:
        host = self.host
        self.now_s, self.steps = self.now_s + DT, self.steps + 1
        for peer in self.peers:
            host.receive([(datagram, peer.address) for datagram in peer.up.due(self.now_s)], self.now_s)
        self._admit()
        host.begin_tick(self.now_s)
        self._admit()
        start_s = time.thread_time()
        host.simulate()
        host.finish_tick(self.now_s)
        datagrams = host.flush(self.now_s)
        self.tick_cpu_s = time.thread_time() - start_s
        after_tick()
        by_address = {peer.address: peer for peer in self.peers}
        for datagram, address in datagrams:
            by_address[address].down.send(datagram, self.now_s)
        for peer in self.peers:
            if self.steps % peer.frame_ticks == peer.frame_phase:
                peer.frame(self.now_s + DT / 2)

    def _admit(self) -> None:
        for event in iter(self.host.next_event, None):
            if isinstance(event, JoinRequested):
                self.host.accept(event)
