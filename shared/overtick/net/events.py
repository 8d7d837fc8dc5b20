"""Transport events, which a Listener or a Dialer returns to its owner."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import mypyc_attr

from overtick.net.connection import Connection
from overtick.net.reasons import Reason


@mypyc_attr(acyclic=True, free_list_len=1)
class Payload:
    """Unreliable data: it may be lost or come out of order, but never twice.

    This is a plain class and not a dataclass, because thousands are made each second.
    """

    def __init__(self, connection: Connection, data: bytes) -> None:
        self.connection: Final = connection
        self.data: Final = data


@dataclass(frozen=True)
class Message:
    """Reliable data, whole and in order."""

    connection: Connection
    data: bytes


@dataclass(frozen=True)
class ConnectRequest:
    """A client has proved its key. The server now serves the connection, or closes it with a reason."""

    connection: Connection
    hello: bytes


@dataclass(frozen=True)
class Closed:
    """The other end closed the connection, fell silent or broke the rules. `text` is fit to show."""

    connection: Connection
    reason: Reason
    text: str


@dataclass(frozen=True)
class Established:
    """The server has accepted the hello. Its key is `connection.peer_key`."""

    connection: Connection


@dataclass(frozen=True)
class Failed:
    """The server refused, or never answered, so there is no connection. `text` is fit to show."""

    reason: Reason
    text: str


@dataclass(frozen=True)
class KeyChanged:
    """The server's key is not the known one. Nothing was sent to it; to trust it, dial again with `key`."""

    known_key: bytes
    key: bytes


ListenerEvent = Payload | Message | ConnectRequest | Closed
DialerEvent = Payload | Message | Established | Closed | Failed | KeyChanged
