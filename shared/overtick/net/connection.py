"""One end of an established connection: builds and reads its datagrams, frame by frame."""

from typing import Final

from librt.strings import BytesWriter, write_u16_be
from mypy_extensions import mypyc_attr

from overtick.net import wire
from overtick.net.cipher import Cipher
from overtick.net.noise import Keys
from overtick.net.reasons import EXPLANATIONS, Reason, Rejection
from overtick.net.reliable import ACK_BYTES, CHUNK_HEADER_BYTES, Receiver, Sender
from overtick.net.stats import NO_ECHO, ConnectionStats
from overtick.text import plain

# The frames that a datagram may hold, in their order. What follows them is the unreliable payload.
CHALLENGE: Final = 1
PROOF: Final = 2
ACK: Final = 4
CHUNK: Final = 8
CLOSE: Final = 16

TOKEN_BYTES: Final = 8
CHALLENGE_DATAGRAM_BYTES: Final = wire.OVERHEAD_BYTES + TOKEN_BYTES
CLOSE_TEXT_LENGTH_MAX: Final = 250
BACKLOG_BYTES_MAX: Final = 2 * wire.SERVER_MESSAGE_BYTES_MAX
KEEP_ALIVE_S: Final = 0.2


@mypyc_attr(acyclic=True, free_list_len=1)
class DecodedPacket:
    """The contents of one authentic datagram. It is `newest` if its counter is the highest so far."""

    def __init__(self, newest: bool) -> None:
        self.newest = newest
        self.payload = b""
        self.proof = b""
        self.messages: list[bytes] | None = None
        self.close: tuple[Reason, str] | None = None


