"""Host: the server's core. It takes datagrams and the time, and returns datagrams and events."""

import logging
import os
from typing import Final

from msgspec.structs import astuple, replace

from overtick.maps.level import Level
from overtick.net.connection import Connection
from overtick.net.events import Closed, ConnectRequest, ListenerEvent, Message, Payload
from overtick.net.identity import Entropy, Identity
from overtick.net.limits import source_of
from overtick.net.listener import Listener
from overtick.net.reasons import Reason
from overtick.net.wire import Datagrams, MalformedError
from overtick.protocol import messages
from overtick.protocol.codec import EXACT
from overtick.protocol.messages import Chat, LoadMap, Pause, Say
from overtick.protocol.payloads import Inputs
from overtick.sim.kinds import Team
from overtick.sim.modes.catalogue import BUILT_IN
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Ballot
from overtick.sim.rules import Rules
from overtick.sim.simulation import LateShot
from overtick.sim.units import SUBTICKS_PER_MS, TICK_RATE
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_server.core import events
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.downloads import MapOffer
from overtick_server.core.encoded_tick import EncodedTick
from overtick_server.core.fair_play import FairPlay
from overtick_server.core.fog.occluders import Occluders
from overtick_server.core.fog_of_war import FogOfWar
from overtick_server.core.instance import MatchInstance
from overtick_server.core.interest import InterestManager
from overtick_server.core.intermission import INTERMISSION_TICKS_MAX, Intermission
from overtick_server.core.poll import Poll
from overtick_server.core.recorder import Recorder
from overtick_server.core.requests import apply_request
from overtick_server.core.roster import SlotConfig, adjust_bots, carry_over, connections_max, keep_positions
from overtick_server.core.slot import ClientSlot
from overtick_server.core.snapshot_builder import SnapshotBuilder
from overtick_server.core.snapshot_pacer import SnapshotPacer, is_due

log: Final = logging.getLogger(__name__)

CONSOLES_MAX: Final = 16
UPDATE_TEXT: Final = "This server plays by rules that your game does not know. Update Overtick."
_VIEW_DELAY_MS: Final = 30  # What a client usually adds to its ping. Its first shot says it exactly.
# Compiled code looks up a Struct's class and each of its fields by name, which these two avoid.
_INPUTS: Final = Inputs
_fields: Final = astuple


