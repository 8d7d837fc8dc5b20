"""Snapshot encoding: builds one client's snapshots, in the layout that `payloads.Snapshot` declares.

A snapshot holds the player state fields that changed since the client's last acknowledgement, the component
updates and reliable events that it has not acknowledged, and as many poses as the bandwidth budget allows.
"""

from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64

from overtick.net.wire import PAYLOAD_BYTES_MAX
from overtick.protocol.messages import DETAILS, FOG
from overtick.protocol.packing import (
    FALSE,
    NIL,
    TRUE,
    pack_array_header,
    pack_bytes,
    pack_bytes_array,
    pack_int,
)
from overtick.sim.components import Pawn
from overtick.sim.kinds import Team
from overtick.sim.world import World
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.encoded_tick import EFFECTS_BYTES_MAX, EncodedTick, EncodedUpdate, full_state
from overtick_server.core.fog.noises import Noise
from overtick_server.core.fog.snapshot_filter import SOUNDS_BYTES_MAX, SnapshotFilter
from overtick_server.core.interest import InterestManager
from overtick_server.core.state_delta import StateDelta
from overtick_server.core.status_feed import StatusFeed
from overtick_server.core.update_queue import NOTHING, UpdateQueue

UNACKED_EVENTS_MAX: Final = 256  # Past this many, the oldest event is dropped.
_EVENTS_BYTES_MAX: Final = 180
_COMPONENTS_BYTES_MAX: Final = 320
_FRAMING_BYTES: Final = 26  # The most that the headers of the fields from `poses` on take.
_FRAMING_BYTES_USUAL: Final = 6
_CREDIT_BYTES_MAX: Final = 512
_REQUIRED_FIELDS: Final = 8