class Connection:
    """Owns the cipher, the reliable channel, and the round trip and loss statistics.

    A Listener or a Dialer makes it and feeds it datagrams. Its user calls `send`, `seal` and `flush`, and
    sends the datagrams to `address`. The user must call `flush` several times a second, after any `seal`.
    """

    def __init__(
        self, id: bytes, keys: Keys, address: wire.Address, message_bytes_max: int, rtt_s: float, now_s: float
    ) -> None:
        self.id: Final = id
        self.peer_key: Final = keys.peer
        self.address = address
        self.sent_bytes = 0
        self.received_bytes = 0
        self.heard_s = now_s
        # A local connection has no timeout and no rate limit. A game and the server that it started watch
        # each other's process, so silence or a burst only means that the machine was busy.
        self.is_local = False
        self._cipher = Cipher(id, keys)
        self._stats = ConnectionStats(rtt_s)
        self._sender = Sender()
        self._receiver = Receiver(message_bytes_max)
        self._keep_alive_s = now_s
        self._token = bytes(TOKEN_BYTES)
        self._proof_due = False

    @property
    def rtt_s(self) -> float:
        """The smoothed round trip, less the time that the other end took to answer."""
        return self._stats.rtt_s

    @property
    def echoed_s(self) -> float:
        """When the newest datagram that the other end is known to have was sent."""
        return self._stats.echoed_s

    @property
    def loss(self) -> float:
        """The share of the other end's datagrams that went missing lately, from 0 to 1."""
        return self._stats.loss

    @property
    def backlog_bytes(self) -> int:
        """Reliable data that is not yet acknowledged."""
        return self._sender.backlog_bytes

    def send(self, message: bytes) -> None:
        """Queues a reliable message. The other end closes the connection if it is over that end's limit."""
        self._sender.push(message)

    def seal(self, payload: bytes, now_s: float) -> bytes:
        """Builds one datagram from an unreliable payload, and adds any due frames that fit."""
        if len(payload) > wire.PAYLOAD_BYTES_MAX:
            raise ValueError(
                f"a payload of {len(payload)} bytes is over the limit of {wire.PAYLOAD_BYTES_MAX}"
            )
        return self._compose(payload, now_s, False)

    def wants_flush(self, now_s: float) -> bool:
        return now_s >= self._keep_alive_s or self._has_frames()

    def flush(self, now_s: float) -> list[bytes]:
        """Builds datagrams for the due frames that `seal` has not carried. Usually there are none."""
        if now_s >= self._keep_alive_s:
            # This makes a keep-alive as large as a challenge, so that an idle client can change address.
            self._proof_due = True
        datagrams = []
        while self._has_frames():
            datagram = self._compose(b"", now_s, True)
            if not datagram:
                break
            datagrams.append(datagram)
        return datagrams

    def challenge(self, token: bytes, now_s: float) -> bytes:
        return self._datagram(CHALLENGE, token, now_s)

    def close_datagram(self, reason: Reason, text: str, now_s: float) -> bytes:
        frame = bytes([reason.value]) + plain(text, CLOSE_TEXT_LENGTH_MAX).encode()
        return self._datagram(CLOSE, frame, now_s)

    def has_stalled(self, now_s: float) -> bool:
        is_silent = not self.is_local and now_s - self.heard_s > wire.SILENCE_TIMEOUT_S
        return is_silent or self._sender.backlog_bytes > BACKLOG_BYTES_MAX

    def open(self, datagram: bytes, now_s: float) -> DecodedPacket | Rejection:
        """Decrypts and reads a datagram of a legal size. Raises MalformedError if it is authentic but
        invalid.
        """
        cipher = self._cipher
        newest_before = cipher.newest
        body = cipher.open(datagram)
        if not isinstance(body, bytes):
            return body
        self.heard_s = now_s
        self.received_bytes += len(datagram)
        packet = DecodedPacket(cipher.newest != newest_before)
        if packet.newest:
            self._stats.heard_newest(cipher.newest, cipher.opened_count, now_s)
        self._stats.heard_echo(body[1] << 8 | body[2], body[3], now_s)
        rest = body[wire.PREAMBLE_BYTES :]
        packet.payload = self._read_frames(body[0], rest, packet) if body[0] else rest
        return packet

    def _has_frames(self) -> bool:
        return self._proof_due or self._receiver.ack_due or self._sender.backlog_bytes > 0

    def _compose(self, payload: bytes, now_s: float, skip_if_empty: bool) -> bytes:
        room = wire.PAYLOAD_BYTES_MAX - len(payload)
        flags, frames = 0, b""
        if self._proof_due and room >= TOKEN_BYTES:
            self._proof_due = False
            flags, frames = PROOF, self._token
        if self._receiver.ack_due and room - len(frames) >= ACK_BYTES:
            flags |= ACK
            frames += self._receiver.ack_frame()
        chunk = self._sender.due_frame(room - len(frames), self._stats.rtt_s, now_s)
        if chunk:
            flags |= CHUNK
            frames += chunk
        if skip_if_empty and not flags:
            return b""
        self._keep_alive_s = now_s + KEEP_ALIVE_S
        return self._datagram(flags, frames + payload if flags else payload, now_s)

    def _datagram(self, flags: int, body: bytes, now_s: float) -> bytes:
        cipher = self._cipher
        held_ms = self._stats.held_ms(now_s) if cipher.newest >= 0 else NO_ECHO
        self._stats.sent(cipher.sealed_count, now_s)
        preamble = BytesWriter()
        preamble.append(flags)
        write_u16_be(preamble, cipher.newest & 0xFFFF)
        preamble.append(held_ms)
        datagram = cipher.seal(preamble.getvalue() + body)
        self.sent_bytes += len(datagram)
        return datagram

    def _read_frames(self, flags: int, rest: bytes, packet: DecodedPacket) -> bytes:
        if flags == CLOSE:
            packet.close = _read_close(rest)
            return b""
        if flags > CLOSE:
            raise wire.MalformedError("an unknown frame")
        if flags & CHALLENGE:
            self._token, rest = _split(rest, TOKEN_BYTES)
            self._proof_due = True
        if flags & PROOF:
            packet.proof, rest = _split(rest, TOKEN_BYTES)
        if flags & ACK:
            ack, rest = _split(rest, ACK_BYTES)
            self._sender.acknowledge(ack)
        if flags & CHUNK:
            header, rest = _split(rest, CHUNK_HEADER_BYTES)
            data, rest = _split(rest, header[2] << 8 | header[3])
            packet.messages = self._receiver.accept(header[0] << 8 | header[1], data)
        return rest


def _split(data: bytes, length: int) -> tuple[bytes, bytes]:
    if len(data) < length:
        raise wire.MalformedError("a frame cut short")
    return data[:length], data[length:]


def _read_close(frame: bytes) -> tuple[Reason, str]:
    try:
        reason = Reason(frame[0])
    except (IndexError, ValueError) as error:
        raise wire.MalformedError("a close with no known reason") from error
    return reason, plain(frame[1:].decode(errors="replace"), CLOSE_TEXT_LENGTH_MAX) or EXPLANATIONS[reason]
