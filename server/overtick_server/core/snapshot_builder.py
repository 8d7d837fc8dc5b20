"""Snapshot encoding and delta compression: builds one client's snapshot for each tick.

A snapshot holds the player state fields that changed since the client's last acknowledgement, the component
updates and reliable events that it has not acknowledged, and as many poses as the bandwidth budget allows.
"""

from typing import Final

from overtick.net.wire import PAYLOAD_BYTES_MAX
from overtick.protocol.codec import encode_payload
from overtick.protocol.payloads import EVERYONE, Snapshot
from overtick.protocol.player_state import FIELD_COUNT, read_state
from overtick.sim.replicated import Survivors
from overtick.sim.world import World
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.encoded_tick import EncodedTick, EncodedUpdate, full_state
from overtick_server.core.fog.noises import Noise
from overtick_server.core.fog.snapshot_filter import SnapshotFilter
from overtick_server.core.interest import InterestManager

UNACKED_EVENTS_MAX: Final = 256  # Past this many, the oldest event is dropped.
_EVENTS_BYTES_MAX: Final = 180
_COMPONENTS_BYTES_MAX: Final = 320
_FRAMING_BYTES: Final = 50  # The most that the fixed fields and array headers take.
_FRAMING_BYTES_USUAL: Final = 20
_INTEGER_BYTES_MAX: Final = 9
_CREDIT_BYTES_MAX: Final = 512
_ACK_WINDOW_TICKS: Final = 256