class SnapshotBuilder:
    """Tracks what one client has acknowledged, and builds the snapshots that bring it up to date.

    Call `collect` after every tick, and then `snapshot` if the client is due one.
    """

    def __init__(self, world: World, actor: int, extensions: list[str], holds_spectators: bool) -> None:
        self.pawn: Final[Pawn] = world.pawn(actor)
        self.filter: Final = SnapshotFilter(world, actor)
        self.viewer = actor  # The centre of interest management. A spectator follows someone else.
        self._world: Final = world
        self._actor: Final = actor
        self._extensions: Final = extensions
        self._knows_fog: Final = FOG in extensions
        self._holds_spectators: Final = holds_spectators
        self._statuses: Final = StatusFeed(world, actor) if DETAILS in extensions else None
        self._state: Final = StateDelta(self.pawn, world.tick)
        self._updates: Final = UpdateQueue()
        self._events = NOTHING
        self._event_index = 0
        self._effects = b""  # Like `_sounds`, these are from the ticks since the last snapshot.
        self._effect_count = 0
        self._sounds = b""
        self._sent_tick = world.tick
        self._credit_bytes = 0
        for update in full_state(world):
            if self.filter.passes(update):
                self._queue(update, True)

    def acknowledge(self, tick: int, bits: int, event_count: int) -> None:
        if tick > self._world.tick:
            return
        self._state.acked_tick = max(self._state.acked_tick, i64(tick))
        if event_count > self._event_index and self._events:
            self._drop_events(min(event_count - self._event_index, len(self._events)))
        self._updates.acknowledge(tick, bits)

    def collect(self, encoded: EncodedTick, noises: list[Noise]) -> None:
        """Takes this client's share of what the tick did."""
        fog = self.filter
        for update in fog.take_released():
            self._queue(update, False)
        for update in encoded.updates:
            if fog.passes(update):
                self._queue(update, False)
        for event in encoded.events:
            # A map can repeat a hint faster than it is acknowledged, and other events would wait behind it.
            is_known = not event.extension or event.extension in self._extensions
            is_repeated = event.is_hint and event.data in self._events
            if is_known and not is_repeated and event.is_for(self._world, self._actor):
                self._events = [*self._events, fog.event(event)]
                if len(self._events) > UNACKED_EVENTS_MAX:
                    self._drop_events(1)
        for effect in encoded.effects:
            data = fog.effect(effect)
            if data and len(self._effects) + len(data) <= EFFECTS_BYTES_MAX:
                self._effects, self._effect_count = self._effects + data, self._effect_count + 1
        if noises and self._knows_fog and len(self._sounds) < SOUNDS_BYTES_MAX:
            self._sounds += fog.sounds(noises, self._world.pawn(self.present_viewer()).body)
        fog.end_tick(encoded.updates)

    def snapshot(
        self, encoded: EncodedTick, interest: InterestManager, queue: CommandQueue, round_trip_ticks: int
    ) -> bytes:
        """Builds this tick's Snapshot payload."""
        out, tick = BytesWriter(), self._world.tick
        out.append(0)  # The array's header, like `complete`, is known only later.
        pack_int(out, tick)
        pack_int(out, max(0, queue.epoch))
        pack_int(out, _clamp_ticks(queue.newest_tick - tick))
        early, queue.early_ticks = queue.early_ticks, None
        if early is None:
            out.append(NIL)
        else:
            pack_int(out, _clamp_ticks(early))
        complete_at = len(out)
        out.append(FALSE)
        self._state.write(out, tick, encoded.state_scratch)

        events = self._oldest_events()
        spent = len(out) + _packed_size(events)
        room = PAYLOAD_BYTES_MAX - _FRAMING_BYTES
        updates_room = min(room - spent, _COMPONENTS_BYTES_MAX if events else _COMPONENTS_BYTES_MAX * 2)
        components = self._updates.take_due(tick, updates_room, round_trip_ticks)
        out[complete_at] = TRUE if self._updates.is_complete else FALSE
        spent += _packed_size(components)
        if len(self._effects) + len(self._sounds) > (room - spent) // 2:
            self._forget_effects()
        spent += len(self._effects) + len(self._sounds)
        statuses = b"" if self._statuses is None else self._statuses.take(self._inspected())
        statuses = statuses if len(statuses) <= (room - spent) // 2 else b""
        spent += len(statuses)

        ticks, self._sent_tick = tick - self._sent_tick, tick
        self._credit_bytes += encoded.budget_bytes * min(ticks, 2)
        budget = self._credit_bytes - spent - _FRAMING_BYTES_USUAL
        pack_bytes(out, interest.choose(self.filter, self.present_viewer(), ticks, budget, room - spent))
        out[0] = 0x90 | _REQUIRED_FIELDS + self._write_optional(out, components, events, statuses)
        self._forget_effects()
        self._credit_bytes = max(
            -_CREDIT_BYTES_MAX * 16, min(_CREDIT_BYTES_MAX, self._credit_bytes - len(out))
        )
        return out.getvalue()

    def _write_optional(
        self, out: BytesWriter, components: list[bytes], events: list[bytes], statuses: bytes
    ) -> int:
        """Writes the fields after `poses`, but for those that are empty at the end. Returns how many."""
        count = 5 if self._sounds else 4 if events else 2 if components else 1 if self._effects else 0
        count = 6 if statuses else count
        if count >= 1:
            effects = BytesWriter()
            if self._effects:
                pack_array_header(effects, 1)
                pack_array_header(effects, self._effect_count)
                effects.write(self._effects)
            pack_bytes(out, effects.getvalue())
        if count >= 2:
            pack_bytes_array(out, components)
        if count >= 4:
            pack_int(out, self._event_index if events else 0)
            pack_bytes_array(out, events)
        if count >= 5:
            pack_bytes(out, self._sounds)
        out.write(statuses)
        return count

    def _inspected(self) -> int:
        """The followed player, if the client may know what they have: never an enemy."""
        world, followed = self._world, self.viewer
        if followed == self._actor or followed not in world.players or not self.pawn.body.flying:
            return 0
        if world.team_of(self._actor) is not Team.SPECTATOR:
            return followed if world.are_allies(self._actor, followed) else 0
        shares_sight = followed == self.filter.subject or world.team_of(followed) is self.filter.side
        return followed if shares_sight or not self._holds_spectators else 0

    def present_viewer(self) -> int:
        return self.viewer if self.viewer == self._actor or self.viewer in self._world.bodies else self._actor

    def _queue(self, update: EncodedUpdate, is_first: bool) -> None:
        is_known = not update.extension or update.extension in self._extensions
        if is_known and (update.audience == 0 or update.audience == self._actor):
            self._updates.add(update, update.is_urgent_for(self._actor), is_first)

    def _oldest_events(self) -> list[bytes]:
        size = 0
        for count, data in enumerate(self._events):
            size += len(data) + 2
            if count and size > _EVENTS_BYTES_MAX:
                return self._events[:count]
        return self._events

    def _drop_events(self, count: int) -> None:
        self._events = self._events[count:] if count < len(self._events) else NOTHING
        self._event_index += count

    def _forget_effects(self) -> None:
        self._effects, self._effect_count, self._sounds = b"", 0, b""


def _packed_size(parts: list[bytes]) -> int:
    size = 0
    for part in parts:
        size += len(part) + (2 if len(part) < 256 else 3)
    return size


def _clamp_ticks(ticks: int) -> int:
    return max(-4096, min(4096, ticks))
