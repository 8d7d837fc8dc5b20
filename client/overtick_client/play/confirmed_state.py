"""Snapshot decoding: rebuilds the server's confirmed state from deltas that may be lost or reordered."""

from typing import Final

from overtick.net.wire import MalformedError
from overtick.protocol.codec import EXACT
from overtick.protocol.payloads import ComponentUpdate, Snapshot, decode_event
from overtick.protocol.player_state import FIELD_COUNT
from overtick.protocol.timing import ACK_BITS
from overtick.sim.events import ReliableEvent
from overtick.sim.world import ComponentKey

COMPONENTS_MAX: Final = 65_536


class ConfirmedState:
    """Holds the newest player state from the server, and the acknowledgements to send back."""

    def __init__(self, first_tick: int) -> None:
        self.tick = first_tick  # The tick of the newest snapshot.
        self.bits = 0
        self.event_count = 0
        self.complete = False
        self.state: Final = [0] * FIELD_COUNT
        self._first_tick: Final = first_tick
        # The tick of each component's latest update, so that a reordered older value is ignored.
        self._recent: dict[ComponentKey, int] = {}
        self._recent_max = 256
        self._held: Final[set[ComponentKey]] = set()

    def accept(self, snapshot: Snapshot) -> bool:
        """Marks a snapshot as received, and applies its player state delta if it is the newest.

        Returns False for a snapshot that belongs to an earlier map, is a duplicate, or is too old to
        acknowledge.
        """
        age = self.tick - snapshot.tick
        if snapshot.tick <= self._first_tick or age >= ACK_BITS or (age >= 0 and self.bits >> age & 1):
            return False
        if age > 0:
            self.bits |= 1 << age
            return True
        fields, values = snapshot.own_fields, snapshot.own_values
        taken = 0
        for index in range(FIELD_COUNT):
            if fields >> index & 1:
                if taken == len(values):
                    raise MalformedError("a snapshot with too few values")
                self.state[index] = values[taken]
                taken += 1
        self.bits = (self.bits << min(-age, ACK_BITS) | 1) & ((1 << ACK_BITS) - 1)
        self.tick, self.complete = snapshot.tick, snapshot.complete
        return True

    def new_updates(self, snapshot: Snapshot) -> list[ComponentUpdate]:
        """The snapshot's component updates, except those that a newer snapshot has superseded."""
        updates: list[ComponentUpdate] = []
        for data in snapshot.components:
            update = EXACT.decode(data, ComponentUpdate)
            key = update.key
            if self._recent.get(key, 0) < snapshot.tick:
                self._recent[key] = snapshot.tick
                updates.append(update)
                if isinstance(update.component, int):
                    self._held.discard(key)
                else:
                    self._held.add(key)
        if len(self._held) > COMPONENTS_MAX:
            raise MalformedError(f"more than {COMPONENTS_MAX} components")
        if len(self._recent) > self._recent_max:
            self._recent = {key: tick for key, tick in self._recent.items() if self.tick - tick < ACK_BITS}
            self._recent_max = 256 + 2 * len(self._recent)
        return updates

    def new_events(self, snapshot: Snapshot) -> list[ReliableEvent]:
        """The snapshot's reliable events that were not received before."""
        if not snapshot.events:
            return []
        fresh = snapshot.events[max(0, self.event_count - snapshot.event_index) :]
        self.event_count = max(self.event_count, snapshot.event_index + len(snapshot.events))
        return [decode_event(data) for data in fresh]
