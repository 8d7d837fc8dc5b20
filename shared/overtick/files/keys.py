"""Key storage: the private keys of profile slots, and the public keys of known servers."""

import contextlib
import logging
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout

from overtick.errors import UserError
from overtick.files.home import data_dir
from overtick.files.stored import read_stored, write_stored
from overtick.net.address import format_address
from overtick.net.identity import Identity
from overtick.net.wire import Address

log = logging.getLogger(__name__)

VERSION = 1
HexKey = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-fA-F]{64}$")]


class _KeyFile(msgspec.Struct):
    version: int
    secret: HexKey


class _KnownServers(msgspec.Struct):
    version: int
    servers: dict[str, HexKey]


def slot_key_path(slot: int) -> Path:
    return data_dir() / "keys" / f"slot-{slot}.json"


def read_identity(path: Path) -> Identity | None:
    stored = read_stored(path, _KeyFile, VERSION)
    return Identity(bytes.fromhex(stored.secret)) if stored else None


def load_identity(path: Path) -> Identity:
    """Reads the identity in a file, and creates it on first use.

    Raises UserError if the file is damaged or cannot be written.
    """
    identity = read_identity(path)
    if identity is None:
        identity = Identity.generate()
        write_stored(path, _KeyFile(VERSION, identity.secret.hex()))
    return identity


class SlotIdentity:
    """A profile slot's identity, held until `release`.

    If another window holds the slot, or its file is unusable, it is temporary, and `problem` says why.
    """

    def __init__(self, slot: int) -> None:
        path = slot_key_path(slot)
        self.identity = Identity.generate()
        self.problem = ""
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)
        try:
            self._lock.acquire()
            self.identity = load_identity(path)
        except Timeout:
            self.problem = f"Profile {slot} is in use by another window."
        except (OSError, UserError) as error:
            self.problem = str(error)
        if self.problem:
            log.warning("%s Playing with a temporary identity.", self.problem)

    def release(self) -> None:
        self._lock.release()


def known_key(server: Address) -> bytes | None:
    """The key last trusted for a server, at its address as the user wrote it. Raises UserError."""
    key = _known_servers().servers.get(format_address(server))
    return bytes.fromhex(key) if key else None


def remember_key(server: Address, key: bytes) -> None:
    """Raises UserError, and leaves the file as it was, if it is damaged or cannot be written."""
    known = _known_servers()
    if known.servers.get(format_address(server)) != key.hex():
        known.servers[format_address(server)] = key.hex()
        write_stored(known_servers_path(), known)


def known_servers_path() -> Path:
    return data_dir() / "known-servers.json"


def _known_servers() -> _KnownServers:
    return read_stored(known_servers_path(), _KnownServers, VERSION) or _KnownServers(VERSION, {})


def own_keys() -> list[bytes]:
    """The public keys of this user's slots, leaving out any that cannot be read."""
    keys = []
    for path in slot_key_path(1).parent.glob("slot-*.json"):
        with contextlib.suppress(UserError):
            keys += [identity.public] if (identity := read_identity(path)) else []
    return keys
