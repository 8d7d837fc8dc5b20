"""Client session: the connection to one server, with its map download, its chat and its current match."""

import os
from collections import deque
from typing import Protocol

from msgspec.structs import replace

from overtick.errors import UserError
from overtick.maps.level import Level
from overtick.net.connection import Connection
from overtick.net.dialer import Dialer
from overtick.net.events import Closed, DialerEvent, Failed, KeyChanged, Message, Payload
from overtick.net.identity import Entropy, Identity
from overtick.net.reasons import Reason
from overtick.net.wire import MalformedError
from overtick.protocol import messages
from overtick.protocol.messages import Chat, ClientMessage, Hello, LoadMap, MapFile, Paused, ServerMessage
from overtick.sim.kinds import Signal
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.registry import Registry
from overtick.sim.world import World
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_client.match_view import ChatLine
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.download import MapDownload, ReplayDownload
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import DebugSwitches, LiveMatch
from overtick_client.play.time_control import TimeControl

CHAT_LINES_KEPT = 200
LINES_PER_MESSAGE_MAX = 40
FIRST_REWIND_LIMIT_MS = 300  # That of a server too old to tell its own.


class MapStore(Protocol):
    """The maps that this client has. Both methods raise UserError for a map that does not load."""

    def find(self, name: str, digest: str) -> Level | None: ...
    def keep(self, name: str, source: bytes) -> Level: ...


