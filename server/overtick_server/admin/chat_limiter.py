"""Chat limit: token buckets that limit the lines from each key and each address, and mutes."""

from overtick.errors import UserError
from overtick.net.limits import SourceBuckets
from overtick_server.admin.durations import describe_duration
from overtick_server.core.slot import ClientSlot

LINES_BURST = 5.0
LINES_PER_S = 0.5
# Keys are free to make, so an address is limited too, with room for the people who share one.
ADDRESS_LINES_BURST = 20.0
ADDRESS_LINES_PER_S = 1.0


class ChatLimiter:
    def __init__(self) -> None:
        self._lines_by_key = SourceBuckets(LINES_PER_S, LINES_BURST)
        self._lines_by_address = SourceBuckets(ADDRESS_LINES_PER_S, ADDRESS_LINES_BURST)
        self._muted_until_s: dict[bytes, float] = {}  # By key, so that joining again does not lift it.

    def mute(self, key: bytes, until_s: float) -> None:
        self._muted_until_s[key] = until_s

    def check_unmuted(self, slot: ClientSlot, now_s: float) -> None:
        """Raises UserError if this player may not address the others."""
        left_s = self._muted_until_s.get(slot.key, now_s) - now_s
        if left_s > 0:
            raise UserError(f"You are muted for {describe_duration(left_s)}.")

    def check_line(self, slot: ClientSlot, now_s: float) -> None:
        """Counts a line of chat or a command. Raises UserError if it is over the limit."""
        own = self._lines_by_key.of(slot.key.hex())
        # In this order, lines over one person's limit cost the others at that address nothing.
        if not (own.has(now_s) and self._lines_by_address.of(slot.connection.address[0]).take(now_s)):
            raise UserError("You are sending lines too fast. Wait a moment.")
        own.take(now_s)
