"""The client's end of the transport: performs the handshake, and then turns datagrams into events."""

import os
from typing import Final

from overtick.net import wire
from overtick.net.connection import Connection, DecodedPacket
from overtick.net.events import Closed, DialerEvent, Established, Failed, KeyChanged, Message, Payload
from overtick.net.identity import Entropy, Identity
from overtick.net.noise import HandshakeError, Initiator
from overtick.net.reasons import EXPLANATIONS, Reason
from overtick.net.wire import MalformedError

RETRY_S: Final = 0.15
# A longer gap between updates is the client's own stall, and counts only this much towards a timeout.
_STALL_S: Final = 1.0


class Dialer:
    """Owns the handshake with one server, and then the connection. The caller owns the socket and the clock.

    Call `receive` for each datagram and then `update`, and send what `outgoing` returns. Once `connection` is
    set, its own datagrams come from its `seal` and `flush`. No event follows Closed, Failed or KeyChanged.
    `known_key` may be just the start of the key, as in an invitation; with none, any server is trusted. A
    server that `is_local` never times out, because the caller watches its process.
    """

    def __init__(
        self,
        identity: Identity,
        hello: bytes,
        known_key: bytes | None,
        now_s: float,
        entropy: Entropy = os.urandom,
        is_local: bool = False,
    ) -> None:
        if len(hello) > wire.HELLO_BYTES_MAX:
            raise ValueError(f"a hello of {len(hello)} bytes is over the limit of {wire.HELLO_BYTES_MAX}")
        self.connection: Connection | None = None
        self._identity = identity
        self._hello = hello
        self._known_key = known_key
        self._is_local = is_local
        self._ephemeral = Identity.generate(entropy)
        self._keyed: Connection | None = None  # Becomes `connection` when the server first uses it.
        self._has_cookie = False
        self._ended = False
        self._now_s = now_s
        self._outgoing: list[bytes] = []
        self._request = b""
        self._waited_s = 0.0  # How long the request has gone unanswered.
        self._asked_s = self._retry_s = self._updated_s = now_s
        self._ask(self._init(bytes(wire.COOKIE_BYTES)))

    def receive(self, datagram: bytes, now_s: float) -> list[DialerEvent]:
        self._now_s = now_s
        if self._ended or not 0 < len(datagram) <= wire.DATAGRAM_BYTES_MAX:
            return []
        kind = datagram[0]
        if self._keyed is not None:
            is_data = kind == wire.DATA and len(datagram) >= wire.OVERHEAD_BYTES
            return self._data(self._keyed, datagram) if is_data else []
        if kind == wire.RESPONSE:
            return self._response(datagram)
        # COOKIE and OTHER_VERSION are not encrypted, but an off-path forger cannot know the key to echo.
        if datagram[1 : 1 + wire.ECHO_BYTES] != self._ephemeral.public[: wire.ECHO_BYTES]:
            return []
        if kind == wire.OTHER_VERSION and len(datagram) == wire.OTHER_VERSION_LAYOUT.size:
            _, _, version = wire.OTHER_VERSION_LAYOUT.unpack(datagram)
            return [self._end(Reason.VERSION, _versions_differ(version))]
        if kind == wire.COOKIE and len(datagram) == wire.COOKIE_LAYOUT.size:
            self._cookie(wire.COOKIE_LAYOUT.unpack(datagram)[2])
        return []

    def update(self, now_s: float) -> list[DialerEvent]:
        """Repeats an unanswered request, and gives up on a silent server."""
        self._waited_s += min(now_s - max(self._updated_s, self._asked_s), _STALL_S)
        self._now_s = self._updated_s = now_s
        if self._ended:
            return []
        if self.connection is not None:
            return [self._end(Reason.TIMEOUT, "")] if self.connection.has_stalled(now_s) else []
        if self._waited_s > wire.HANDSHAKE_TIMEOUT_S and not self._is_local:
            return [self._end(Reason.NO_ANSWER, "")]
        if now_s >= self._retry_s:
            self._repeat()
        return []

    def outgoing(self) -> list[bytes]:
        """Takes the handshake requests and CLOSE datagrams that are waiting to be sent."""
        datagrams, self._outgoing = self._outgoing, []
        return datagrams

    def close(self) -> None:
        """Tells the server, through `outgoing`, that we have left. No event follows."""
        if self._keyed is not None and not self._ended:
            self._outgoing += [self._keyed.close_datagram(Reason.LEFT, "", self._now_s)] * wire.CLOSE_COPIES
        self._ended = True

    def _init(self, cookie: bytes) -> bytes:
        return wire.INIT_LAYOUT.pack(wire.INIT, wire.PROTOCOL_VERSION, self._ephemeral.public, cookie)

    def _ask(self, request: bytes) -> None:
        self._request, self._asked_s, self._waited_s = request, self._now_s, 0.0
        self._repeat()

    def _repeat(self) -> None:
        self._outgoing.append(self._request)
        self._retry_s = self._now_s + RETRY_S

    def _cookie(self, cookie: bytes) -> None:
        if not self._has_cookie:
            self._has_cookie = True
            self._ask(self._init(cookie))
        else:
            # Only the first cookie restarts the wait, or a server could keep us waiting for ever.
            self._request = self._init(cookie)

    def _response(self, datagram: bytes) -> list[DialerEvent]:
        try:
            initiator = Initiator(self._identity, self._ephemeral, datagram[1:])
        except HandshakeError:
            return []
        if self._known_key is not None and not initiator.peer_key.startswith(self._known_key):
            self._ended = True
            return [KeyChanged(self._known_key, initiator.peer_key)]
        id = initiator.payload
        if len(id) != wire.ID_BYTES:
            return [self._end(Reason.PROTOCOL, "")]
        message, keys = initiator.finish(self._hello)
        rtt_s = self._now_s - self._asked_s
        self._keyed = Connection(id, keys, ("", 0), wire.SERVER_MESSAGE_BYTES_MAX, rtt_s, self._now_s)
        self._keyed.is_local = self._is_local
        self._ask(bytes([wire.FINISH]) + id + message)
        return []

    def _data(self, connection: Connection, datagram: bytes) -> list[DialerEvent]:
        try:
            packet = connection.open(datagram, self._now_s)
        except MalformedError as error:
            return [self._end(Reason.PROTOCOL, f"The server sent {error}.")]
        if not isinstance(packet, DecodedPacket):
            return []
        if packet.close is not None:
            self._ended = True
            return [self._end(packet.close[0], packet.close[1])]
        events: list[DialerEvent] = []
        if self.connection is None:
            self.connection = connection
            events.append(Established(connection))
        if packet.messages is not None:
            events += [Message(connection, message) for message in packet.messages]
        if packet.payload:
            events.append(Payload(connection, packet.payload))
        return events

    def _end(self, reason: Reason, text: str) -> DialerEvent:
        self.close()
        text = text or EXPLANATIONS[reason]
        return Failed(reason, text) if self.connection is None else Closed(self.connection, reason, text)


def _versions_differ(theirs: int) -> str:
    older = "This game" if theirs > wire.PROTOCOL_VERSION else "The server"
    versions = f"It speaks protocol {theirs}, and this game speaks {wire.PROTOCOL_VERSION}."
    return f"{EXPLANATIONS[Reason.VERSION]} {versions} {older} needs an update."