class Session:
    """The caller owns the socket and the clock, and drives this through a FrameLoop.

    `entity` is the local player, which has a Position and a PreviousPosition. `is_local` means that the
    server is a child process of this program.
    """

    def __init__(
        self,
        registry: Registry,
        entity: int,
        identity: Identity,
        hello: Hello,
        known_key: bytes | None,
        map_store: MapStore,
        now_s: float,
        entropy: Entropy = os.urandom,
        is_local: bool = False,
    ) -> None:
        self.end_reason: Closed | Failed | KeyChanged | None = None
        self.map_info: LoadMap | None = None
        self.download: MapDownload | None = None
        self.replay: ReplayDownload | None = None
        self.paused = False
        self.preparing_percent = 100  # Below 100, the server's bots are still learning the map.
        self.rewind_limit_ms = FIRST_REWIND_LIMIT_MS
        self.overloaded_rate = 0  # While the server is short of CPU, the snapshots that it sends a second.
        self.extensions: list[str] = []  # Those that the server knows. It must be sent nothing of others.
        self.switches = DebugSwitches()
        self.time = TimeControl(now_s)
        self.chat: deque[ChatLine] = deque(maxlen=CHAT_LINES_KEPT)
        hello = replace(hello, name=plain(hello.name, NAME_LENGTH_MAX), extensions=messages.EXTENSIONS)
        self._dialer = Dialer(identity, messages.encode(hello), known_key, now_s, entropy, is_local)
        self._map_store = map_store
        self._position = registry.store(Position)[entity]
        self._previous = registry.store(PreviousPosition)[entity]
        self._match: LiveMatch | None = None
        self._now_s = now_s

    @property
    def connection(self) -> Connection | None:
        return self._dialer.connection

    @property
    def heard_s(self) -> float:
        """When the server was last heard from. Chat lines age by this clock."""
        return self.connection.heard_s if self.connection else 0.0

    @property
    def match(self) -> LiveMatch | None:
        """The current match, or None until its first snapshot has come. Each map has a new one."""
        return self._match if self._match is not None and self._match.started else None

    @property
    def pace(self) -> float:
        """The seconds to add to the accumulator for each real second. It is 0 while no ticks should run."""
        match = self.match
        is_running = not self.paused and self.end_reason is None
        return match.lead.pace * self.time.rate if match and is_running else 0.0

    @property
    def is_private(self) -> bool:
        """Whether the match runs on this machine for this player alone, who may then slow it down."""
        return self.map_info is not None and self.map_info.local and messages.OWNER in self.extensions

    @property
    def uncompensated_ms(self) -> int:
        """By how much the player's shots need more rewind than the server gives. Usually it is 0."""
        match = self.match
        return max(0, round(match.rewind_needed_s * 1000) - self.rewind_limit_ms) if match else 0

    def receive(self, datagram: bytes, now_s: float) -> None:
        self._set_time(now_s)
        for event in self._dialer.receive(datagram, now_s):
            self._handle(event)

    def update(self, now_s: float) -> None:
        self._set_time(now_s)
        for event in self._dialer.update(now_s):
            self._handle(event)
        if step := self.time.take_message():
            self.send(step)
        if self._match is not None:
            self._match.reconcile()

    def step(self, intent: Intent) -> None:
        if match := self.match:
            match.step(intent)

    def present(self, alpha: float) -> None:
        match = self._match
        if match is not None and not (self.paused and match.started):
            match.present(self.time.match_s, alpha)
            if match.following and not (match.body.flying and match.following in match.remote_poses):
                self.follow(0)

    def outgoing(self, now_s: float) -> list[bytes]:
        datagrams, connection = self._dialer.outgoing(), self.connection
        if connection is not None and self.end_reason is None:
            if self._match is not None:
                datagrams += [connection.seal(inputs, now_s) for inputs in self._match.inputs()]
            datagrams += connection.flush(now_s)
        return datagrams

    def send(self, message: ClientMessage) -> None:
        if self.connection is not None and self.end_reason is None:
            self.connection.send(messages.encode(message))

    def say(self, text: str, team_only: bool = False) -> None:
        self.send(messages.Say(plain(text, CHAT_LENGTH_MAX), team_only))

    def follow(self, actor: int) -> None:
        if self._match is not None:
            self._match.following = actor
        self.send(messages.Follow(actor))

    def signal(self, signal: Signal) -> None:
        if messages.DETAILS in self.extensions:
            self.send(messages.SendSignal(signal))

    def fetch_replay(self) -> None:
        if self.replay is not None and not self.replay.is_wanted:
            self.replay.is_wanted = True
            self.send(messages.WantReplay())

    def close(self) -> None:
        """Leaves the server. Send `outgoing` once more, so that the server frees the slot at once."""
        self._end(Reason.LEFT, "You left the match.")

    def _set_time(self, now_s: float) -> None:
        self._now_s = now_s
        self.time.advance(now_s, self.paused)

    def _end(self, reason: Reason, text: str) -> None:
        self._dialer.close()
        self.end_reason = self.end_reason or Failed(reason, text)

    def _handle(self, event: DialerEvent) -> None:
        if self.end_reason is not None:
            return
        try:
            if isinstance(event, Payload):
                if self._match is not None:
                    self._match.lead.follow_round_trip(event.connection.rtt_s, not self._match.started)
                    self._match.receive(event.data, event.connection.loss, self.time.match_s)
            elif isinstance(event, Message):
                self._handle_message(messages.decode_from_server(event.data))
            elif isinstance(event, Closed | Failed | KeyChanged):
                self.end_reason = event
        except MalformedError as error:
            self._end(Reason.PROTOCOL, f"The server sent {error}.")
        except UserError as error:
            self._end(Reason.PROTOCOL, f"The server's map cannot be played: {error}")

    def _handle_message(self, message: ServerMessage) -> None:
        match message:
            case LoadMap():
                self.map_info, self._match, self.preparing_percent = message, None, 100
                self.time.speed = 1.0
                level = self._map_store.find(message.name, message.digest)
                self.download = None if level else MapDownload(message.digest)
                if level is None:
                    self.send(messages.WantMap(message.tick))
                else:
                    self._start_match(level, message)
            case MapFile() if self.download and self.map_info and message.tick == self.map_info.tick:
                source = self.download.add(message)
                if source is not None:
                    self.download = None
                    self._start_match(self._map_store.keep(self.map_info.name, source), self.map_info)
            case Chat(text, actor, name, team_only):
                for line in text.splitlines()[:LINES_PER_MESSAGE_MAX]:
                    name, line = plain(name, NAME_LENGTH_MAX), plain(line, CHAT_LENGTH_MAX)
                    self.chat.append(ChatLine(self._now_s, actor, name, line, team_only))
            case Paused(paused):
                self.paused = paused
            case messages.Preparing(percent):
                self.preparing_percent = percent
            case messages.RewindLimit(limit_ms):
                self.rewind_limit_ms = limit_ms
            case messages.Overloaded(snapshot_rate):
                self.overloaded_rate = snapshot_rate
            case messages.Extensions(names):
                self.extensions = names
            case messages.ReplayReady():
                self.replay = ReplayDownload(message)
            case messages.ReplayFile(piece) if self.replay is not None:
                self.replay.add(piece)

    def _start_match(self, level: Level, map_info: LoadMap) -> None:
        rules = map_info.rules
        world = World(level, rules, rules.traits or traits_of(rules.mode), map_info.tick)
        self._match = LiveMatch(world, map_info.actor, self._position, self._previous, self.switches)
        self.send(messages.Loaded(map_info.tick))
