"""A browser's end of a WebRTC data channel, in memory. Its SCTP packets are written and read by aiortc."""

import contextlib
import re

from aioice import stun
from aiortc import rtcsctptransport as sctp
from OpenSSL import SSL

from overtick_server.gateway.dtls import Certificate

CERTIFICATE = Certificate()
WHOLE = sctp.SCTP_DATA_UNORDERED | sctp.SCTP_DATA_FIRST_FRAG | sctp.SCTP_DATA_LAST_FRAG


def offer(fingerprint=CERTIFICATE.fingerprint):
    media = "m=application 9 UDP/DTLS/SCTP webrtc-datachannel"
    return f"v=0\r\n{media}\r\na=mid:0\r\na=fingerprint:sha-256 {fingerprint.hex(':')}\r\n"


def chunk(kind, **fields):
    made = kind()
    vars(made).update(fields)
    return made


def packet(*chunks):
    return sctp.serialize_packet(5000, 5000, 1, chunks[0]) + b"".join(map(bytes, chunks[1:]))


def data(tsn, message, flags=WHOLE):
    return chunk(sctp.DataChunk, tsn=tsn % 2**32, user_data=message, flags=flags, protocol=53)


def init(tsn):
    return chunk(sctp.InitChunk, initiate_tag=7, initial_tsn=tsn)


class PeerConnection:
    """Makes its offer at once. `messages` and `chunks` grow with what it is given to `hear`."""

    def __init__(self, endpoint, address, now_s=0.0, fingerprint=CERTIFICATE.fingerprint):
        self.endpoint, self.address, self.now_s = endpoint, address, now_s
        answer = endpoint.answer(offer(fingerprint), address[0], [], now_s)
        self.ufrag, self.password = re.findall(r"a=ice-(?:ufrag|pwd):(\w+)", answer)
        self.ssl = SSL.Connection(CERTIFICATE.context)
        self.ssl.set_verify(SSL.VERIFY_PEER, lambda *_: True)
        self.ssl.set_ciphertext_mtu(1200)
        self.ssl.set_accept_state()
        self.chunks, self.is_closed, self.tsn = [], False, 1

    @property
    def messages(self):
        return [each.user_data for each in self.chunks if isinstance(each, sctp.DataChunk)]

    def check(self):
        request = stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
        request.attributes["USERNAME"] = f"{self.ufrag}:them"
        request.add_message_integrity(self.password.encode())
        return bytes(request)

    def connect(self):
        """Returns whether the channel opened."""
        self.deliver(self.check())
        for _ in range(2):
            with contextlib.suppress(SSL.WantReadError):
                self.deliver(self.ssl.bio_read(4096))
        with contextlib.suppress(SSL.Error):
            self.deliver(self.seal(init(self.tsn)))
            self.deliver(self.seal(sctp.CookieEchoChunk()))
        return any(isinstance(each, sctp.CookieAckChunk) for each in self.chunks)

    def seal(self, *chunks):
        self.ssl.send(packet(*chunks))
        return self.ssl.bio_read(4096)

    def send(self, message):
        """Returns the messages that came out of the endpoint."""
        self.tsn += 1
        return self.deliver(self.seal(data(self.tsn - 1, message)))

    def deliver(self, datagram):
        messages = self.endpoint.receive(datagram, self.address, self.now_s)
        self.hear()
        return messages

    def hear(self):
        for datagram, address in self.endpoint.outgoing():
            if address == self.address and datagram[0] > 3:
                self.ssl.bio_write(datagram)
                try:
                    self.chunks += sctp.parse_packet(self.ssl.recv(4096))[3]
                except SSL.WantReadError:
                    pass
                except SSL.Error:
                    self.is_closed = True
