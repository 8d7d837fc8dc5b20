"""A real host and real client sessions in one process, on a stepped clock, over seeded links."""

import random
from dataclasses import replace

from overtick.geom.angles import angles_of, to_degrees, yaw_from_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.load import load_level
from overtick.net.identity import Identity
from overtick.net.link import Conditions, SimulatedLink
from overtick.protocol.messages import Hello
from overtick.sim.registry import Registry
from overtick.sim.rules import Rules
from overtick.sim.units import DT
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.frame_loop import FrameLoop
from overtick_client.play.intent import Intent
from overtick_client.play.session import Session
from overtick_server.core.events import ChatReceived, JoinRequested, NextMapWanted
from overtick_server.core.host import Host
from overtick_server.core.roster import SlotConfig

ROUGH = Conditions(delay_s=0.075, jitter_s=0.010, loss_ratio=0.05)
ENDLESS = Rules(score_limit=0, time_limit_s=0, warmup_s=0)


class MemoryMapStore:
    def __init__(self, *levels):
        self.levels = {level.digest: level for level in levels}

    def find(self, name, digest):
        return self.levels.get(digest)

    def keep(self, name, source):
        level = load_level(name, source)
        self.levels[level.digest] = level
        return level


class Client:
    """Does what `intent` says, or what `script(client)` returns each tick. `events` keeps all it showed."""

    def __init__(self, stepper, hello, conditions, identity, map_store, frame_ticks):
        self.stepper, self.identity, self.frame_ticks = stepper, identity, frame_ticks
        self.name, self.conditions = hello.name, replace(conditions)
        self.up = SimulatedLink(self.conditions, stepper.random.getrandbits(32))
        self.down = SimulatedLink(self.conditions, stepper.random.getrandbits(32))
        self.address = ("127.0.0.1", 40000 + len(stepper.clients))
        self.position, self.previous = Position(), PreviousPosition()
        registry = Registry()
        entity = registry.create(self.position, self.previous)
        self.session = Session(
            registry, entity, identity, hello, None, map_store, stepper.now_s, stepper.entropy
        )
        self.intent, self.script, self.events, self.frozen = Intent(), None, [], False
        self._loop = FrameLoop(registry)
        self._loop.accumulator_s = stepper.random.random() * DT

    @property
    def status(self):
        session = self.session
        if session.end_reason or session.download:
            return "ended" if session.end_reason else "downloading"
        return "playing" if self.match else "loading" if session.map_info else "connecting"

    @property
    def match(self):
        return self.session.match

    @property
    def actor(self):
        return self.session.map_info.actor

    @property
    def body(self):
        """As the server has it, like `vitals` and `inventory`."""
        return self.stepper.world.bodies[self.actor]

    @property
    def vitals(self):
        return self.stepper.world.vitals[self.actor]

    @property
    def inventory(self):
        return self.stepper.world.inventories[self.actor]

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def look_at(self, point):
        yaw, pitch = angles_of(point - self.match.sample_aim(0.0, 0.0).eye)
        self.intent.yaw, self.intent.pitch = to_degrees(yaw), to_degrees(pitch)

    def frame(self, now_s):
        self._loop.begin(self.session, self.down.due(now_s), now_s)
        self._loop.finish(self.session, self._tick, lambda: self._send(now_s))
        if self.match:
            self.events += self.match.take_events()

    def _tick(self, session):
        session.step(self.script(self) if self.script else self.intent)

    def _send(self, now_s):
        for datagram in self.session.outgoing(now_s):
            self.up.send((datagram, self.address), now_s)


class BareServer:
    """Drives a host that admits everyone, passes all chat on and replays the map.

    `answers` replaces any of that. It maps an event's class to a function of the host and the event.
    """

    def __init__(self, host, answers=None):
        self.host = host
        self._answers = {
            JoinRequested: Host.accept,
            ChatReceived: Host.broadcast_chat,
            NextMapWanted: lambda *_: host.change_map(host.instance.world.level, host.instance.world.rules),
        } | (answers or {})

    def receive(self, datagrams, now_s):
        self.host.receive(datagrams, now_s)
        self._handle_events()

    def tick(self, now_s):
        self.host.begin_tick(now_s)
        self._handle_events()
        self.host.simulate()
        self.host.finish_tick(now_s)
        self._handle_events()
        return self.host.flush(now_s)

    def _handle_events(self):
        for event in iter(self.host.next_event, None):
            if answer := self._answers.get(type(event)):
                answer(self.host, event)


class Stepper:
    """`events` keeps everything that happened on the server, and `sent` the size of each of its datagrams."""

    def __init__(self, level, rules=ENDLESS, slot_config=None, seed=1, answers=None, **host_options):
        print(f"stepper seed: {seed}")
        self.random = random.Random(seed)
        self.entropy = self.random.randbytes
        self.now_s, self.steps = 1000.0, 0
        self.clients, self.events, self.sent, self.frozen = [], [], [], False
        identity = Identity.generate(self.entropy)
        slot_config = slot_config or SlotConfig()
        self.host = Host(identity, level, rules, slot_config, seed=seed, entropy=self.entropy, **host_options)
        self.server = BareServer(self.host, answers)

    @property
    def world(self):
        return self.host.instance.world

    def connect(
        self, name="player", conditions=None, identity=None, map_store=None, frame_ticks=1, password=""
    ):
        identity = identity or Identity.generate(self.entropy)
        map_store = map_store or MemoryMapStore(self.world.level)
        client = Client(
            self, Hello(name, password), conditions or Conditions(), identity, map_store, frame_ticks
        )
        self.clients.append(client)
        return client

    def join(self, *arguments, **options):
        """Connects, and steps until the client is in the match."""
        client = self.connect(*arguments, **options)
        self.until(lambda: client.match or client.session.end_reason)
        assert client.match, client.session.end_reason
        self.step(40)
        return client

    def step(self, ticks=1):
        for _ in range(ticks):
            self.now_s += DT
            self.steps += 1
            if not self.frozen:
                self._serve()
            for client in self.clients:
                if not client.frozen and self.steps % client.frame_ticks == 0:
                    client.frame(self.now_s + DT / 2)

    def run(self, seconds):
        self.step(round(seconds / DT))

    def until(self, condition, seconds=30):
        for _ in range(round(seconds / DT)):
            if condition():
                return
            self.step()
        raise AssertionError(f"still not so after {seconds} s")

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def put(self, client, position, yaw=0.0):
        """Stands a player somewhere, unprotected, and lets everyone see it."""
        client.body.teleport(Vec3(*map(float, position)), yaw_from_degrees(yaw), ZERO)
        client.vitals.protected_until = 0
        client.intent.yaw = yaw
        self.step(8 + round(client.conditions.delay_s * 4 / DT))

    def _serve(self):
        instance, tick = self.host.instance, self.world.tick
        for client in self.clients:
            self.server.receive(client.up.due(self.now_s), self.now_s)
        by_address = {client.address: client for client in self.clients}
        for datagram, address in self.server.tick(self.now_s):
            self.sent.append(len(datagram))
            if address in by_address:
                by_address[address].down.send(datagram, self.now_s)
        if instance.world.tick != tick:
            self.events += instance.events
