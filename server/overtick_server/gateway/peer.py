"""One browser's peer connection: an SCTP association inside a DTLS session."""

import secrets

from overtick.net import listener
from overtick.net.limits import TokenBucket
from overtick.net.wire import Address
from overtick_server.gateway.dtls import RECORD_HEADER_BYTES, DtlsSession
from overtick_server.gateway.sctp import Association

HANDSHAKE_TIMEOUT_S = 20.0
SILENCE_TIMEOUT_S = 20.0
# A channel that the server has no use for must not keep a place for ever.
UNUSED_TIMEOUT_S = 60.0
# A datagram counts once, and once more for each message in it. This allows twice what the server does, so
# that a game which sends too much is told so by the server.
COUNT_PER_S = 4 * listener.DATAGRAMS_PER_S
COUNT_BURST = 4 * listener.DATAGRAMS_BURST
HANDSHAKE_RECORD = 22
CLIENT_HELLO = b"\x01"


class Peer:
    """Appends what it sends to `outgoing`. `addresses` have passed a check, and `address` is in use."""

    def __init__(
        self, dtls: DtlsSession, address: Address, outgoing: list[tuple[bytes, Address]], now_s: float
    ) -> None:
        self.address = address
        self.addresses: list[Address] = []
        self._dtls = dtls
        self._sctp = Association(1 + secrets.randbits(31), secrets.randbits(32))
        self._outgoing = outgoing
        self._allowance = TokenBucket(COUNT_PER_S, COUNT_BURST)
        self._is_flooding = False
        self._hello_credit_bytes = 0
        self._held_hello = b""
        self._heard_s = self._used_s = now_s

    @property
    def is_open(self) -> bool:
        return self._sctp.is_open

    def has_ended(self, now_s: float) -> bool:
        if self._dtls.is_closed or self._sctp.is_closed or self._is_flooding:
            return True
        timeout_s = UNUSED_TIMEOUT_S if self.is_open else HANDSHAKE_TIMEOUT_S
        return now_s - self._used_s > timeout_s or now_s - self._heard_s > SILENCE_TIMEOUT_S

    def on_check(self, spare_bytes: int, now_s: float) -> None:
        """`spare_bytes` is how much larger a connectivity check was than its response."""
        self._heard_s = now_s
        self._hello_credit_bytes += spare_bytes
        if not self._dtls.is_open:
            self._send_flight()

    def receive(self, datagram: bytes, address: Address, now_s: float) -> list[bytes]:
        """Returns the game's datagrams."""
        if self._is_flooding:
            return []
        messages = []
        packets = self._dtls.receive(datagram)
        for packet in packets:
            messages += self._sctp.receive(packet)
        # Only authentic datagrams count, or a forger could use up a player's allowance.
        if packets:
            self.address, self._heard_s = address, now_s
            count = len(packets) + len(messages) + len(self._sctp.outgoing)
            self._is_flooding = not self._allowance.take(now_s, float(count))
            self._seal(address)
        elif not self._dtls.is_open:
            self._send_flight()
        return messages

    def send(self, message: bytes, address: Address, now_s: float) -> None:
        self._used_s = now_s
        self._sctp.send(message)
        self._seal(address)

    def update(self) -> None:
        if self._dtls.is_open:
            self._sctp.flush()
            self._seal(self.address)
        else:
            self._send_flight()

    def close(self) -> None:
        if self._dtls.is_open and (datagram := self._dtls.close_datagram()):
            self._outgoing.append((datagram, self.address))

    def _seal(self, address: Address) -> None:
        for packet in self._sctp.outgoing:
            if datagram := self._dtls.seal(packet):
                self._outgoing.append((datagram, address))
        self._sctp.outgoing.clear()

    def _send_flight(self) -> None:
        """The address may be forged until it answers the hello, so it is never sent more than it has sent."""
        flight, self._held_hello = self._dtls.handshake_datagram() or self._held_hello, b""
        if not flight:
            return
        if flight[0] == HANDSHAKE_RECORD and flight.startswith(CLIENT_HELLO, RECORD_HEADER_BYTES):
            if len(flight) > self._hello_credit_bytes:
                self._held_hello = flight
                return
            self._hello_credit_bytes -= len(flight)
        self._outgoing.append((flight, self.address))
