"""SCTP (RFC 9260 and 3758), cut down to one data channel that is unordered and never resends.

No data is queued or resent, and there is no congestion control: the game's own transport deals with loss and
paces itself, as it does over plain UDP.
"""

from struct import Struct
from typing import Final

from google_crc32c import value as crc32c

from overtick.net.wire import DATAGRAM_BYTES_MAX

DATA: Final = 0
INIT: Final = 1
INIT_ACK: Final = 2
SACK: Final = 3
HEARTBEAT: Final = 4
HEARTBEAT_ACK: Final = 5
ABORT: Final = 6
SHUTDOWN: Final = 7
COOKIE_ECHO: Final = 10
COOKIE_ACK: Final = 11
FORWARD_TSN: Final = 192

LAST: Final = 1
FIRST: Final = 2
UNORDERED: Final = 4
BINARY: Final = 53

HEADER: Final = Struct(">HHI")  # source port, destination port, verification tag; then the checksum
CHUNK: Final = Struct(">BBH")  # type, flags, length
DATA_FIELDS: Final = Struct(">IHHI")  # TSN, stream, stream sequence number, payload protocol
INIT_FIELDS: Final = Struct(">IIHHI")  # tag, window, outbound streams, inbound streams, first TSN
SACK_FIELDS: Final = Struct(">IIHH")  # cumulative TSN, window, gap blocks, duplicates
PARAMETER: Final = Struct(">HH")  # type, length
STATE_COOKIE: Final = 7
OWN_COOKIE: Final = PARAMETER.pack(STATE_COOKIE, 8) + bytes(4)  # DTLS has already proved the peer.
SUPPORTS_FORWARD_TSN: Final = bytes.fromhex("c000 0004  8008 0005 c0")  # In both of the ways to say so.
PORT: Final = 5000

HEADER_BYTES: Final = 12
TSN_MASK: Final = 0xFFFFFFFF
WINDOW_BYTES: Final = 1 << 20
# With its SCTP, DTLS, UDP and IPv6 headers, a fragment and an acknowledgement fit in an MTU of 1,280.
FRAGMENT_BYTES_MAX: Final = 1140
FRAGMENTS_KEPT_MAX: Final = 16
# An acknowledgement rides on outgoing data. It goes alone only once this many chunks are waiting for it.
UNACKED_CHUNKS_MAX: Final = 8
# It is also repeated in every so many packets, for a browser that has missed them all and stopped sending.
REPEAT_ACK_EVERY: Final = 16
# Either end may open the association. Browsers do so at once, so this end waits before each try.
OPEN_EVERY_FLUSHES: Final = 5