def budget_bytes(players: int) -> int:
    """The target mean size of a snapshot. With headers, it is 24 kB/s for 16 players and 62 for 64."""
    return min(PAYLOAD_BYTES_MAX, 60 + 25 * max(players, 16) // 4)


class _UnackedUpdate:
    """A component update that the client has not acknowledged. It is `urgent` if prediction needs it."""

    def __init__(self, update: EncodedUpdate, urgent: bool) -> None:
        self.update: Final = update
        self.urgent: Final = urgent
        self.due_tick = 0


class SnapshotBuilder:
    """Tracks what one client has acknowledged, and builds the snapshots that bring it up to date."""

    def __init__(self, world: World, actor: int, knows_fog: bool) -> None:
        self.filter: Final = SnapshotFilter(world, actor)
        self.viewer = actor  # The centre of interest management. A spectator follows someone else.
        self._world: Final = world
        self._actor: Final = actor
        self._knows_fog: Final = knows_fog  # Whether the client named that extension.
        self._acked_tick = 0
        self._state = read_state(world, actor)
        # For each unacknowledged tick, a bit mask of the player state fields that changed in it.
        self._change_masks: Final = [(1 << FIELD_COUNT) - 1]
        self._unacked: Final[dict[int, _UnackedUpdate]] = {}
        self._in_flight: Final[dict[int, list[_UnackedUpdate]]] = {}  # By snapshot tick.
        self._events: list[bytes] = []
        self._event_index = 0
        self._credit_bytes = 0
        self._complete = False  # Whether this snapshot holds every update that prediction needs.
        self._queue_updates(self.filter.updates(full_state(world)))

    def acknowledge(self, tick: int, bits: int, event_count: int) -> None:
        if tick > self._world.tick:
            return
        self._acked_tick = max(self._acked_tick, tick)
        if event_count > self._event_index and self._events:
            self._drop_events(min(event_count - self._event_index, len(self._events)))
        if self._in_flight:
            acked = [sent for sent in self._in_flight if 0 <= tick - sent < 32 and bits >> (tick - sent) & 1]
            for sent_tick in acked:
                for unacked in self._in_flight.pop(sent_tick):
                    if self._unacked.get(unacked.update.number) is unacked:
                        del self._unacked[unacked.update.number]

    def snapshot(
        self,
        encoded: EncodedTick,
        noises: list[Noise],
        interest: InterestManager,
        queue: CommandQueue,
        round_trip_ticks: int,
    ) -> bytes:
        """Builds and encodes this tick's Snapshot payload."""
        world, tick = self._world, self._world.tick
        self._queue_updates(self.filter.updates(encoded.updates))
        for event in encoded.events:
            is_recipient = not event.recipients or self._actor in event.recipients
            # A map can repeat a hint faster than it is acknowledged, and other events would wait behind it.
            if is_recipient and not (event.is_hint and event.data in self._events):
                self._events.append(self.filter.event(event))
        if len(self._events) > UNACKED_EVENTS_MAX:
            self._drop_events(len(self._events) - UNACKED_EVENTS_MAX)

        fields, values = self._state_delta()
        room = PAYLOAD_BYTES_MAX - _FRAMING_BYTES - len(values) * _INTEGER_BYTES_MAX
        events = self._oldest_events()
        events_bytes = _packed_size(events)
        room -= events_bytes
        updates_room = min(room, _COMPONENTS_BYTES_MAX) if events else _COMPONENTS_BYTES_MAX * 2
        components = self._due_updates(updates_room, round_trip_ticks)
        room -= _packed_size(components)
        viewer = self.viewer if self.viewer in world.bodies else self._actor
        effects = self.filter.effects(encoded)
        sounds = self.filter.sounds(noises, world.bodies[viewer]) if noises and self._knows_fog else b""
        if len(effects) + len(sounds) > room // 2:
            effects = sounds = b""
        room -= len(effects) + len(sounds)
        self.filter.end_tick(encoded.updates)

        self._credit_bytes += budget_bytes(len(world.players))
        spent = _FRAMING_BYTES_USUAL + len(values) * 4 + events_bytes + len(effects) + len(sounds)
        spent += _packed_size(components)
        poses = interest.choose(self.filter, viewer, self._credit_bytes - spent, room)

        early, queue.early_ticks = queue.early_ticks, None
        snapshot = Snapshot(
            tick=tick,
            epoch=max(0, queue.epoch),
            command_ticks=_clamp_ticks(queue.newest_tick - tick),
            early_ticks=None if early is None else _clamp_ticks(early),
            complete=self._complete,
            own_fields=fields,
            own_values=values,
            poses=poses,
            effects=effects,
            components=components,
            event_index=self._event_index if events else 0,
            events=events,
            sounds=sounds,
        )
        payload = encode_payload(snapshot)
        credit_bytes = self._credit_bytes - len(payload)
        self._credit_bytes = max(-_CREDIT_BYTES_MAX * 16, min(_CREDIT_BYTES_MAX, credit_bytes))
        return payload

    def _state_delta(self) -> tuple[int, list[int]]:
        """The mask and values of the player state fields changed since the last acknowledged snapshot."""
        state = read_state(self._world, self._actor)
        fields = 0
        for index in range(FIELD_COUNT):
            if state[index] != self._state[index]:
                fields |= 1 << index
        self._state, changes = state, self._change_masks
        changes.append(fields)
        while len(changes) > max(1, self._world.tick - self._acked_tick):
            changes.pop(0)
        if len(changes) > _ACK_WINDOW_TICKS:
            oldest = changes.pop(0)
            changes[0] |= oldest
        for earlier in changes:
            fields |= earlier
        return fields, [state[index] for index in range(fields.bit_length()) if fields >> index & 1]

    def _queue_updates(self, updates: list[EncodedUpdate]) -> None:
        for update in updates:
            if update.kind is not Survivors or self._knows_fog:
                urgent = update.predictor in (self._actor, EVERYONE)
                self._unacked[update.number] = _UnackedUpdate(update, urgent)

    def _due_updates(self, room_bytes: int, round_trip_ticks: int) -> list[bytes]:
        """The updates to send now: urgent ones every tick, others only when their ack is overdue."""
        tick = self._world.tick
        self._complete = True
        self._in_flight.pop(tick - _ACK_WINDOW_TICKS, None)
        sending: list[_UnackedUpdate] = []
        for unacked in self._unacked.values():
            size = len(unacked.update.data) + 2
            if unacked.due_tick <= tick and size <= room_bytes:
                room_bytes -= size
                sending.append(unacked)
                unacked.due_tick = tick + 1 if unacked.urgent else tick + round_trip_ticks + 6
            elif unacked.urgent:
                self._complete = False
        if sending:
            self._in_flight[tick] = sending
        if not self._complete:
            for unacked in sending:  # Move them to the back, so that those which did not fit go next.
                self._unacked[unacked.update.number] = self._unacked.pop(unacked.update.number)
        return [unacked.update.data for unacked in sending]

    def _oldest_events(self) -> list[bytes]:
        events: list[bytes] = []
        size = 0
        for data in self._events:
            size += len(data) + 2
            if events and size > _EVENTS_BYTES_MAX:
                break
            events.append(data)
        return events

    def _drop_events(self, count: int) -> None:
        self._events = self._events[count:]
        self._event_index += count


def _packed_size(parts: list[bytes]) -> int:
    size = 0
    for part in parts:
        size += len(part) + 3
    return size


def _clamp_ticks(ticks: int) -> int:
    return max(-4096, min(4096, ticks))
