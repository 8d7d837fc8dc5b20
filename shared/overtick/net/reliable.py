"""The reliable, ordered channel: length-prefixed messages in one stream, cut into numbered chunks."""

from typing import Final

from overtick.net.limits import TokenBucket
from overtick.net.wire import PAYLOAD_BYTES_MAX, MalformedError, u16, widen

WINDOW_CHUNKS: Final = 128
CHUNK_HEADER_BYTES: Final = 4
ACK_BYTES: Final = 2 + WINDOW_CHUNKS // 8
# A resent chunk must still fit beside everything else that a datagram with no payload may hold.
CHUNK_BYTES_MAX: Final = PAYLOAD_BYTES_MAX - 48
CHUNK_ROOM_BYTES_MIN: Final = 64
LENGTH_BYTES: Final = 4
# This rate downloads a large map in seconds, and costs the server about as much as two more players.
PACE_BYTES_PER_S: Final = 300_000.0
PACE_BURST_BYTES: Final = 16_000.0
RESEND_S_MAX: Final = 1.0


class _Chunk:
    def __init__(self, number: int, data: bytes) -> None:
        self.number = number
        self.frame = u16(number) + u16(len(data)) + data
        self.tries = 0
        self.due_s = 0.0


class Sender:
    def __init__(self) -> None:
        self.backlog_bytes = 0
        # Messages share one buffer. An object for each short one would use far more memory than is counted.
        self._stream = bytearray()
        self._unacked: list[_Chunk] = []
        self._next_number = 0
        self._pace = TokenBucket(PACE_BYTES_PER_S, PACE_BURST_BYTES)

    def push(self, message: bytes) -> None:
        self._stream.extend(len(message).to_bytes(LENGTH_BYTES, "big"))
        self._stream.extend(message)
        self.backlog_bytes += LENGTH_BYTES + len(message)

    def due_frame(self, room_bytes: int, rtt_s: float, now_s: float) -> bytes:
        """The next chunk to send or resend; empty if none is due, fits, or is allowed by the pace."""
        if not self.backlog_bytes or not self._pace.has(now_s, float(PAYLOAD_BYTES_MAX)):
            return b""
        chunk = self._overdue(now_s) or self._cut(room_bytes)
        if chunk is None or len(chunk.frame) > room_bytes:
            return b""
        chunk.tries += 1
        chunk.due_s = now_s + max(rtt_s * 1.25, min((rtt_s * 1.25 + 0.05) * chunk.tries, RESEND_S_MAX))
        self._pace.take(now_s, float(len(chunk.frame)))
        return chunk.frame

    def acknowledge(self, frame: bytes) -> None:
        awaited = widen(int.from_bytes(frame[:2], "big"), self._next_number)
        if awaited > self._next_number:
            raise MalformedError("an acknowledgement of data that was never sent")
        held = int.from_bytes(frame[2:], "big")
        unacked = []
        for chunk in self._unacked:
            ahead = chunk.number - awaited
            if ahead < 0 or (held >> ahead) & 1:
                self.backlog_bytes -= len(chunk.frame) - CHUNK_HEADER_BYTES
            else:
                unacked.append(chunk)
        self._unacked = unacked

    def _overdue(self, now_s: float) -> _Chunk | None:
        for chunk in self._unacked:
            if chunk.due_s <= now_s:
                return chunk
        return None

    def _cut(self, room_bytes: int) -> _Chunk | None:
        window_full = bool(self._unacked) and self._next_number - self._unacked[0].number >= WINDOW_CHUNKS
        if window_full or not self._stream or room_bytes < CHUNK_ROOM_BYTES_MIN:
            return None
        size = min(room_bytes - CHUNK_HEADER_BYTES, CHUNK_BYTES_MAX)
        chunk = _Chunk(self._next_number, bytes(self._stream[:size]))
        del self._stream[:size]
        self._next_number += 1
        self._unacked.append(chunk)
        return chunk


class Receiver:
    def __init__(self, message_bytes_max: int) -> None:
        self.ack_due = False
        self._bytes_max = message_bytes_max
        self._awaited = 0
        self._early: dict[int, bytes] = {}
        self._stream = bytearray()

    def ack_frame(self) -> bytes:
        self.ack_due = False
        held = 0
        for number in self._early:
            held |= 1 << (number - self._awaited)
        return u16(self._awaited) + held.to_bytes(WINDOW_CHUNKS // 8, "big")

    def accept(self, low_bits: int, data: bytes) -> list[bytes]:
        """Takes a chunk, and returns the messages that it completes."""
        number = widen(low_bits, self._awaited)
        if number >= self._awaited + WINDOW_CHUNKS:
            raise MalformedError("a chunk beyond the window")
        self.ack_due = True
        if number >= self._awaited:
            self._early[number] = data
        while self._awaited in self._early:
            self._stream.extend(self._early.pop(self._awaited))
            self._awaited += 1
        return self._whole_messages()

    def _whole_messages(self) -> list[bytes]:
        messages = []
        while len(self._stream) >= LENGTH_BYTES:
            length = int.from_bytes(self._stream[:LENGTH_BYTES], "big")
            if length > self._bytes_max:
                raise MalformedError(f"a message of {length} bytes, over the limit of {self._bytes_max}")
            end = LENGTH_BYTES + length
            if len(self._stream) < end:
                break
            messages.append(bytes(self._stream[LENGTH_BYTES:end]))
            del self._stream[:end]
        return messages
