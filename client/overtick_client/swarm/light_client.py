"""A light client of the swarm: it sends what a real one would, but predicts nothing and shows nothing.

It plays from the server's last word on itself and its target, so its shots are no test of hit registration.
"""

from typing import Final

from overtick.net.dialer import Dialer
from overtick.net.events import Closed, DialerEvent, Failed, KeyChanged, Message, Payload
from overtick.net.identity import Identity
from overtick.protocol import messages
from overtick.protocol.codec import EXACT, encode_payload
from overtick.protocol.commands import COMMANDS_MAX, encode_command, join_commands
from overtick.protocol.payloads import Inputs, Snapshot
from overtick.protocol.player_state import AMMO, TELEPORTS, WEAPON, write_state
from overtick.protocol.poses import EncodedPoses, Pose
from overtick.sim.firing import can_fire
from overtick.sim.kinds import MatchStage
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.registry import MATCH
from overtick.sim.replicated import MatchState
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.play.clock import ServerClock
from overtick_client.play.confirmed_state import ConfirmedState
from overtick_client.play.intent import AimSample, Intent
from overtick_client.play.interpolation import Interpolation
from overtick_client.play.session import MapStore
from overtick_client.swarm.scripted_player import ScriptedPlayer

_LEAD_TICKS: Final = 4.0  # Beyond the round trip.
_NO_POSES: Final[dict[int, Pose]] = {}


class _LightMatch:
    def __init__(self, world: World, actor: int, player: ScriptedPlayer) -> None:
        world.publish(
            MATCH, MatchState(MatchStage.LIVE)
        )  # It reads no components, and always tries to fight.
        self.shots = 0
        self.confirmed: Final = ConfirmedState(world.tick)
        self._world: Final = world
        self._body: Final = world.add_actor(actor)
        self._player: Final = player
        self._clock: Final = ServerClock()
        self._interpolation: Final = Interpolation(world)
        self._unacked: list[bytes] = []
        self._tick = 0
        self._fired_tick = 0

    def receive(self, payload: bytes, now_s: float) -> None:
        snapshot, confirmed, state = EXACT.decode(payload, Snapshot), self.confirmed, self.confirmed.state
        weapon, life = state[WEAPON], state[TELEPORTS]
        ammo = state[AMMO + weapon]
        if confirmed.accept(snapshot):
            self.shots += max(0, ammo - state[AMMO + weapon]) if life == state[TELEPORTS] else 0
            confirmed.event_count = max(confirmed.event_count, snapshot.event_index + len(snapshot.events))
            self._clock.on_snapshot(snapshot.tick, now_s)
            self._interpolation.add(EncodedPoses(snapshot.tick, snapshot.poses))
            unacked = max(0, self._tick - snapshot.tick - snapshot.command_ticks)
            self._unacked = self._unacked[max(0, len(self._unacked) - min(unacked, COMMANDS_MAX - 1)) :]

    def inputs(self, is_active: bool, rtt_s: float, now_s: float) -> list[bytes]:
        """One payload for each tick that is due."""
        payloads, confirmed = list[bytes](), self.confirmed
        due_tick = int(self._clock.tick_at(now_s) + rtt_s * TICK_RATE + _LEAD_TICKS) if confirmed.bits else 0
        if due_tick - self._tick > COMMANDS_MAX:
            self._tick, self._unacked = due_tick - 1, []
        while self._tick < due_tick:
            self._tick += 1
            self._unacked = [*self._unacked[1 - COMMANDS_MAX :], self._command(is_active)]
            commands, events = join_commands(self._unacked), confirmed.event_count
            payloads.append(
                encode_payload(Inputs(0, self._tick, commands, confirmed.tick, confirmed.bits, events))
            )
        return payloads

    def _command(self, is_active: bool) -> bytes:
        world, body, player, seen_tick = self._world, self._body, self._player, float(self.confirmed.tick)
        if not is_active:
            return encode_command(Intent().command(None))
        write_state(world, body.entity, self.confirmed.state)
        thinks = player.is_about_to_think()
        only = None if thinks else [player.target]
        poses = self._interpolation.sample(seen_tick, 0.0, only) if thinks or player.target else _NO_POSES
        # Until the server has told of the last shot, the weapon would still seem ready.
        is_ready = self.confirmed.tick >= self._fired_tick and can_fire(world, body.entity, self._tick)
        intent, aim = player.decide(world, body, poses, thinks or is_ready), None
        if intent.fire and is_ready:
            self._fired_tick = self._tick
            aim = AimSample(intent.yaw, intent.pitch, body.eye(), 0.0, seen_tick, []).aim(self._tick)
        return encode_command(intent.command(aim))


class LightClient:
    """It cannot download a map, so a full client must have put that into the `map_store`."""

    def __init__(
        self, number: int, password: str, peaceful: bool, map_store: MapStore, now_s: float, key: bytes | None
    ) -> None:
        hello = messages.Hello(f"swarm-{number}", password, False, messages.EXTENSIONS)
        self.end_reason: Closed | Failed | KeyChanged | None = None
        self.joined = False
        self.active = False  # While this is set, the client moves and its totals count.
        self._dialer: Final = Dialer(Identity.generate(), messages.encode(hello), key, now_s)
        self._player: Final = ScriptedPlayer(number, peaceful)
        self._map_store: Final = map_store
        self._map_info: messages.LoadMap | None = None  # Until that map is loaded.
        self._match: _LightMatch | None = None
        self._ticks = self._snapshots = self._shots = 0

    def frame(self, datagrams: list[bytes], now_s: float) -> list[bytes]:
        """Takes what has arrived, and returns what to send."""
        for datagram in datagrams:
            for event in self._dialer.receive(datagram, now_s):
                self._handle(event, now_s)
        for event in self._dialer.update(now_s):
            self._handle(event, now_s)
        outgoing, connection = self._dialer.outgoing(), self._dialer.connection
        if connection is None or self.end_reason is not None:
            return outgoing
        info = self._map_info
        if info is not None and (level := self._map_store.find(info.name, info.digest)) is not None:
            world = World(level, info.rules, info.rules.traits or traits_of(info.rules.mode), info.tick)
            self._match, self._map_info = _LightMatch(world, info.actor, self._player), None
            connection.send(messages.encode(messages.Loaded(info.tick)))
            connection.send(messages.encode(messages.Ready()))
        if self._match is not None:
            for payload in self._match.inputs(self.active, connection.rtt_s, now_s):
                outgoing.append(connection.seal(payload, now_s))
                self._ticks += self.active
        return outgoing + connection.flush(now_s) if connection.wants_flush(now_s) else outgoing

    def is_settled(self) -> bool:
        return True

    def totals(self) -> dict[str, int]:
        return {"ticks": self._ticks, "snapshots": self._snapshots, "shots": self._shots}

    def leave(self, now_s: float) -> list[bytes]:
        self._dialer.close()
        return self._dialer.outgoing()

    def _handle(self, event: DialerEvent, now_s: float) -> None:
        match = self._match
        if isinstance(event, Payload):
            if match is not None:
                match.receive(event.data, now_s)
                self._snapshots += self.active
                self._shots, match.shots, self.joined = self._shots + match.shots, 0, True
        elif isinstance(event, Message):
            if isinstance(message := messages.decode_from_server(event.data), messages.LoadMap):
                self._map_info, self._match = message, None
        elif isinstance(event, Closed | Failed | KeyChanged):
            self.end_reason = event
