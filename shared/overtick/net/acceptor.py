"""The server's side of the handshake: checks cookies, limits rates, and holds the pending handshakes."""

from dataclasses import dataclass

from overtick.net import wire
from overtick.net.connection import Connection
from overtick.net.cookies import Cookies
from overtick.net.identity import KEY_BYTES, Entropy, Identity
from overtick.net.limits import SourceBuckets, TokenBucket
from overtick.net.noise import HandshakeError, Responder
from overtick.net.reasons import Rejection
from overtick.net.wire import Address

PENDING_MAX = 1024
FINISH_TRIES_MAX = 8
# A full server's worth of players may share one address, and all arrive at once.
SOURCE_HANDSHAKES_PER_S = 5.0
SOURCE_HANDSHAKES_BURST = 150.0
HANDSHAKES_PER_S = 200.0
# A burst is a few milliseconds of work, so no tick is lost. Clients that are ignored ask again.
HANDSHAKES_BURST = 16.0
VERSIONED_INIT_BYTES = 3 + wire.ECHO_BYTES


@dataclass
class _Pending:
    responder: Responder
    address: Address
    started_s: float
    tries: int = 0


class Acceptor:
    def __init__(self, identity: Identity, entropy: Entropy) -> None:
        self._identity = identity
        self._entropy = entropy
        self._cookies = Cookies(entropy(KEY_BYTES))
        self._pending: dict[bytes, _Pending] = {}
        self._sources = SourceBuckets(SOURCE_HANDSHAKES_PER_S, SOURCE_HANDSHAKES_BURST)
        self._all_sources = TokenBucket(HANDSHAKES_PER_S, HANDSHAKES_BURST)

    def answer(self, init: bytes, address: Address, now_s: float) -> bytes | Rejection:
        """The reply to an INIT.

        Until the INIT has a valid cookie, nothing is stored for it and the reply is no larger than the
        request.
        """
        if len(init) < VERSIONED_INIT_BYTES:
            return Rejection.MALFORMED
        echo = init[3:VERSIONED_INIT_BYTES]
        if init[1:3] != wire.u16(wire.PROTOCOL_VERSION):
            return wire.OTHER_VERSION_LAYOUT.pack(wire.OTHER_VERSION, echo, wire.PROTOCOL_VERSION)
        if len(init) != wire.INIT_LAYOUT.size:
            return Rejection.MALFORMED
        _, _, ephemeral_key, cookie = wire.INIT_LAYOUT.unpack(init)
        if not self._cookies.accepts(cookie, address, now_s, ephemeral_key):
            issued = self._cookies.issue(address, now_s, ephemeral_key)
            return wire.COOKIE_LAYOUT.pack(wire.COOKIE, echo, issued)
        # The connection id comes from the cookie, so a repeated INIT finds its pending handshake.
        return self._respond(cookie[: wire.ID_BYTES], ephemeral_key, address, now_s)

    def finish(self, datagram: bytes, address: Address, now_s: float) -> tuple[Connection, bytes] | Rejection:
        """Completes a handshake from its FINISH. Returns the new connection and the client's hello."""
        id = wire.connection_id(datagram)
        pending = self._pending.get(id)
        if pending is None or pending.address != address:
            return Rejection.UNKNOWN
        pending.tries += 1
        if pending.tries > FINISH_TRIES_MAX:
            return Rejection.RATE
        try:
            hello, keys = pending.responder.finish(datagram[1 + wire.ID_BYTES :])
        except HandshakeError:
            return Rejection.FORGED
        del self._pending[id]
        rtt_s = now_s - pending.started_s
        return Connection(id, keys, address, wire.CLIENT_MESSAGE_BYTES_MAX, rtt_s, now_s), hello

    def _respond(self, id: bytes, ephemeral_key: bytes, address: Address, now_s: float) -> bytes | Rejection:
        self._forget_stale(now_s)
        if id not in self._pending:
            if not (self._all_sources.has(now_s) and self._sources.of(address[0]).take(now_s)):
                return Rejection.RATE
            self._all_sources.take(now_s)
            try:
                responder = Responder(self._identity, Identity.generate(self._entropy), ephemeral_key, id)
            except HandshakeError:
                return Rejection.FORGED
            self._pending[id] = _Pending(responder, address, now_s)
        return bytes([wire.RESPONSE]) + self._pending[id].responder.second_message

    def _forget_stale(self, now_s: float) -> None:
        while self._pending:
            id, oldest = next(iter(self._pending.items()))
            if len(self._pending) < PENDING_MAX and now_s - oldest.started_s < wire.HANDSHAKE_TIMEOUT_S:
                return
            del self._pending[id]
