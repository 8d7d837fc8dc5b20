"""The registry: the servers that are listed now. It is held in memory, and has no socket and no clock."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from overtick.errors import UserError
from overtick.net.a2s import TEXT_LENGTH_MAX
from overtick.net.address import format_address, format_link
from overtick.net.limits import source_of
from overtick.net.listing import ANNOUNCE_EVERY_S, PORT_MIN, SERVERS_MAX, Announcement, ListedServer
from overtick.net.wire import Address
from overtick.text import plain

SERVERS_PER_ADDRESS = 32
DROP_AFTER_S = 4 * ANNOUNCE_EVERY_S
CHALLENGE_EVERY_S = 60.0


@dataclass
class _Entry:
    token: str
    encoded: bytes
    heard_s: float
    answered_s: float


class Registry:
    """For each announcement, call `needs_challenge`, challenge the port if it says so, and then `put`."""

    def __init__(self, servers_max: int = SERVERS_MAX, per_address_max: int = SERVERS_PER_ADDRESS) -> None:
        self.servers_max = servers_max
        self.per_address_max = per_address_max
        self._entries: dict[Address, _Entry] = {}
        self._counts: Counter[str] = Counter()

    def needs_challenge(self, host: str, announcement: Announcement, now_s: float) -> bool:
        """Raises UserError if the server would not be listed even if it answered."""
        entry = self._entries.get((host, announcement.port))
        if entry is None:
            self._check_room(host, announcement.port)
            return True
        return entry.token != announcement.token or now_s > entry.answered_s + CHALLENGE_EVERY_S

    def put(self, host: str, announcement: Announcement, now_s: float, *, answered: bool) -> None:
        """Raises UserError if others have taken the last place during the challenge."""
        address = (host, announcement.port)
        entry = self._entries.get(address)
        if entry is None:
            self._check_room(*address)
            self._counts[source_of(host)] += 1
        encoded = msgspec.json.encode(_listed(host, announcement))
        answered_s = entry.answered_s if entry and not answered else now_s
        self._entries[address] = _Entry(announcement.token, encoded, now_s, answered_s)

    def drop_silent(self, now_s: float) -> None:
        silent = [address for address, entry in self._entries.items() if now_s > entry.heard_s + DROP_AFTER_S]
        for address in silent:
            del self._entries[address]
        self._counts -= Counter(source_of(host) for host, _ in silent)

    def document(self) -> bytes:
        return b"[%s]" % b",".join(entry.encoded for entry in self._entries.values())

    def _check_room(self, host: str, port: int) -> None:
        if port < PORT_MIN:
            raise UserError(f"The list takes only game ports from {PORT_MIN} up.")
        if len(self._entries) >= self.servers_max:
            raise UserError(f"The list is full, with {self.servers_max} servers.")
        if self._counts[source_of(host)] >= self.per_address_max:
            raise UserError(f"The list takes at most {self.per_address_max} servers from {source_of(host)}.")


def _listed(host: str, said: Announcement) -> ListedServer:
    """Both addresses are made here, so that an announcement can point no player at another host."""
    return ListedServer(
        address=format_address((host, said.port)),
        web=format_link((host, said.web_port), said.fingerprint) if said.web_port else "",
        name=_plain(said.name),
        map=_plain(said.map),
        mode=_plain(said.mode),
        players=said.players,
        max_players=said.max_players,
        bots=min(said.bots, said.players),
        locked=said.locked,
        version=_plain(said.version),
        fingerprint=said.fingerprint,
    )


@lru_cache(maxsize=2 * SERVERS_MAX)  # The same texts come every few seconds.
def _plain(text: str) -> str:
    return plain(text, TEXT_LENGTH_MAX)
