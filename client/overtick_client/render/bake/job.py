"""Gets a level's bake from the cache, or from a child process while the game goes on."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as InflateError  # noqa: N812

from overtick.files.atomic import write_atomically
from overtick.files.home import cache_dir
from overtick.maps.level import Level
from overtick_client.render.bake.result import Baked, from_bytes

log = logging.getLogger(__name__)

FORMAT = 1  # Raise it with any change to a level's surfaces or to how they are lit.
CACHED_MAX = 64


class BakeJob:
    def __init__(self, level: Level) -> None:
        self._path = cache_dir() / "light" / f"{level.digest}.{FORMAT}.npz"
        self._cached = _read(self._path)
        if self._cached is None:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "overtick_client.render.bake"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
            self._baking = ThreadPoolExecutor(1).submit(self._collect, level)

    def is_done(self) -> bool:
        return self._cached is not None or self._baking.done()

    def result(self) -> Baked | None:
        """Waits for the bake. None if it failed or was cancelled."""
        return self._cached or self._baking.result()

    def cancel(self) -> None:
        if self._cached is None:
            self._child.kill()

    def _collect(self, level: Level) -> Baked | None:
        content, complaint = self._child.communicate(level.source)
        if self._child.returncode:
            if complaint:
                log.warning("cannot bake the light of %s: %s", level.name, complaint.decode(errors="replace"))
            return None
        try:
            write_atomically(self._path, content)
            for old in sorted(self._path.parent.glob("*.npz"), key=lambda p: p.stat().st_mtime)[:-CACHED_MAX]:
                old.unlink()
        except OSError as error:
            log.warning("cannot cache the light of %s: %s", level.name, error)
        return from_bytes(content)


def _read(path: Path) -> Baked | None:
    try:
        return from_bytes(path.read_bytes())
    except (OSError, ValueError, EOFError, BadZipFile, InflateError):
        return None  # Absent or damaged: baking again replaces it.
