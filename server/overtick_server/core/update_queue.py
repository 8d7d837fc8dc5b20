"""Component replication: repeats each update to one client, until it acknowledges a snapshot with it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from overtick.protocol.timing import ACK_BITS
from overtick_server.core.encoded_tick import EncodedUpdate

NOTHING: Final[list[bytes]] = []
_ACK_WINDOW_TICKS: Final = 256
_RESEND_SLACK_TICKS: Final = 6


@mypyc_attr(acyclic=True)
class _Pending:
    """An update that the client may lack. It is `urgent` if prediction needs it."""

    def __init__(self, update: EncodedUpdate, urgent: bool) -> None:
        self.number: Final = update.number
        self.data: Final = update.data
        self.urgent: Final = urgent
        self.due_tick: i64 = 0
        self.is_done = False  # It was acknowledged, or a newer value took its place.


@mypyc_attr(acyclic=True)
class _Sent:
    def __init__(self, tick: i64, pending: _Pending) -> None:
        self.tick: Final = tick
        self.pending: Final = pending


class UpdateQueue:
    def __init__(self) -> None:
        self.is_complete = True  # Whether the last snapshot held every update that prediction needs.
        self._pending: list[_Pending] = []
        self._in_flight: list[_Sent] = []  # The oldest first.
        self._is_idle = True

    def add(self, update: EncodedUpdate, urgent: bool, is_first: bool) -> None:
        """An update `is_first` if no other can be pending for its component, which saves the search."""
        if not is_first:
            for pending in self._pending:
                if pending.number == update.number:
                    pending.is_done = True
        self._pending.append(_Pending(update, urgent))
        self._is_idle = False

    def acknowledge(self, tick: i64, bits: i64) -> None:
        if self._is_idle:
            return
        answered = 0
        for sent in self._in_flight:
            age = tick - sent.tick
            if age < 0:
                break
            answered += 1
            if age < ACK_BITS and bits >> age & 1:
                sent.pending.is_done = True
        if answered:
            self._in_flight = self._in_flight[answered:]

    def take_due(self, tick: i64, room_bytes: i64, round_trip_ticks: i64) -> list[bytes]:
        """The updates to send now: urgent ones every time, others only when their ack is overdue."""
        self.is_complete = True
        if self._is_idle:
            return NOTHING
        if self._in_flight and self._in_flight[0].tick < tick - _ACK_WINDOW_TICKS * 2:
            self.acknowledge(tick - _ACK_WINDOW_TICKS, 0)
        due: list[bytes] = []
        waiting: list[_Pending] = []
        sending: list[_Pending] = []
        for pending in self._pending:
            if pending.is_done:
                continue
            if pending.due_tick <= tick and len(pending.data) + 2 <= room_bytes:
                room_bytes -= len(pending.data) + 2
                pending.due_tick = tick + (1 if pending.urgent else round_trip_ticks + _RESEND_SLACK_TICKS)
                due.append(pending.data)
                sending.append(pending)
                self._in_flight.append(_Sent(tick, pending))
            else:
                self.is_complete = self.is_complete and not pending.urgent
                waiting.append(pending)
        # Those that did not fit go first next time.
        self._pending = waiting + sending if waiting else sending
        self._is_idle = not self._pending
        if self._is_idle:
            self._in_flight.clear()
        return due
