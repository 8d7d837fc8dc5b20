"""The people: each keeps a key and a link from one connection to the next, and plays from what it sees."""

from collections import deque
from dataclasses import asdict
from functools import cache

from harness.stepper import MemoryMapStore
from overtick.geom.angles import angles_of, to_degrees, yaw_from_degrees
from overtick.maps.load import load_level
from overtick.net.dialer import Dialer
from overtick.net.identity import Identity
from overtick.net.link import Conditions, SimulatedLink
from overtick.protocol import messages
from overtick.sim.kinds import MatchStage
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import WEAPONS, usable
from simulator.maps import NAMES, source_of

THINK_TICKS = 16
_NAMES = ("Ann", "Ann", "", "Zoë %s", "名前" * 20, "#2", "\x1b[2J\nx")
_HOSTS = ("192.0.2.1", "192.0.2.1", "192.0.2.2", "198.51.100.7", "2001:db8::1", "2001:db8::2")


@cache
def _levels():
    return [load_level(name, source_of(name).encode()) for name in NAMES]


class _SlowMapStore(MemoryMapStore):
    def __init__(self, player, levels):
        super().__init__(*levels)
        self._player = player

    def find(self, name, digest):
        """A slow load blocks the client, and holds back its word that it has loaded."""
        player = self._player
        if player.load_s:
            player.impair(Conditions(outage=True), player.load_s)
            player.stall(player.load_s)
            player.load_s = 0
        return super().find(name, digest)


class Player:
    """`client` is None while the player is away. `yaws` holds the latest ways that it has faced."""

    def __init__(self, server, identity=None):
        self.server, random = server, server.random
        self.identity = identity or Identity.generate(server.entropy)
        self.name, self.host = random.choice(_NAMES), random.choice(_HOSTS)
        self.client = None
        self.conditions = Conditions()
        self.load_s = 0
        self.faulty_s = 0.0  # When a fault last hindered it.
        self.spared_until_s = 0.0  # No new fault picks it before this.
        self.yaws = deque(maxlen=32)
        self._readied = None

    def __str__(self):
        return f"player {self.identity.public.hex()[:6]}"

    @property
    def slot(self):
        """The server's side of this very connection, or None."""
        connection = self.client and self.client.session.connection
        slots = self.server.host.players() if connection else []
        return next((slot for slot in slots if slot.connection.id == connection.id), None)

    def connect(self, has_maps=True):
        server = self.server
        self.vanish()
        map_store = _SlowMapStore(self, _levels() if has_maps else [])
        frame_ticks = server.random.choice((1, 2, 2, 4))
        self.client = server.connect(self.name, self.conditions, self.identity, map_store, frame_ticks)
        self.change_address()

    def change_address(self):
        taken = {client.address[1] for client in self.server.clients}
        ports = self.server.random.sample(range(1024, 65536), len(taken) + 1)
        self.client.address = (self.host, next(port for port in ports if port not in taken))

    def leave(self):
        """Says goodbye. The connection stays on the network until that has had time to arrive."""
        client, self.client = self.client, None
        client.session.close()
        self.server.after(2, lambda: self.server.clients.remove(client))

    def vanish(self):
        if self.client:
            self.server.clients.remove(self.client)
            self.client = None

    def impair(self, conditions, seconds):
        self._set_link(conditions)
        self.server.after(seconds, lambda: self.conditions is conditions and self._set_link(Conditions()))

    def stall(self, seconds):
        if client := self.client:
            client.frozen = True
            self.server.after(seconds, lambda: setattr(client, "frozen", False))

    def mend(self):
        self._set_link(Conditions())
        self.load_s = 0
        if self.client:
            self.client.frozen = False

    def think(self):
        """Runs about and shoots at the nearest, friend or foe, with any weapon that it has."""
        client, random = self.client, self.server.random
        if client.frozen or self.server.frozen or self.conditions != Conditions():
            self.faulty_s = self.server.now_s
        client.events.clear()
        if not (play := client.match):
            return
        intent, eye, others = client.intent, play.body.eye(), play.prediction.others
        if others and random.random() < 0.9:
            nearest = min(others, key=lambda other: other.position.distance(eye))
            intent.yaw, intent.pitch = map(to_degrees, angles_of(nearest.position - eye))
        intent.yaw += random.uniform(-2, 2) if others else random.uniform(-40, 40)
        self.yaws.append(yaw_from_degrees(intent.yaw))
        intent.fire, intent.jump, intent.crouch = (random.random() < share for share in (0.9, 0.15, 0.05))
        if random.random() < 0.3 or not intent.forward:
            intent.forward, intent.side = random.choice((1, 1, 0.5, -1)), random.choice((-1, 0, 1))
        if random.random() < 0.08:
            weapons = [weapon for weapon in range(len(WEAPONS)) if usable(play.inventory, weapon)]
            intent.select = random.choice(weapons or [0])
        self._get_ready(play)

    def _get_ready(self, play):
        """Not while it lags by a second: the next match would start its netcode afresh, and hide a fault."""
        stage, session = play.world.match.stage, self.client.session
        if stage is MatchStage.OVER and self._readied is not play and play.lead.ticks < TICK_RATE:
            self._readied = play
            session.send(messages.Vote(self.server.random.randrange(4)))
            session.send(messages.Ready())

    def _set_link(self, conditions):
        self.conditions, self.faulty_s = conditions, self.server.now_s
        if self.client:
            for name, value in asdict(conditions).items():
                setattr(self.client.conditions, name, value)


class StuckLoader:
    """A client that keeps its connection alive, and never finishes loading. The stepper drives it."""

    frozen, frame_ticks = False, 8

    def __init__(self, server):
        hello, identity = messages.encode(messages.Hello("loading")), Identity.generate(server.entropy)
        self._dialer = Dialer(identity, hello, None, server.now_s, server.entropy)
        self.address = ("203.0.113.1", 1024 + server.steps % 60_000)
        self.up, self.down = SimulatedLink(Conditions()), SimulatedLink(Conditions())

    def frame(self, now_s):
        for datagram in self.down.due(now_s):
            self._dialer.receive(datagram, now_s)
        self._dialer.update(now_s)
        connection = self._dialer.connection
        for datagram in self._dialer.outgoing() + (connection.flush(now_s) if connection else []):
            self.up.send((datagram, self.address), now_s)

    def close(self):
        self._dialer.close()
