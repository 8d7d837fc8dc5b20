"""The client's map store: finds maps by their hash, so that two maps of one name are never confused."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.maps import SHIPPED_FOLDER, cached_map, map_name, maps_in, own_maps_folder, read_level
from overtick.maps.level import Level
from overtick.maps.load import load_level
from overtick.text import plain

log = logging.getLogger(__name__)

CACHE_BYTES_MAX = 256 << 20  # Past this, the oldest downloads are deleted.


class DiskMapStore:
    """Looks among the given files, the shipped maps, earlier downloads and the user's own maps.

    A server never names a path.
    """

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self._own = list(paths)
        self._last: Level | None = None

    def find(self, name: str, digest: str) -> Level | None:
        if self._last is not None and self._last.digest == digest:
            return self._last
        for path in (*self._own, *SHIPPED_FOLDER.glob("*.map"), cached_map(digest)):
            with suppress(OSError), path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() == digest:
                    return self._load(name, path.read_bytes())
        # A bundle's hash is known only once it has been made.
        for path in dict.fromkeys([*self._own, *maps_in(own_maps_folder())]):
            with suppress(UserError):
                if map_name(path) == name and (level := self.read(path)).digest == digest:
                    return level
        return None

    def read(self, path: Path) -> Level:
        """Reads a map ahead of the server's asking for it. Raises UserError."""
        self._last = read_level(path)
        return self._last

    def keep(self, name: str, source: bytes) -> Level:
        level = self._load(name, source)
        path = cached_map(level.digest)
        try:
            write_atomically(path, source)
            _trim(path.parent)
        except OSError as error:
            log.warning("cannot keep the downloaded map in %s: %s", path.parent, error.strerror)
        return level

    def _load(self, name: str, source: bytes) -> Level:
        self._last = load_level(plain(name, 64), source)
        return self._last


def _trim(folder: Path) -> None:
    kept_bytes = 0
    for path in sorted(folder.glob("*.map"), key=lambda path: -path.stat().st_mtime):
        kept_bytes += path.stat().st_size
        if kept_bytes > CACHE_BYTES_MAX:
            path.unlink()
