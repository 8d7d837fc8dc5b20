"""What the server has confirmed, put together from snapshots that may be lost or out of order."""

from typing import Final

from overtick.net.wire import MalformedError
from overtick.protocol.codec import EXACT
from overtick.protocol.payloads import ComponentUpdate, Snapshot, decode_event
from overtick.protocol.player_state import FIELD_COUNT
from overtick.sim.events import ReliableEvent
from overtick.sim.world import ComponentKey

ACK_BITS: Final = 32
COMPONENTS_MAX: Final = 65_536


class ConfirmedState:
    def __init__(self, first_tick: int) -> None:
        self.tick = first_tick  # Of the newest snapshot.
        self.bits = 0
        self.event_count = 0
        self.complete = False
        self.state: Final = [0] * FIELD_COUNT
        self._first_tick: Final = first_tick
        self._recent: dict[ComponentKey, int] = {}  # When a fact was last sent, so that an older value loses.
        self._recent_max = 256
        self._held: Final[set[ComponentKey]] = set()

    def accept(self, snapshot: Snapshot) -> bool:
        """False for a snapshot that is of another map, seen already, or too old to acknowledge."""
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
        changes: list[ComponentUpdate] = []
        for data in snapshot.components:
            change = EXACT.decode(data, ComponentUpdate)
            key = change.key
            if self._recent.get(key, 0) < snapshot.tick:
                self._recent[key] = snapshot.tick
                changes.append(change)
                if isinstance(change.component, int):
                    self._held.discard(key)
                else:
                    self._held.add(key)
        if len(self._held) > COMPONENTS_MAX:
            raise MalformedError(f"more than {COMPONENTS_MAX} facts")
        if len(self._recent) > self._recent_max:
            self._recent = {key: tick for key, tick in self._recent.items() if self.tick - tick < ACK_BITS}
            self._recent_max = 256 + 2 * len(self._recent)
        return changes

    def new_events(self, snapshot: Snapshot) -> list[ReliableEvent]:
        if not snapshot.events:
            return []
        fresh = snapshot.events[max(0, self.event_count - snapshot.event_index) :]
        self.event_count = max(self.event_count, snapshot.event_index + len(snapshot.events))
        return [decode_event(data) for data in fresh]
