"""The server's core. It owns the connections and the match; its caller owns the socket and the clock."""

import logging
import os
from typing import Final

from overtick.maps.level import Level
from overtick.net.connection import Connection
from overtick.net.events import Closed, Knocked, ListenerEvent, Message, Payload
from overtick.net.identity import Entropy, Identity
from overtick.net.limits import source_of
from overtick.net.listener import Listener
from overtick.net.reasons import Reason
from overtick.net.wire import Address, MalformedError
from overtick.protocol import messages
from overtick.protocol.codec import EXACT
from overtick.protocol.messages import Chat, Control, LoadMap
from overtick.protocol.payloads import Inputs
from overtick.sim.command import Command
from overtick.sim.facts import Ballot
from overtick.sim.kinds import Stage, Team
from overtick.sim.registry import MATCH
from overtick.sim.rules import Rules
from overtick.sim.simulation import LateShot
from overtick.sim.units import TICK_RATE
from overtick.text import NAME_LENGTH_MAX, plain
from overtick_server.core.arena import Arena
from overtick_server.core.bulletin import Bulletin
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.hooks import Hooks, Places
from overtick_server.core.lineup import adjust_bots, capacity, carry_over, keep_places
from overtick_server.core.map_pieces import MapPieces
from overtick_server.core.poll import Poll
from overtick_server.core.relevance import Relevance
from overtick_server.core.requests import answer
from overtick_server.core.seat import Seat

log: Final = logging.getLogger(__name__)

RESULTS_TICKS: Final = 15 * TICK_RATE  # The longest that a shared server waits on the results.
RESULTS_TICKS_MIN: Final = TICK_RATE // 2
CONSOLES_MAX: Final = 16
_DOWNLOAD_BACKLOG_BYTES: Final = 65_536


