"""The server's core. It owns the connections and the match; its caller owns the socket and the clock."""

import logging
import os
from typing import Final

from overtick.maps.level import Level
from overtick.net.connection import Connection
from overtick.net.events import Closed, ConnectRequest, ListenerEvent, Message, Payload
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
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Ballot
from overtick.sim.rules import Rules
from overtick.sim.simulation import LateShot
from overtick.sim.units import TICK_RATE
from overtick.text import NAME_LENGTH_MAX, plain
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.encoded_tick import EncodedTick
from overtick_server.core.hooks import Hooks, SlotConfig
from overtick_server.core.instance import MatchInstance
from overtick_server.core.interest import InterestManager
from overtick_server.core.lineup import adjust_bots, capacity, carry_over, keep_places
from overtick_server.core.map_pieces import MapPieces
from overtick_server.core.poll import Poll
from overtick_server.core.requests import answer
from overtick_server.core.slot import ClientSlot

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
        slot_config: SlotConfig,
        hooks: Hooks | None = None,
        local: bool = False,
        seed: int = 0,
        entropy: Entropy = os.urandom,
        tick: int = 0,
    ) -> None:
        self.listener: Final = Listener(identity, entropy)
        self.slot_config = slot_config
        self.hooks = hooks or Hooks()
        self.local: Final = local
        self.slots: Final[dict[Connection, ClientSlot]] = {}
        self.paused = False
        self._seed: Final = seed
        self._open(MatchInstance(level, rules, seed, tick))

    def _open(self, instance: MatchInstance) -> None:
        self.instance = instance
        self.first_tick = instance.world.tick
        self.poll: Poll | None = None
        self._relevance = InterestManager(instance.world)
        self._pieces = MapPieces(instance.world.level.source, self.first_tick)
        self._results_shown = self._moving_on = False
        self._preparing_percent = 100
        adjust_bots(instance, self.slot_config)

    def players(self) -> list[ClientSlot]:
        return [slot for slot in self.slots.values() if slot.actor]

    def change_level(self, level: Level, rules: Rules, edited: bool = False) -> None:
        """Raises UserError, and changes nothing, if the map cannot be played by these rules."""
        old = self.instance
        new = MatchInstance(level, rules, self._seed + old.world.tick, old.world.tick + 1)
        self._drop_surplus(capacity(new, self.slot_config))
        actors = carry_over(old, new, self.slot_config.skill)
        if edited:
            keep_places(old, new, actors)
        self._open(new)
        for slot in self.players():
            slot.actor = actors[slot.actor]
            self._invite(slot)

    def _drop_surplus(self, slot_config: int) -> None:
        """Those who only watch go first, and then those who came last."""
        controller = self.instance.controller
        slots = sorted(self.players(), key=lambda slot: controller.wish_of(slot.actor) is Team.SPECTATOR)
        for slot in slots[slot_config:]:
            self.drop(
                slot, Reason.FULL, f"The next match has room for {slot_config}, and its places are taken."
            )

    def send(self, slot: ClientSlot, message: Control) -> None:
        slot.connection.send(messages.encode(message))

    def announce(self, text: str) -> None:
        for slot in self.players():
            self.send(slot, Chat(text))

    def show_preparing(self, percent: int) -> None:
        """Tells the players, and those who come later, how far the bots have got with this map."""
        if percent != self._preparing_percent:
            self._preparing_percent = percent
            for slot in self.players():
                self.send(slot, messages.Preparing(percent))

    def drop(self, slot: ClientSlot, reason: Reason, text: str = "") -> None:
        self.listener.close(slot.connection, reason, text)
        self._vacate(slot.connection, reason)

    def open_poll(self, question: str, options: list[str], duration_ticks: int) -> Poll:
        self.poll = Poll(self.instance.world, question, options, duration_ticks)
        return self.poll

    def close_poll(self) -> None:
        self.poll = None
        self.instance.world.retract(MATCH, Ballot)

    def set_paused(self, paused: bool) -> None:
        paused = paused and self.local and len(self.players()) == 1
        if paused != self.paused:
            self.paused = paused
            for slot in self.players():
                self.send(slot, messages.Paused(paused))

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
        for slot in self.slots.values():
            connection, piece = slot.connection, slot.map_piece
            if (
                piece is not None
                and piece < self._pieces.count
                and connection.backlog_bytes < _DOWNLOAD_BACKLOG_BYTES
            ):
                connection.send(self._pieces.message(piece))
                slot.map_piece = piece + 1
            for datagram in connection.flush(now_s):
                datagrams.append((datagram, connection.address))
        return datagrams + self.listener.outgoing()

    def _simulate(self, players: list[ClientSlot]) -> None:
        tick = self.instance.world.tick + 1
        commands: dict[int, Command] = {}
        late_shots: list[LateShot] = []
        for slot in players:
            if slot.snapshots is not None:
                commands[slot.actor] = slot.queue.take(tick, late_shots)
        self.instance.step(commands, late_shots)

    def _send_snapshots(
        self, players: list[ClientSlot], now_s: float, datagrams: list[tuple[bytes, Address]]
    ) -> None:
        instance = self.instance
        bulletin = EncodedTick(instance.world, instance.changed, instance.events)
        viewers = [slot.snapshots.viewer for slot in players if slot.snapshots is not None]
        self._relevance.update(
            instance.records, [viewer for viewer in viewers if viewer in instance.world.bodies]
        )
        for event in instance.events:
            self._relevance.notice(event)
        for slot in players:
            snapshots, connection = slot.snapshots, slot.connection
            try:
                if snapshots is not None:
                    payload = snapshots.snapshot(
                        bulletin, self._relevance, slot.queue, int(connection.rtt_s * TICK_RATE)
                    )
                    datagrams.append((connection.seal(payload, now_s), connection.address))
            except Exception:
                self._fail(connection)

    def _conduct(self, players: list[ClientSlot]) -> None:
        """What happens around the match: pings, bots, the results and the vote."""
        instance, world = self.instance, self.instance.world
        if world.tick % TICK_RATE == 0:
            adjust_bots(instance, self.slot_config)
            for slot in self.players():
                instance.controller.scoreboard.stats[slot.actor].ping_ms = min(
                    9999, round(slot.connection.rtt_s * 1000)
                )
        self._conduct_results(players)

    def _show_results(self) -> None:
        if self.instance.world.match.stage is MatchStage.OVER and not self._results_shown:
            self._results_shown = True
            self.open_poll("Next match", self.hooks.match_ended(self), RESULTS_TICKS)

    def _conduct_results(self, players: list[ClientSlot]) -> None:
        world = self.instance.world
        if world.match.stage is not MatchStage.OVER or self._moving_on:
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
                self._take_inputs(self.slots.get(event.connection), event.data)
            elif isinstance(event, Message):
                if event.connection in self.slots:
                    answer(self, self.slots[event.connection], messages.decode_from_client(event.data))
            elif isinstance(event, ConnectRequest):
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

    def _take_inputs(self, slot: ClientSlot | None, data: bytes) -> None:
        if slot is not None and slot.snapshots is not None:
            inputs = EXACT.decode(data, Inputs)
            if inputs.snapshot_tick > self.first_tick:  # Or else it was meant for the last map.
                slot.snapshots.acknowledge(inputs.snapshot_tick, inputs.snapshot_bits, inputs.event_count)
                slot.queue.accept(inputs.epoch, inputs.tick, inputs.commands, self.instance.world.tick + 1)

    def _admit(self, connection: Connection, hello: messages.Hello) -> None:
        refusal = self.hooks.admit(connection, hello)
        # A key is one player, but any number of consoles: scripts call overtick-admin side by side.
        earlier = [s for s in self.players() if s.key == connection.peer_key and not hello.console]
        if refusal is None and hello.console and len(self.slots) - len(self.players()) >= CONSOLES_MAX:
            refusal = Reason.FULL, f"The server has {CONSOLES_MAX} consoles open, which is the most it takes."
        slot_config = capacity(self.instance, self.slot_config)
        if refusal is None and not earlier and not hello.console and len(self.players()) >= slot_config:
            refusal = Reason.FULL, ""
        if refusal is not None:
            self.listener.close(connection, refusal[0], refusal[1])
            return
        slot = ClientSlot(connection, plain(hello.name, NAME_LENGTH_MAX), 0)
        for old in earlier:
            slot.actor = old.actor
            self.instance.controller.reconnect(old.actor)
            self.listener.close(old.connection, Reason.REPLACED)
            del self.slots[old.connection]
            self.hooks.left(old, Reason.REPLACED)
        self.slots[connection] = slot
        if not hello.console:
            slot.actor = slot.actor or self.instance.add_player(
                hello.name,
                Team.NONE,
                self.instance.departures.recall(slot.key, source_of(connection.address[0])),
            )
            self.set_paused(False)
            adjust_bots(self.instance, self.slot_config)
            self._invite(slot)
        self.hooks.joined(slot)

    def _invite(self, slot: ClientSlot) -> None:
        world = self.instance.world
        slot.name = world.players[slot.actor].name
        slot.snapshots = slot.map_piece = None
        slot.queue = CommandQueue(slot.actor)
        slot.queue.active_tick = world.tick
        name = plain(world.level.name, 64)
        self.send(
            slot, LoadMap(self.first_tick, name, world.level.digest, world.rules, slot.actor, self.local)
        )
        if self._preparing_percent < 100:
            self.send(slot, messages.Preparing(self._preparing_percent))

    def _vacate(self, connection: Connection, reason: Reason) -> None:
        slot = self.slots.pop(connection, None)
        if slot is None:
            return
        if slot.actor:
            if self.poll is not None:
                self.poll.cast(slot.actor, None)
            if reason is not Reason.SHUTDOWN and reason is not Reason.FULL:
                self.instance.controller.withdraw(slot.actor)
                self._show_results()  # Of a forfeit, while they still list the loser.
            self.instance.departures.add(
                slot.key, source_of(connection.address[0]), self.instance.remove(slot.actor)
            )
            self.set_paused(False)
            adjust_bots(self.instance, self.slot_config)
        self.hooks.left(slot, reason)
