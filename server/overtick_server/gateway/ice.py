"""ICE-lite (RFC 8445): answers a browser's connectivity checks, and never sends one.

An offer leaves no state behind. Its user fragment holds what the gateway needs later, and its password is a
MAC of that, so a check that passes proves that the gateway issued both.
"""

import hmac
import os
import struct
from typing import NamedTuple

from aioice import stun

from overtick.net.wire import Address

VALID_S = 30
# The time of issue, the fingerprint of the browser's certificate, and random bytes. There are so many of
# those to make a check larger than its response and the DTLS hello together.
TICKET = struct.Struct(">Q32s60s")


class Credentials(NamedTuple):
    ufrag: str
    password: str


class Check(NamedTuple):
    """An authentic binding request. `is_fresh` says that its credentials may still open a session."""

    ufrag: str
    fingerprint: bytes
    is_fresh: bool
    nominates: bool
    response: bytes


class IceAgent:
    def __init__(self) -> None:
        self._secret = os.urandom(32)

    def issue(self, fingerprint: bytes, now_s: float) -> Credentials:
        ufrag = TICKET.pack(int(now_s), fingerprint, os.urandom(TICKET.size)).hex()
        return Credentials(ufrag, self._password(ufrag))

    def answer(self, datagram: bytes, address: Address, now_s: float) -> Check | None:
        try:
            request = stun.parse_message(datagram)
        except (ValueError, struct.error):
            return None
        ufrag = request.attributes.get("USERNAME", "").partition(":")[0]
        key = self._password(ufrag).encode()
        is_binding = (request.message_method, request.message_class) == (
            stun.Method.BINDING,
            stun.Class.REQUEST,
        )
        if not (is_binding and request.check_message_integrity(key)):
            return None
        response = stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, request.transaction_id)
        response.attributes["XOR-MAPPED-ADDRESS"] = (address[0].partition("%")[0], address[1])
        response.add_message_integrity(key)
        issued_s, fingerprint, _ = TICKET.unpack(bytes.fromhex(ufrag))
        nominates = "USE-CANDIDATE" in request.attributes
        return Check(ufrag, fingerprint, now_s - issued_s <= VALID_S, nominates, bytes(response))

    def _password(self, ufrag: str) -> str:
        return hmac.digest(self._secret, ufrag.encode(), "sha256")[:16].hex()
