"""The WebRTC endpoint: every browser's peer connection, on one UDP port. It has no socket."""

from overtick.errors import UserError
from overtick.net.limits import SourceBuckets, source_of
from overtick.net.wire import Address
from overtick_server.gateway import sdp
from overtick_server.gateway.dtls import Certificate, DtlsSession
from overtick_server.gateway.ice import Check, IceAgent
from overtick_server.gateway.peer import Peer

PEERS_MAX = 256
SOURCE_PEERS_MAX = 64
SOURCE_HANDSHAKES_PER_S = 1.0
SOURCE_HANDSHAKES_BURST = 64.0
PEER_ADDRESSES_MAX = 8
# The first byte tells the protocols apart (RFC 7983).
STUN_BYTES = range(4)
DTLS_BYTES = range(20, 64)


class FullError(UserError):
    """There is no room for another browser."""


class Endpoint:
    """The caller owns the socket and the clock. It calls `update` ten times a second and sends `outgoing`."""

    def __init__(self) -> None:
        self._certificate = Certificate()
        self._ice = IceAgent()
        self._handshakes = SourceBuckets(SOURCE_HANDSHAKES_PER_S, SOURCE_HANDSHAKES_BURST)
        self._peers: dict[str, Peer] = {}
        self._peer_at: dict[Address, Peer] = {}
        self._outgoing: list[tuple[bytes, Address]] = []

    def answer(self, offer_text: str, host: str, candidates: list[Address], now_s: float) -> str:
        """Answers an SDP offer that came from `host`. Raises UserError. Another thread may call this."""
        offer = sdp.read_offer(offer_text)
        if refusal := self._refusal(host):
            raise FullError(refusal)
        credentials = self._ice.issue(offer.fingerprint, now_s)
        return sdp.write_answer(offer, credentials, self._certificate.fingerprint, candidates)

    def receive(self, datagram: bytes, address: Address, now_s: float) -> list[bytes]:
        """Returns the game's datagrams that came in this one."""
        if not datagram:
            return []
        if datagram[0] in DTLS_BYTES and (peer := self._peer_at.get(address)):
            return peer.receive(datagram, address, now_s)
        if datagram[0] in STUN_BYTES and (check := self._ice.answer(datagram, address, now_s)):
            self._on_check(check, len(datagram), address, now_s)
        return []

    def send(self, message: bytes, address: Address, now_s: float) -> None:
        """Sends to that very address, so that the server's own cookies and challenges prove it."""
        if peer := self._peer_at.get(address):
            peer.send(message, address, now_s)

    def update(self, now_s: float) -> None:
        for ufrag, peer in list(self._peers.items()):
            if peer.has_ended(now_s):
                self._remove(ufrag)
            else:
                peer.update()

    def close(self) -> None:
        for ufrag in list(self._peers):
            self._remove(ufrag)

    def outgoing(self) -> list[tuple[bytes, Address]]:
        datagrams = self._outgoing.copy()
        self._outgoing.clear()
        return datagrams

    def _on_check(self, check: Check, request_bytes: int, address: Address, now_s: float) -> None:
        peer = self._peers.get(check.ufrag)
        # With a forged check, one browser could otherwise take another's address.
        if self._peer_at.get(address, peer) is not peer:
            return
        if peer is None and (peer := self._admit(check, address, now_s)) is None:
            return
        if check.nominates:
            peer.address = address
        if address not in peer.addresses:
            if len(peer.addresses) >= PEER_ADDRESSES_MAX:
                oldest = next(each for each in peer.addresses if each != peer.address)
                peer.addresses.remove(oldest)
                del self._peer_at[oldest]
            peer.addresses.append(address)
            self._peer_at[address] = peer
        self._outgoing.append((check.response, address))
        peer.on_check(request_bytes - len(check.response), now_s)

    def _admit(self, check: Check, address: Address, now_s: float) -> Peer | None:
        if not (check.is_fresh and self._handshakes.of(address[0]).take(now_s)) or self._refusal(address[0]):
            return None
        if len(self._peers) >= PEERS_MAX:
            self._remove(next(ufrag for ufrag, peer in self._peers.items() if not peer.is_open))
        dtls = DtlsSession(self._certificate, check.fingerprint)
        peer = self._peers[check.ufrag] = Peer(dtls, address, self._outgoing, now_s)
        return peer

    def _refusal(self, host: str) -> str:
        """Handshakes do not count, as their addresses may be forged. The oldest gives way to a new one."""
        sources = [source_of(peer.address[0]) for peer in self._peers.copy().values() if peer.is_open]
        if len(sources) >= PEERS_MAX:
            return "This server has no room for another browser. Try again in a minute."
        if sources.count(source_of(host)) >= SOURCE_PEERS_MAX:
            return "Too many browsers are connected to this server from your address."
        return ""

    def _remove(self, ufrag: str) -> None:
        peer = self._peers.pop(ufrag)
        peer.close()
        for address in peer.addresses:
            del self._peer_at[address]
