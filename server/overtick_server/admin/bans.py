"""Ban list: who is kept out, and until when. A change takes effect at once, even if it cannot be saved."""

import time
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path

import msgspec
from filelock import FileLock

from overtick.errors import UserError
from overtick.files.stored import read_stored, write_stored
from overtick.net.identity import KEY_BYTES
from overtick.net.limits import source_of
from overtick.text import CHAT_LENGTH_MAX, plain
from overtick_server.admin.durations import describe_duration

VERSION = 1
LOCK_WAIT_S = 1.0


class Ban(msgspec.Struct, omit_defaults=True):
    """`target` is a public key in hex, or a network. `until` is Unix time, or 0 for good."""

    target: str
    name: str = ""
    reason: str = ""
    until: int = 0

    def __post_init__(self) -> None:
        target = as_target(self.target)
        if target is None:
            raise ValueError(f"{self.target[:70]!r} is neither a key nor an address")
        self.target = target

    def describe(self, now: float) -> str:
        length = f"for {describe_duration(self.until - now)}" if self.until else "for good"
        return f"{length}: {plain(self.reason, CHAT_LENGTH_MAX)}" if self.reason else length


class _BanFile(msgspec.Struct):
    version: int
    bans: list[Ban]


def as_target(text: str) -> str | None:
    """Returns a key or a network in canonical form, or None. A single IPv6 address stands for its /64."""
    try:
        if len(text) == KEY_BYTES * 2:
            return bytes.fromhex(text).hex()
        return str(ip_network(text if "/" in text else source_of(text), strict=False))
    except ValueError:
        return None


# Each target's new ban, or None where its ban is lifted.
Changes = dict[str, Ban | None]


class Bans:
    """Holds the bans that were last read from the file, with the unsaved changes applied to them.

    `read` and `write` are slow, and touch only the file. Give what they return to `adopt`. They raise
    UserError when the file is damaged or cannot be written, and so does the constructor.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self.unsaved: Changes = {}
        self._path = path
        self._networks: dict[str, IPv4Network | IPv6Network] = {}
        self.adopt(self.read(), {})

    def active(self) -> list[Ban]:
        return [ban for ban in self._bans.values() if self._is_active(ban)]

    def find(self, key: bytes, host: str) -> Ban | None:
        address = ip_address(host)
        targets = [key.hex(), *(target for target, network in self._networks.items() if address in network)]
        bans = (self._bans.get(target) for target in targets)
        return next((ban for ban in bans if ban and self._is_active(ban)), None)

    def add(self, ban: Ban) -> None:
        self.unsaved[ban.target] = ban
        self._rebuild(self.active())

    def remove(self, target: str) -> None:
        self.unsaved[target] = None
        self._rebuild(self.active())

    def read(self) -> list[Ban]:
        stored = read_stored(self._path, _BanFile, VERSION)
        return stored.bans if stored else []

    def write(self, changes: Changes) -> list[Ban]:
        """Writes the changes to the file, and returns every ban that it then holds."""
        try:
            # Servers that share a home share this file, and so may a person with an editor.
            with FileLock(self._path.with_suffix(".lock"), timeout=LOCK_WAIT_S):
                bans = list(filter(self._is_active, _changed(self.read(), changes)))
                write_stored(self._path, _BanFile(VERSION, bans))
        except OSError as error:
            raise UserError(f"Cannot write {self._path}: {error.strerror or error}") from error
        return bans

    def adopt(self, stored: list[Ban], saved: Changes) -> None:
        """Takes `stored` as the file's bans, and stops counting the changes in `saved` as unsaved."""
        self.unsaved = dict(change for change in self.unsaved.items() if change not in saved.items())
        self._rebuild(stored)

    def _is_active(self, ban: Ban) -> bool:
        return not ban.until or ban.until > self.clock()

    def _rebuild(self, bans: list[Ban]) -> None:
        self._bans = {ban.target: ban for ban in _changed(bans, self.unsaved)}
        # Parsing thousands of networks again would take longer than a tick.
        networks = (target for target in self._bans if "/" in target)
        self._networks = {target: self._networks.get(target) or ip_network(target) for target in networks}


def _changed(bans: list[Ban], changes: Changes) -> list[Ban]:
    return [ban for ban in bans if ban.target not in changes] + list(filter(None, changes.values()))
