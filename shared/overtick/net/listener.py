"""The server's end of the transport: accepts handshakes, and turns authentic datagrams into events."""

import os
from typing import Final

from overtick.net import wire
from overtick.net.acceptor import Acceptor
from overtick.net.connection import CHALLENGE_DATAGRAM_BYTES, TOKEN_BYTES, Connection, DecodedPacket
from overtick.net.events import Closed, ConnectRequest, ListenerEvent, Message, Payload
from overtick.net.identity import Entropy, Identity
from overtick.net.limits import TokenBucket
from overtick.net.reasons import EXPLANATIONS, Reason, Rejection
from overtick.net.wire import Address, MalformedError

# A client sends 128 a second. The burst is what queues up while the server is frozen.
DATAGRAMS_PER_S: Final = 500.0
DATAGRAMS_BURST: Final = 1500.0
MESSAGES_PER_S: Final = 30.0
MESSAGES_BURST: Final = 200.0
CHALLENGE_EVERY_S: Final = 0.1
TIMEOUT_CHECK_EVERY_S: Final = 0.05
CLOSES_KEPT_MAX: Final = 1024


class _Peer:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.datagrams = TokenBucket(DATAGRAMS_PER_S, DATAGRAMS_BURST)
        self.messages = TokenBucket(MESSAGES_PER_S, MESSAGES_BURST)
        self.claimed_address = connection.address
        self.token = b""
        self.challenge_due_s = 0.0


