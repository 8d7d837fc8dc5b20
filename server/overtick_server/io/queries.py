"""Server queries: answers Valve's A2S protocol on the game port."""

import sys
from collections.abc import Callable

from overtick.net import a2s, listing
from overtick.net.cookies import Cookies
from overtick.net.limits import SourceBuckets, TokenBucket
from overtick.net.reasons import Rejection
from overtick.net.wire import PROTOCOL_VERSION, Address
from overtick.sim.units import TICK_RATE
from overtick_server.status import ServerStatus

SOURCE_QUERIES_PER_S = 10.0
SOURCE_QUERIES_BURST = 30.0
QUERIES_PER_S = 200.0
QUERIES_BURST = 30.0
SYSTEM = {"win32": b"w", "darwin": b"m"}.get(sys.platform, b"l")


class QueryResponder:
    def __init__(self, status: Callable[[], ServerStatus], secret: bytes) -> None:
        self.list_tokens: set[bytes] = set()  # Those of the announcements that this server makes.
        self._status = status
        self._challenges = Cookies(secret, a2s.CHALLENGE_BYTES)
        self._sources = SourceBuckets(SOURCE_QUERIES_PER_S, SOURCE_QUERIES_BURST)
        self._everyone = TokenBucket(QUERIES_PER_S, QUERIES_BURST)

    def answer(self, datagram: bytes, address: Address, now_s: float) -> bytes | Rejection:
        """The answer is one datagram. Until the sender echoes a challenge, it is no larger than the query."""
        if datagram.startswith(listing.CHALLENGE):
            return listing.answer_challenge(datagram, self.list_tokens) or Rejection.MALFORMED
        request = next((request for request in _REPLIES if datagram.startswith(request)), None)
        if request is None or len(datagram) < len(a2s.CHALLENGE_REPLY) + a2s.CHALLENGE_BYTES:
            return Rejection.MALFORMED
        challenge = datagram[len(request) : len(request) + a2s.CHALLENGE_BYTES]
        # Some tools ask each question from a new port, so a challenge is for the host alone.
        host = (address[0], 0)
        if not self._challenges.accepts(challenge, host, now_s):
            return a2s.CHALLENGE_REPLY + self._challenges.issue(host, now_s)
        if not (self._sources.of(address[0]).take(now_s) and self._everyone.take(now_s)):
            return Rejection.RATE
        return _REPLIES[request](self._status())


def _info(status: ServerStatus) -> bytes:
    counts = (len(status.players), status.max_players, status.bots)
    info = a2s.InfoReply(status.name, status.map, status.mode, *counts, status.locked, status.version)
    return a2s.encode_info(info, SYSTEM)


def _players(status: ServerStatus) -> bytes:
    return a2s.encode_players([a2s.PlayerEntry(p.name, p.score, p.connected_s) for p in status.players])


def _rules(status: ServerStatus) -> bytes:
    rules = {
        "mode": status.mode,
        "phase": status.phase,
        "score_limit": status.score_limit,
        "time_limit_s": status.time_limit_s,
        "instagib": int(status.instagib),
        "tick_rate": TICK_RATE,
        "protocol_version": PROTOCOL_VERSION,
        "fingerprint": status.fingerprint,
    }
    return a2s.encode_rules({key: str(value) for key, value in rules.items()})


_REPLIES = {a2s.INFO_REQUEST: _info, a2s.PLAYERS_REQUEST: _players, a2s.RULES_REQUEST: _rules}