class Association:
    """After each call, the caller takes and sends `outgoing`."""

    def __init__(self, tag: int, first_tsn: int) -> None:
        self.outgoing: list[bytes] = []
        self.is_open = False
        self.is_closed = False
        self._init_fields = INIT_FIELDS.pack(tag, WINDOW_BYTES, 1, 1, first_tsn)
        self._header = HEADER.pack(PORT, PORT, 0)
        self._opening_chunk = _chunk(INIT, self._init_fields + SUPPORTS_FORWARD_TSN)
        self._flushes = 0
        self._next_tsn = first_tsn
        self._highest_tsn = 0
        self._unacked_chunks = 0
        self._fragments: dict[int, tuple[int, bytes]] = {}
        self._forward_tsn = b""

    def receive(self, packet: bytes) -> list[bytes]:
        """Returns the messages that a packet completes. DTLS has authenticated it, so no checksum is read."""
        messages: list[bytes] = []
        start = HEADER_BYTES
        while start + CHUNK.size <= len(packet):
            kind, flags, length = CHUNK.unpack_from(packet, start)
            if length < CHUNK.size or start + length > len(packet):
                break
            body = packet[start + CHUNK.size : start + length]
            start += length + -length % 4
            if kind == DATA and self.is_open and len(body) > DATA_FIELDS.size:
                if message := self._on_data(flags, body):
                    messages.append(message)
            elif kind == SACK and len(body) > SACK_FIELDS.size:
                self._on_gaps(body)
            elif kind in (INIT, INIT_ACK) and len(body) >= INIT_FIELDS.size and not self.is_open:
                self._on_init(kind, packet, body)
            else:
                self._on_control(kind, body)
        if self._unacked_chunks >= UNACKED_CHUNKS_MAX:
            self.flush()
        return messages

    def send(self, message: bytes) -> None:
        if not self.is_open:
            return
        for start in range(0, len(message), FRAGMENT_BYTES_MAX):
            end = start + FRAGMENT_BYTES_MAX
            flags = UNORDERED | (FIRST if start == 0 else 0) | (LAST if end >= len(message) else 0)
            tsn, self._next_tsn = self._next_tsn, (self._next_tsn + 1) & TSN_MASK
            data = _chunk(DATA, DATA_FIELDS.pack(tsn, 0, 0, BINARY) + message[start:end], flags)
            self._emit(self._take_control(tsn % REPEAT_ACK_EVERY == 0) + data)

    def flush(self) -> None:
        """Sends what has been waiting for data to ride on. Call it ten times a second."""
        self._flushes += 1
        if self.is_open:
            if chunks := self._take_control(False):
                self._emit(chunks)
        elif self._opening_chunk and self._flushes % OPEN_EVERY_FLUSHES == 0:
            self._emit(self._opening_chunk)

    def _on_init(self, kind: int, packet: bytes, body: bytes) -> None:
        source_port, destination_port, _ = HEADER.unpack_from(packet)
        tag, _, _, _, first_tsn = INIT_FIELDS.unpack_from(body)
        self._header = HEADER.pack(destination_port, source_port, tag)
        self._highest_tsn = (first_tsn - 1) & TSN_MASK
        if kind == INIT:
            self._opening_chunk = b""
            self._emit(_chunk(INIT_ACK, self._init_fields + OWN_COOKIE + SUPPORTS_FORWARD_TSN))
        else:
            self._opening_chunk = _chunk(COOKIE_ECHO, _state_cookie(body[INIT_FIELDS.size :]))
            self._emit(self._opening_chunk)

    def _on_control(self, kind: int, body: bytes) -> None:
        if kind == COOKIE_ECHO:
            self.is_open = True
            self._emit(_chunk(COOKIE_ACK, b""))
        elif kind == COOKIE_ACK:
            self.is_open = True
        elif kind == HEARTBEAT:
            self._emit(_chunk(HEARTBEAT_ACK, body))
        elif kind == FORWARD_TSN:
            self._acknowledge(int.from_bytes(body[:4], "big"))
        elif kind in (ABORT, SHUTDOWN):
            self.is_closed = True

    def _on_data(self, flags: int, body: bytes) -> bytes:
        tsn = int.from_bytes(body[:4], "big")
        self._acknowledge(tsn)
        data = body[DATA_FIELDS.size :]
        message = data if flags & FIRST and flags & LAST else self._reassemble(tsn, flags, data)
        return message if len(message) <= DATAGRAM_BYTES_MAX else b""

    def _acknowledge(self, tsn: int) -> None:
        """Whatever is missing below the highest TSN is acknowledged too, and still delivered if it comes.

        The browser would not resend it anyway. If it saw the loss, it would hold back the player's input.
        """
        if (tsn - self._highest_tsn) & TSN_MASK <= TSN_MASK // 2:
            self._highest_tsn = tsn
        self._unacked_chunks += 1

    def _reassemble(self, tsn: int, flags: int, data: bytes) -> bytes:
        fragments = self._fragments
        if len(fragments) >= FRAGMENTS_KEPT_MAX:
            del fragments[next(iter(fragments))]
        fragments[tsn] = (flags, data)
        first = last = tsn
        while not fragments[first][0] & FIRST:
            if (first := (first - 1) & TSN_MASK) not in fragments:
                return b""
        while not fragments[last][0] & LAST:
            if (last := (last + 1) & TSN_MASK) not in fragments:
                return b""
        count = ((last - first) & TSN_MASK) + 1
        return b"".join([fragments.pop((first + index) & TSN_MASK)[1] for index in range(count)])

    def _on_gaps(self, sack: bytes) -> None:
        """Tells the browser to stop waiting for whatever it has missed so far."""
        cumulative_tsn, _, gaps, _ = SACK_FIELDS.unpack_from(sack)
        if gaps and self.is_open:
            end = SACK_FIELDS.size + 4 * gaps
            highest_tsn = (cumulative_tsn + int.from_bytes(sack[end - 2 : end], "big")) & TSN_MASK
            self._forward_tsn = _chunk(FORWARD_TSN, highest_tsn.to_bytes(4, "big"))

    def _take_control(self, repeat_ack: bool) -> bytes:
        chunks, self._forward_tsn = self._forward_tsn, b""
        if self._unacked_chunks or repeat_ack:
            self._unacked_chunks = 0
            chunks += _chunk(SACK, SACK_FIELDS.pack(self._highest_tsn, WINDOW_BYTES, 0, 0))
        return chunks

    def _emit(self, chunks: bytes) -> None:
        checksum: int = crc32c(self._header + bytes(4) + chunks)
        self.outgoing.append(self._header + checksum.to_bytes(4, "little") + chunks)


def _state_cookie(parameters: bytes) -> bytes:
    start = 0
    while start + PARAMETER.size <= len(parameters):
        kind, length = PARAMETER.unpack_from(parameters, start)
        if kind == STATE_COOKIE:
            return parameters[start + PARAMETER.size : start + length]
        start += max(length + -length % 4, PARAMETER.size)
    return b""


def _chunk(kind: int, body: bytes, flags: int = 0) -> bytes:
    return CHUNK.pack(kind, flags, CHUNK.size + len(body)) + body + bytes(-len(body) % 4)
