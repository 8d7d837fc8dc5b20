"""SDP (RFC 8841): reads a browser's offer of one data channel, and writes the answer."""

import re
from typing import NamedTuple

from overtick.errors import UserError
from overtick.net.wire import DATAGRAM_BYTES_MAX, Address
from overtick_server.gateway.ice import Credentials

HOST_PRIORITY = 126 << 24 | 0xFFFF << 8 | 255


class Offer(NamedTuple):
    mid: str
    fingerprint: bytes


def read_offer(text: str) -> Offer:
    """Raises UserError. The offer's candidates are ignored, so the gateway can be aimed at no one."""
    media = re.findall(r"^m=(\w+) \d+ (\S+) (\S+)", text, re.MULTILINE)
    mid = re.search(r"^a=mid:([!-~]{1,32})\r?$", text, re.MULTILINE)
    digest = re.search(r"^a=fingerprint:sha-256 ((?:[0-9A-F]{2}:){31}[0-9A-F]{2})", text, re.MULTILINE | re.I)
    if media != [("application", "UDP/DTLS/SCTP", "webrtc-datachannel")] or not mid or not digest:
        raise UserError("The browser did not offer one WebRTC data channel with a SHA-256 fingerprint.")
    return Offer(mid[1], bytes.fromhex(digest[1].replace(":", "")))


def write_answer(
    offer: Offer, credentials: Credentials, fingerprint: bytes, candidates: list[Address]
) -> str:
    """The candidates come in order of preference."""
    lines = [
        "v=0",
        "o=- 1 1 IN IP4 0.0.0.0",
        "s=-",
        "t=0 0",
        f"a=group:BUNDLE {offer.mid}",
        "a=ice-lite",
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        f"a=mid:{offer.mid}",
        f"a=ice-ufrag:{credentials.ufrag}",
        f"a=ice-pwd:{credentials.password}",
        f"a=fingerprint:sha-256 {fingerprint.hex(':').upper()}",
        "a=setup:active",
        "a=sctp-port:5000",
        f"a=max-message-size:{DATAGRAM_BYTES_MAX}",
        *(
            f"a=candidate:{index} 1 udp {HOST_PRIORITY - (index << 8)} {host} {port} typ host"
            for index, (host, port) in enumerate(candidates)
        ),
        "a=end-of-candidates",
    ]
    return "".join(f"{line}\r\n" for line in lines)
