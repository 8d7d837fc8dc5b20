"""Datagram layouts and limits. docs/transport.md describes them in prose."""

from struct import Struct
from typing import Final

Address = tuple[str, int]
Datagrams = list[tuple[bytes, Address]]
# A server adds this to the port of a player who comes through its gateway. No real port is so high.
BROWSER_PORT_OFFSET: Final = 0x10000

# One number covers the transport and the messages that ride on it: raise it when either changes.
PROTOCOL_VERSION: Final = 1

# A datagram's first byte. It is never 0xFF, which starts a server query on the same port.
INIT: Final = 1
OTHER_VERSION: Final = 2
COOKIE: Final = 3
RESPONSE: Final = 4
FINISH: Final = 5
DATA: Final = 6

# The start of INIT, and all of OTHER_VERSION, are the same in every protocol version, so that any two
# versions can detect a mismatch.
INIT_LAYOUT: Final = Struct(">BH32s16s")  # kind, version, ephemeral key, cookie
OTHER_VERSION_LAYOUT: Final = Struct(">B8sH")  # kind, start of the ephemeral key, the server's version
COOKIE_LAYOUT: Final = Struct(">B8s16s")  # kind, start of the ephemeral key, cookie
ECHO_BYTES: Final = 8
COOKIE_BYTES: Final = 16
ID_BYTES: Final = 4
TAG_BYTES: Final = 16

DATAGRAM_BYTES_MAX: Final = 1200
HEADER_BYTES: Final = 7  # kind, connection id, counter
PREAMBLE_BYTES: Final = 4  # encrypted: frame flags, echoed counter, ack delay
OVERHEAD_BYTES: Final = HEADER_BYTES + PREAMBLE_BYTES + TAG_BYTES
PAYLOAD_BYTES_MAX: Final = DATAGRAM_BYTES_MAX - OVERHEAD_BYTES
HELLO_BYTES_MAX: Final = 1024
CLIENT_MESSAGE_BYTES_MAX: Final = 4096
SERVER_MESSAGE_BYTES_MAX: Final = 16 * 1024 * 1024

HANDSHAKE_TIMEOUT_S: Final = 4.5
SILENCE_TIMEOUT_S: Final = 10.0
CLOSE_COPIES: Final = 3  # Nothing acknowledges a CLOSE, so it is sent several times.


class MalformedError(Exception):
    """An authentic datagram broke the format, so its sender is faulty or hostile."""


def connection_id(datagram: bytes) -> bytes:
    return datagram[1 : 1 + ID_BYTES]


def u16(number: int) -> bytes:
    return (number & 0xFFFF).to_bytes(2, "big")


def widen(low_bits: int, near: int) -> int:
    """Restores a full counter from its low 16 bits, as the matching number that is nearest to `near`."""
    return near + ((low_bits - near + 0x8000) & 0xFFFF) - 0x8000