class Host:
    """Owns the connections and the match. The caller owns the socket and the clock, and answers the events.

    Give `receive` the datagrams. For each tick, 128 times a second, call `begin_tick`, `simulate`,
    `finish_tick` and `flush` in that order, and send what `flush` returns. After `receive`, `begin_tick`,
    `finish_tick` and `drop`, call `next_event` until it returns None.

    A `local` host serves the player who started it: it may be paused, and its intermission has no time limit.
    """

    def __init__(
        self,
        identity: Identity,
        level: Level,
        rules: Rules,
        slot_config: SlotConfig,
        local: bool = False,
        seed: int = 0,
        entropy: Entropy = os.urandom,
        tick: int = 0,
        fair_play: FairPlay | None = None,
    ) -> None:
        self.listener: Final = Listener(identity, entropy)
        self.slot_config = slot_config
        self.fair_play = fair_play or FairPlay()
        self.local: Final = local
        self.slots: Final[dict[Connection, ClientSlot]] = {}
        self.paused = False
        self.asks_about_teams = False
        self._is_held = False
        self.pacer: Final = SnapshotPacer()
        self._seed: Final = seed
        self._now_s = 0.0
        self._unread: Datagrams = []  # The oldest last.
        self._inbox: list[ListenerEvent] = []
        self._events: Final[list[events.HostEvent]] = []
        # These two are replaced and never changed in place, so a loop over one survives a drop.
        self._clients: list[ClientSlot] = []
        self._players: list[ClientSlot] = []
        self._tick_players: list[ClientSlot] = []
        self._has_ticked = False
        self._outgoing: Datagrams = []
        self._start_match(MatchInstance(level, rules, seed, tick))

    def _start_match(self, instance: MatchInstance) -> None:
        self.instance = instance
        self.poll: Poll | None = None
        self.fog: FogOfWar | None = None
        self.recorder: Recorder | None = None
        self._interest = InterestManager(instance.world)
        self._map_offer = MapOffer(instance.world.level, instance.first_tick)
        self._intermission = Intermission(instance.world, self.local)
        self._preparing_percent = 100
        self._allowed_ticks: int | None = None  # Set while the lab slows a local match down.
        adjust_bots(instance, self.slot_config)

    def players(self) -> list[ClientSlot]:
        return self._players

    def receive(self, datagrams: Datagrams, now_s: float) -> None:
        self._now_s = now_s
        self._unread = datagrams[::-1] + self._unread

    def next_event(self) -> events.HostEvent | None:
        """Reads on only to the first event, so that it is answered before the client's next message."""
        while not self._events:
            if self._inbox:
                self._process(self._inbox.pop(0))
            elif self._unread:
                datagram, address = self._unread.pop()
                self._inbox = self.listener.receive(datagram, address, self._now_s)
            else:
                return None
        return self._events.pop(0)

    def begin_tick(self, now_s: float) -> None:
        """Closes the connections that have timed out."""
        self._inbox.extend(self.listener.update(now_s))

    def simulate(self) -> bool:
        """Returns whether a tick ran. With no player, or while paused, the match stands still."""
        self._tick_players = self.players()
        self._has_ticked = len(self._tick_players) > 0 and not self.paused and self._allowed_ticks != 0
        if not self._has_ticked:
            return False
        if self._allowed_ticks is not None:
            self._allowed_ticks -= 1
        tick = self.instance.world.tick + 1
        late_shots: list[LateShot] = []
        for slot in self._tick_players:
            if slot.snapshots is not None:
                slot.snapshots.pawn.command = slot.queue.take(tick, late_shots)
        self.instance.step({}, late_shots)
        return True

    def finish_tick(self, now_s: float, is_behind: bool = False) -> None:
        """Builds the snapshots of the tick that `simulate` ran, and then looks for the match's end.

        If the caller `is_behind`, the next tick follows at once, so most snapshots can wait for it.
        """
        if self._tick_players:
            if not self._has_ticked:
                return
            self._send_snapshots(self._players, now_s, is_behind)
            if self.instance.world.tick % TICK_RATE == 0:
                adjust_bots(self.instance, self.slot_config)
                self._update_pings()
                self.pacer.share(self._players)
        self._check_match_end()
        if self._intermission.try_end(len(self._tick_players)):
            self._events.append(events.NextMapWanted(0 if self.poll is None else self.poll.leading_option))

    def flush(self, now_s: float) -> Datagrams:
        """Returns the datagrams to send: snapshots, reliable messages, map downloads and handshakes."""
        datagrams, self._outgoing = self._outgoing, []
        for slot in self._clients:
            connection = slot.connection
            if slot.downloads.is_active:
                slot.downloads.send_piece(connection)
            if connection.wants_flush(now_s):
                for datagram in connection.flush(now_s):
                    datagrams.append((datagram, connection.address))
        return datagrams + self.listener.outgoing()

    def accept(self, request: events.JoinRequested) -> None:
        """Lets the client in, or refuses it if the server is full."""
        connection, hello = request.connection, request.hello
        # One key may have one player connection and several consoles, so scripts can run in parallel.
        earlier = [s for s in self.players() if s.key == connection.peer_key and not hello.console]
        is_full = len(self.players()) >= connections_max(self.instance, self.slot_config)
        if hello.console and len(self.slots) - len(self.players()) >= CONSOLES_MAX:
            text = f"The server has {CONSOLES_MAX} consoles open, which is the most it takes."
            self.refuse(request, Reason.FULL, text)
        elif not hello.console and not _can_play(hello.extensions, self.instance):
            self.refuse(request, Reason.VERSION, UPDATE_TEXT)
        elif is_full and not earlier and not hello.console:
            self.refuse(request, Reason.FULL)
        else:
            self._add_client(connection, hello, earlier)

    def refuse(self, request: events.JoinRequested, reason: Reason, text: str = "") -> None:
        self.listener.close(request.connection, reason, text)

    def change_map(self, level: Level, rules: Rules, edited: bool = False) -> None:
        """Starts a new match. If the map was only `edited`, the players keep their positions.

        Raises UserError, and changes nothing, if the map cannot be played by these rules.
        """
        old = self.instance
        new = MatchInstance(level, rules, self._seed + old.world.tick, old.world.tick + 1)
        places = connections_max(new, self.slot_config)
        for slot in self.players():
            if not _can_play(slot.extensions, new):
                self.drop(slot, Reason.VERSION, UPDATE_TEXT)
        self.hold(False)
        # If there are too few places, spectators are dropped first, and then those who came last.
        requested_team = old.controller.requested_team
        slots = sorted(self.players(), key=lambda slot: requested_team(slot.actor) is Team.SPECTATOR)
        for slot in slots[places:]:
            self.drop(slot, Reason.FULL, f"The next match has room for {places}, and its places are taken.")
        actors = carry_over(old, new, self.slot_config.skill)
        if edited:
            keep_positions(old, new, actors)
        self._start_match(new)
        for slot in self.players():
            slot.actor = actors[slot.actor]
            self._send_map_info(slot)

    def start_fog(self, occluders: Occluders) -> None:
        """Starts the fog of war for this match. Until then, every client is told of everyone."""
        self.fog = FogOfWar(self.instance, occluders, self.fair_play.fog_for_spectators)

    def announce(self, text: str) -> None:
        for slot in self.players():
            slot.send(Chat(text))

    def broadcast_chat(self, chat: events.ChatReceived) -> None:
        world, speaker = self.instance.world, chat.slot
        if self.recorder is not None and not chat.team_only:
            self.recorder.add_chat(speaker.actor, speaker.name, chat.text)
        for slot in self.players():
            if not chat.team_only or world.team_of(slot.actor) is world.team_of(speaker.actor):
                slot.send(Chat(chat.text, speaker.actor, speaker.name, chat.team_only))

    def offer_replay(self, name: str, content: bytes) -> None:
        """Lets those who are here now fetch the recording of a match that has ended."""
        for slot in self.players():
            if messages.REPLAYS in slot.extensions and slot.downloads.offer_replay(content):
                slot.send(messages.ReplayReady(name, len(content)))

    def broadcast_nav_progress(self, percent: int) -> None:
        """Tells the players, and those who come later, how much of the bots' navigation is built."""
        if percent != self._preparing_percent:
            self._preparing_percent = percent
            for slot in self.players():
                slot.send(messages.Preparing(percent))

    def drop(self, slot: ClientSlot, reason: Reason, text: str = "") -> None:
        self._disconnect(slot.connection, reason, text)

    def drop_after_error(self, connection: Connection) -> None:
        """Logs the exception being handled, and drops the client that caused it. The others play on."""
        log.exception("dropping a client after an error")
        self._disconnect(connection, Reason.PROTOCOL, "The server met an error while serving you.")

    def open_poll(self, question: str, options: list[str], duration_ticks: int) -> Poll:
        self.poll = Poll(self.instance.world, question, options, duration_ticks)
        return self.poll

    def open_map_vote(self, options: list[str]) -> None:
        self.open_poll("Next match", options, INTERMISSION_TICKS_MAX)

    def close_poll(self) -> None:
        self.poll = None
        self.instance.world.retract(MATCH, Ballot)

    def hold(self, is_held: bool) -> None:
        """Pauses a match for everyone, until it is let go, the map changes or the last player leaves."""
        if is_held != self._is_held:
            self._is_held = is_held
            self.set_paused(False)

    def set_paused(self, paused: bool) -> None:
        self._is_held = self._is_held and len(self.players()) > 0
        paused = self._is_held or (paused and self.local and len(self.players()) == 1)
        if paused != self.paused:
            self.paused = paused
            for slot in self.players():
                slot.send(messages.Paused(paused))

    def _send_snapshots(self, players: list[ClientSlot], now_s: float, is_behind: bool) -> None:
        instance, interest, fog = self.instance, self._interest, self.fog
        encoded = EncodedTick(instance.world, instance.changed, instance.events)
        if self.recorder is not None:
            self.recorder.add_tick(encoded)
        if fog is not None:
            fog.update(players)
        noises = [] if fog is None else fog.noises
        interest.update(instance.poses, instance.events)
        ranked = interest.ranking_turn(len(players))
        for turn, slot in enumerate(players):
            snapshots, connection = slot.snapshots, slot.connection
            if snapshots is None:
                continue
            try:
                if turn == ranked:
                    interest.rank(snapshots.present_viewer(), snapshots.filter)
                slot.link.sample(now_s - connection.echoed_s, connection.rtt_s)
                snapshots.collect(encoded, noises)
                if is_due(slot, instance.world.tick + turn, is_behind):
                    payload = snapshots.snapshot(
                        encoded, interest, slot.queue, int(connection.rtt_s * TICK_RATE)
                    )
                    self._outgoing.append((connection.seal(payload, now_s), connection.address))
            except Exception:
                self.drop_after_error(connection)

    def _list_clients(self) -> None:
        self._clients = list(self.slots.values())
        self._players = [slot for slot in self._clients if slot.actor]

    def _update_pings(self) -> None:
        for slot in self.players():
            ping_ms = min(9999, round((slot.link.ping_s or slot.connection.rtt_s) * 1000))
            self.instance.controller.scoreboard.stats[slot.actor].ping_ms = ping_ms
            pawn = self.instance.world.pawn(slot.actor)
            pawn.view_lag = pawn.view_lag or (ping_ms + _VIEW_DELAY_MS) * SUBTICKS_PER_MS

    def _check_match_end(self) -> None:
        if self._intermission.try_begin():
            world = self.instance.world
            self.open_map_vote([])  # This cancels any other vote at once.
            ended = events.MatchEnded(world.match, dict(world.players), dict(world.scores), self.players())
            self._events.append(ended)

    def _process(self, event: ListenerEvent) -> None:
        try:
            if isinstance(event, Payload):
                self._take_inputs(self.slots.get(event.connection), event.data)
            elif isinstance(event, Message):
                if event.connection in self.slots:
                    self._take_message(self.slots[event.connection], messages.decode_from_client(event.data))
            elif isinstance(event, ConnectRequest):
                hello = messages.decode_hello(event.hello)
                self._events.append(events.JoinRequested(event.connection, hello))
            elif isinstance(event, Closed):
                self._remove_client(event.connection, event.reason)
        except MalformedError as error:
            self._disconnect(event.connection, Reason.PROTOCOL, f"The client sent {error}.")
        except Exception:
            self.drop_after_error(event.connection)

    def _take_message(self, slot: ClientSlot, message: messages.ClientMessage) -> None:
        if isinstance(message, Say):
            if text := plain(message.text, CHAT_LENGTH_MAX):
                self._events.append(events.ChatReceived(slot.connection, slot, text, message.team_only))
        elif slot.actor:  # A console can only talk.
            if isinstance(message, Pause):
                self.set_paused(message.paused)
            elif isinstance(message, messages.ChooseTeam) and self.asks_about_teams:
                self._events.append(events.TeamRequested(slot.connection, slot, message.team))
            elif isinstance(message, messages.Step):
                self._allow_ticks(message.ticks)
            elif isinstance(message, messages.Loaded):
                self._start_snapshots(slot, message.tick)
            else:
                apply_request(message, slot, self.instance, self.poll)

    def _allow_ticks(self, ticks: int | None) -> None:
        is_stepped = ticks is not None and self.local and len(self._players) == 1
        self._allowed_ticks = (self._allowed_ticks or 0) + (ticks or 0) if is_stepped else None

    def _start_snapshots(self, slot: ClientSlot, tick: int) -> None:
        instance, holds_spectators = self.instance, self.fair_play.fog_for_spectators
        if tick == instance.first_tick and slot.snapshots is None:
            slot.snapshots = SnapshotBuilder(instance.world, slot.actor, slot.extensions, holds_spectators)
            instance.controller.on_map_loaded(slot.actor)
            adjust_bots(instance, self.slot_config)

    def _take_inputs(self, slot: ClientSlot | None, data: bytes) -> None:
        if slot is not None and slot.snapshots is not None:
            epoch, tick, commands, snapshot_tick, snapshot_bits, event_count = _fields(
                EXACT.decode(data, _INPUTS)
            )
            if snapshot_tick > self.instance.first_tick:  # Older ones were for the previous map.
                slot.snapshots.acknowledge(snapshot_tick, snapshot_bits, event_count)
                slot.queue.accept(epoch, tick, commands, self.instance.world.tick + 1)

    def _add_client(self, connection: Connection, hello: messages.Hello, earlier: list[ClientSlot]) -> None:
        """The new client takes over the player of an `earlier` connection with the same key."""
        slot = ClientSlot(connection, plain(hello.name, NAME_LENGTH_MAX), hello.extensions, self._now_s)
        for old in earlier:
            slot.actor = old.actor
            self.instance.controller.reconnect(old.actor)
            self.listener.close(old.connection, Reason.REPLACED)
            del self.slots[old.connection]
            self._events.append(events.ClientLeft(old.connection, old, Reason.REPLACED))
        self.slots[connection] = slot
        self._list_clients()
        if not hello.console:
            if not earlier:
                saved = self.instance.departures.recall(slot.key, source_of(connection.address[0]))
                slot.actor = self.instance.add_player(hello.name, Team.NONE, saved)
                self._list_clients()
            slot.snapshot_ticks = self.pacer.near_ticks
            self.set_paused(False)
            self._allowed_ticks = None
            adjust_bots(self.instance, self.slot_config)
            if messages.DETAILS in slot.extensions:
                slot.send(messages.Extensions(messages.EXTENSIONS))
            self._send_map_info(slot)
        self._events.append(events.ClientJoined(connection, slot))

    def _send_map_info(self, slot: ClientSlot) -> None:
        world = self.instance.world
        slot.name = world.players[slot.actor].name
        slot.snapshots = None
        slot.queue = CommandQueue(slot.actor, slot.link, self.fair_play.rewind_limit_ms)
        slot.queue.active_tick = world.tick
        name, tick = plain(world.level.name, 64), self.instance.first_tick
        rules = world.rules if world.rules.mode in BUILT_IN else replace(world.rules, traits=world.traits)
        pieces = self._map_offer.for_client(slot.extensions)
        slot.downloads.offer_map(pieces)
        slot.send(LoadMap(tick, name, pieces.digest, rules, slot.actor, self.local))
        if self._is_held:
            slot.send(messages.Paused(True))
        if messages.REWIND_LIMIT in slot.extensions:
            slot.send(messages.RewindLimit(self.fair_play.rewind_limit_ms))
        if self._preparing_percent < 100:
            slot.send(messages.Preparing(self._preparing_percent))

    def _disconnect(self, connection: Connection, reason: Reason, text: str) -> None:
        self.listener.close(connection, reason, text)
        self._remove_client(connection, reason)

    def _remove_client(self, connection: Connection, reason: Reason) -> None:
        slot = self.slots.pop(connection, None)
        if slot is None:
            return
        self._list_clients()
        if slot.actor:
            if self.poll is not None:
                self.poll.cast(slot.actor, None)
            if reason is not Reason.SHUTDOWN and reason is not Reason.FULL:
                self.instance.controller.quit_play(slot.actor)
                self._check_match_end()  # The result of a forfeit must still list the loser.
            saved = self.instance.remove(slot.actor)
            self.instance.departures.add(slot.key, source_of(connection.address[0]), saved)
            self.set_paused(False)
            adjust_bots(self.instance, self.slot_config)
        self._events.append(events.ClientLeft(connection, slot, reason))


def _can_play(extensions: list[str], instance: MatchInstance) -> bool:
    knows_mode = instance.world.rules.mode in BUILT_IN or messages.PLUGINS in extensions
    return knows_mode and (instance.world.level.text_suffices or messages.BUNDLES in extensions)