class Host:
    """Call `receive` for each datagram and `tick` 128 times a second, and send what `tick` returns.

    A `local` host serves the player who started it: it may be paused, and waits on the results for ever.
    """

    def __init__(
        self,
        identity: Identity,
        level: Level,
        rules: Rules,
        places: Places,
        hooks: Hooks | None = None,
        local: bool = False,
        seed: int = 0,
        entropy: Entropy = os.urandom,
        tick: int = 0,
    ) -> None:
        self.listener: Final = Listener(identity, entropy)
        self.places = places
        self.hooks = hooks or Hooks()
        self.local: Final = local
        self.seats: Final[dict[Connection, Seat]] = {}
        self.paused = False
        self._seed: Final = seed
        self._open(Arena(level, rules, seed, tick))

    def _open(self, arena: Arena) -> None:
        self.arena = arena
        self.first_tick = arena.world.tick
        self.poll: Poll | None = None
        self._relevance = Relevance(arena.world)
        self._pieces = MapPieces(arena.world.level.source, self.first_tick)
        self._results_shown = self._moving_on = False
        self._preparing_percent = 100
        adjust_bots(arena, self.places)

    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.actor]

    def change_level(self, level: Level, rules: Rules, edited: bool = False) -> None:
        """Raises UserError, and changes nothing, if the map cannot be played by these rules."""
        old = self.arena
        new = Arena(level, rules, self._seed + old.world.tick, old.world.tick + 1)
        self._drop_surplus(capacity(new, self.places))
        actors = carry_over(old, new, self.places.skill)
        if edited:
            keep_places(old, new, actors)
        self._open(new)
        for seat in self.players():
            seat.actor = actors[seat.actor]
            self._invite(seat)

    def _drop_surplus(self, places: int) -> None:
        """Those who only watch go first, and then those who came last."""
        referee = self.arena.referee
        seats = sorted(self.players(), key=lambda seat: referee.wish_of(seat.actor) is Team.SPECTATOR)
        for seat in seats[places:]:
            self.drop(seat, Reason.FULL, f"The next match has room for {places}, and its places are taken.")

    def send(self, seat: Seat, message: Control) -> None:
        seat.connection.send(messages.encode(message))

    def announce(self, text: str) -> None:
        for seat in self.players():
            self.send(seat, Chat(text))

    def show_preparing(self, percent: int) -> None:
        """Tells the players, and those who come later, how far the bots have got with this map."""
        if percent != self._preparing_percent:
            self._preparing_percent = percent
            for seat in self.players():
                self.send(seat, messages.Preparing(percent))

    def drop(self, seat: Seat, reason: Reason, text: str = "") -> None:
        self.listener.close(seat.connection, reason, text)
        self._vacate(seat.connection, reason)

    def open_poll(self, question: str, options: list[str], duration_ticks: int) -> Poll:
        self.poll = Poll(self.arena.world, question, options, duration_ticks)
        return self.poll

    def close_poll(self) -> None:
        self.poll = None
        self.arena.world.retract(MATCH, Ballot)

    def set_paused(self, paused: bool) -> None:
        paused = paused and self.local and len(self.players()) == 1
        if paused != self.paused:
            self.paused = paused
            for seat in self.players():
                self.send(seat, messages.Paused(paused))

    def receive(self, datagram: bytes, address: Address, now_s: float) -> None:
        for event in self.listener.receive(datagram, address, now_s):
            self._handle(event)

    def tick(self, now_s: float) -> list[tuple[bytes, Address]]:
        """With no player, or while paused, the match stands still and only the connections are served."""
        for event in self.listener.update(now_s):
            self._handle(event)
        datagrams: list[tuple[bytes, Address]] = []
        players = self.players()
        if players and not self.paused:
            self._simulate(players)
            self.hooks.simulated()
            self._send_snapshots(players, now_s, datagrams)
            self._conduct(players)
        elif not players:
            self._conduct_results(players)
        for seat in self.seats.values():
            connection, piece = seat.connection, seat.map_piece
            if (
                piece is not None
                and piece < self._pieces.count
                and connection.backlog_bytes < _DOWNLOAD_BACKLOG_BYTES
            ):
                connection.send(self._pieces.message(piece))
                seat.map_piece = piece + 1
            for datagram in connection.flush(now_s):
                datagrams.append((datagram, connection.address))
        return datagrams + self.listener.outgoing()

    def _simulate(self, players: list[Seat]) -> None:
        tick = self.arena.world.tick + 1
        commands: dict[int, Command] = {}
        late_shots: list[LateShot] = []
        for seat in players:
            if seat.feed is not None:
                commands[seat.actor] = seat.queue.take(tick, late_shots)
        self.arena.step(commands, late_shots)

    def _send_snapshots(
        self, players: list[Seat], now_s: float, datagrams: list[tuple[bytes, Address]]
    ) -> None:
        arena = self.arena
        bulletin = Bulletin(arena.world, arena.changed, arena.events)
        viewers = [seat.feed.viewer for seat in players if seat.feed is not None]
        self._relevance.update(arena.records, [viewer for viewer in viewers if viewer in arena.world.bodies])
        for event in arena.events:
            self._relevance.notice(event)
        for seat in players:
            feed, connection = seat.feed, seat.connection
            try:
                if feed is not None:
                    payload = feed.snapshot(
                        bulletin, self._relevance, seat.queue, int(connection.rtt_s * TICK_RATE)
                    )
                    datagrams.append((connection.seal(payload, now_s), connection.address))
            except Exception:
                self._fail(connection)

    def _conduct(self, players: list[Seat]) -> None:
        """What happens around the match: pings, bots, the results and the vote."""
        arena, world = self.arena, self.arena.world
        if world.tick % TICK_RATE == 0:
            adjust_bots(arena, self.places)
            for seat in self.players():
                arena.referee.scoreboard.tallies[seat.actor].ping_ms = min(
                    9999, round(seat.connection.rtt_s * 1000)
                )
        self._conduct_results(players)

    def _show_results(self) -> None:
        if self.arena.world.match.stage is Stage.OVER and not self._results_shown:
            self._results_shown = True
            self.open_poll("Next match", self.hooks.match_ended(self), RESULTS_TICKS)

    def _conduct_results(self, players: list[Seat]) -> None:
        world = self.arena.world
        if world.match.stage is not Stage.OVER or self._moving_on:
            return
        self._show_results()
        waited_ticks = world.tick - world.match.ends_tick
        is_alone = self.local and len(players) == 1
        all_ready = all(player.ready for player in world.players.values())
        timed_out = waited_ticks >= RESULTS_TICKS and not is_alone
        if not players or timed_out or (all_ready and waited_ticks >= RESULTS_TICKS_MIN):
            self._moving_on = True
            self.hooks.move_on(self, 0 if self.poll is None else self.poll.favourite)

    def _handle(self, event: ListenerEvent) -> None:
        try:
            if isinstance(event, Payload):
                self._take_inputs(self.seats.get(event.connection), event.data)
            elif isinstance(event, Message):
                if event.connection in self.seats:
                    answer(self, self.seats[event.connection], messages.decode_from_client(event.data))
            elif isinstance(event, Knocked):
                self._admit(event.connection, messages.decode_hello(event.hello))
            elif isinstance(event, Closed):
                self._vacate(event.connection, event.reason)
        except MalformedError as error:
            self.listener.close(event.connection, Reason.PROTOCOL, f"The client sent {error}.")
            self._vacate(event.connection, Reason.PROTOCOL)
        except Exception:
            self._fail(event.connection)

    def _fail(self, connection: Connection) -> None:
        """A fault in serving one client costs that client its place, and never the others their match."""
        log.exception("dropping a client after an error")
        self.listener.close(connection, Reason.PROTOCOL, "The server met an error while serving you.")
        self._vacate(connection, Reason.PROTOCOL)

    def _take_inputs(self, seat: Seat | None, data: bytes) -> None:
        if seat is not None and seat.feed is not None:
            inputs = EXACT.decode(data, Inputs)
            if inputs.snapshot_tick > self.first_tick:  # Or else it was meant for the last map.
                seat.feed.acknowledge(inputs.snapshot_tick, inputs.snapshot_bits, inputs.news_count)
                seat.queue.accept(inputs.epoch, inputs.tick, inputs.commands, self.arena.world.tick + 1)

    def _admit(self, connection: Connection, hello: messages.Hello) -> None:
        refusal = self.hooks.admit(connection, hello)
        # A key is one player, but any number of consoles: scripts call overtick-admin side by side.
        earlier = [s for s in self.players() if s.key == connection.peer_key and not hello.console]
        if refusal is None and hello.console and len(self.seats) - len(self.players()) >= CONSOLES_MAX:
            refusal = Reason.FULL, f"The server has {CONSOLES_MAX} consoles open, which is the most it takes."
        places = capacity(self.arena, self.places)
        if refusal is None and not earlier and not hello.console and len(self.players()) >= places:
            refusal = Reason.FULL, ""
        if refusal is not None:
            self.listener.close(connection, refusal[0], refusal[1])
            return
        seat = Seat(connection, plain(hello.name, NAME_LENGTH_MAX), 0)
        for old in earlier:
            seat.actor = old.actor
            self.arena.referee.reconnect(old.actor)
            self.listener.close(old.connection, Reason.REPLACED)
            del self.seats[old.connection]
            self.hooks.left(old, Reason.REPLACED)
        self.seats[connection] = seat
        if not hello.console:
            seat.actor = seat.actor or self.arena.add_player(
                hello.name,
                Team.NONE,
                self.arena.departures.recall(seat.key, source_of(connection.address[0])),
            )
            self.set_paused(False)
            adjust_bots(self.arena, self.places)
            self._invite(seat)
        self.hooks.joined(seat)

    def _invite(self, seat: Seat) -> None:
        world = self.arena.world
        seat.name = world.players[seat.actor].name
        seat.feed = seat.map_piece = None
        seat.queue = CommandQueue(seat.actor)
        seat.queue.active_tick = world.tick
        name = plain(world.level.name, 64)
        self.send(
            seat, LoadMap(self.first_tick, name, world.level.digest, world.rules, seat.actor, self.local)
        )
        if self._preparing_percent < 100:
            self.send(seat, messages.Preparing(self._preparing_percent))

    def _vacate(self, connection: Connection, reason: Reason) -> None:
        seat = self.seats.pop(connection, None)
        if seat is None:
            return
        if seat.actor:
            if self.poll is not None:
                self.poll.cast(seat.actor, None)
            if reason is not Reason.SHUTDOWN and reason is not Reason.FULL:
                self.arena.referee.withdraw(seat.actor)
                self._show_results()  # Of a forfeit, while they still list the loser.
            self.arena.departures.add(
                seat.key, source_of(connection.address[0]), self.arena.remove(seat.actor)
            )
            self.set_paused(False)
            adjust_bots(self.arena, self.places)
        self.hooks.left(seat, reason)