class Listener:
    """Owns the handshakes and connections. The caller owns the socket and the clock.

    Call `receive` for each datagram and then `update`, and send what `outgoing` returns. Each connection's
    own datagrams come from its `seal` and `flush`.
    """

    def __init__(self, identity: Identity, entropy: Entropy = os.urandom) -> None:
        self.rejected: Final = dict.fromkeys(Rejection, 0)
        self._entropy = entropy
        self._acceptor = Acceptor(identity, entropy)
        self._peers: dict[bytes, _Peer] = {}
        self._sent_closes: dict[bytes, tuple[bytes, Address]] = {}
        self._outgoing: list[tuple[bytes, Address]] = []
        self._now_s = 0.0
        self._check_due_s = 0.0

    def receive(self, datagram: bytes, address: Address, now_s: float) -> list[ListenerEvent]:
        self._now_s = now_s
        kind = datagram[0] if 0 < len(datagram) <= wire.DATAGRAM_BYTES_MAX else 0
        if kind == wire.DATA and len(datagram) >= wire.OVERHEAD_BYTES:
            peer = self._peers.get(wire.connection_id(datagram))
            return self._stray(datagram, address) if peer is None else self._data(peer, datagram, address)
        if kind == wire.INIT:
            return self._init(datagram, address)
        if kind == wire.FINISH:
            return self._finish(datagram, address)
        return self._reject(Rejection.MALFORMED)

    def update(self, now_s: float) -> list[ListenerEvent]:
        """Closes the connections that have fallen silent."""
        self._now_s = now_s
        if now_s < self._check_due_s:
            return []
        self._check_due_s = now_s + TIMEOUT_CHECK_EVERY_S
        stalled = [peer.connection for peer in self._peers.values() if peer.connection.has_stalled(now_s)]
        return [self._drop(connection, Reason.TIMEOUT, "") for connection in stalled]

    def outgoing(self) -> list[tuple[bytes, Address]]:
        """Takes the handshake replies, challenges and CLOSE datagrams that are waiting to be sent."""
        datagrams, self._outgoing = self._outgoing, []
        return datagrams

    def close(self, connection: Connection, reason: Reason, text: str = "") -> None:
        """Closes a connection with `text`, or else the reason's default text. No Closed event follows."""
        if self._peers.pop(connection.id, None) is None:
            return
        close = (connection.close_datagram(reason, text, self._now_s), connection.address)
        self._outgoing += [close] * wire.CLOSE_COPIES
        if len(self._sent_closes) >= CLOSES_KEPT_MAX:
            del self._sent_closes[next(iter(self._sent_closes))]
        self._sent_closes[connection.id] = close

    def _init(self, datagram: bytes, address: Address) -> list[ListenerEvent]:
        reply = self._acceptor.answer(datagram, address, self._now_s)
        if not isinstance(reply, bytes):
            return self._reject(reply)
        self._outgoing.append((reply, address))
        return self._reject(Rejection.VERSION) if reply[0] == wire.OTHER_VERSION else []

    def _finish(self, datagram: bytes, address: Address) -> list[ListenerEvent]:
        id = wire.connection_id(datagram)
        if id in self._peers:
            return self._reject(Rejection.REPLAYED)
        if id in self._sent_closes:
            return self._stray(datagram, address)
        result = self._acceptor.finish(datagram, address, self._now_s)
        if isinstance(result, Rejection):
            return self._reject(result)
        connection, hello = result
        self._peers[id] = _Peer(connection)
        return [ConnectRequest(connection, hello)]

    def _stray(self, datagram: bytes, address: Address) -> list[ListenerEvent]:
        """Rejects a datagram of no open connection. A client that missed its CLOSE is sent it again."""
        close = self._sent_closes.get(wire.connection_id(datagram))
        if close is not None and close[1] == address:
            self._outgoing.append(close)
        return self._reject(Rejection.UNKNOWN)

    def _data(self, peer: _Peer, datagram: bytes, address: Address) -> list[ListenerEvent]:
        connection = peer.connection
        try:
            packet = connection.open(datagram, self._now_s)
        except MalformedError as error:
            return [self._drop(connection, Reason.PROTOCOL, f"The client sent {error}.")]
        if not isinstance(packet, DecodedPacket):
            return self._reject(packet)
        if packet.close is not None:
            del self._peers[connection.id]
            return [Closed(connection, Reason.LEFT, EXPLANATIONS[Reason.LEFT])]
        if packet.newest and address != connection.address:
            self._migrate(peer, address, packet.proof, len(datagram))
        return self._deliver(peer, packet)

    def _deliver(self, peer: _Peer, packet: DecodedPacket) -> list[ListenerEvent]:
        # Only authentic datagrams count towards the rate limits, or a forger could use up a player's.
        connection, messages = peer.connection, packet.messages
        within_limits = peer.datagrams.take(self._now_s) and (
            messages is None or peer.messages.take(self._now_s, float(len(messages)))
        )
        if not (within_limits or connection.is_local):
            self._reject(Rejection.RATE)
            return [self._drop(connection, Reason.FLOOD, "")]
        events: list[ListenerEvent] = []
        if messages is not None:
            events = [Message(connection, message) for message in messages]
        if packet.payload:
            events.append(Payload(connection, packet.payload))
        return events

    def _migrate(self, peer: _Peer, address: Address, proof: bytes, request_bytes: int) -> None:
        """Connection migration: switches to a new address only after it has answered a challenge.

        Otherwise a client could aim its snapshots at a stranger.
        """
        if address != peer.claimed_address or not peer.token:
            peer.claimed_address, peer.token = address, self._entropy(TOKEN_BYTES)
        if proof == peer.token:
            peer.connection.address, peer.token = address, b""
        elif request_bytes >= CHALLENGE_DATAGRAM_BYTES and self._now_s >= peer.challenge_due_s:
            peer.challenge_due_s = self._now_s + CHALLENGE_EVERY_S
            self._outgoing.append((peer.connection.challenge(peer.token, self._now_s), address))

    def _drop(self, connection: Connection, reason: Reason, text: str) -> ListenerEvent:
        self.close(connection, reason, text)
        return Closed(connection, reason, text or EXPLANATIONS[reason])

    def _reject(self, rejection: Rejection) -> list[ListenerEvent]:
        self.rejected[rejection] += 1
        return []
