"""Gets a level's bake from the cache, or from a child process while the game goes on."""

import logging
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from threading import Thread
from zipfile import BadZipFile
from zlib import error as InflateError  # noqa: N812

from overtick.files.atomic import write_atomically
from overtick.files.home import cache_dir
from overtick.maps.level import Level
from overtick_client.render.bake.result import Baked, from_bytes

log = logging.getLogger(__name__)

FORMAT = 3  # Raise it with any change to a level's surfaces or to how they are lit.
CACHED_MAX = 64


class BakeJob:
    """`newest` is None at first, then a draft, then the finished bake. A bake that fails is logged."""

    def __init__(self, level: Level) -> None:
        self._path = cache_dir() / "light" / f"{level.digest}.{FORMAT}.npz"
        self._child: subprocess.Popen[bytes] | None = None
        self.newest = _read(self._path)
        if self.newest is None:
            command = [sys.executable, "-P", "-m", "overtick_client.render.bake"]
            self._child = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
            self._collector = Thread(target=self._collect, args=(self._child, level), daemon=True)
            self._collector.start()

    def is_running(self) -> bool:
        return self._child is not None and self._collector.is_alive()

    def wait(self) -> None:
        if self._child:
            self._collector.join()

    def cancel(self) -> None:
        if self._child:
            self._child.kill()
            self._collector.join()

    def _collect(self, child: subprocess.Popen[bytes], level: Level) -> None:
        assert child.stdin is not None
        assert child.stdout is not None
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            child.stdin.write(level.source)
            child.stdin.close()
            while True:
                self.newest = pickle.load(child.stdout)
        child.stdin = None
        complaint = child.communicate()[1].decode(errors="replace")
        if child.returncode == 0 and self.newest:
            self._keep(self.newest)
        elif complaint:
            log.warning("cannot bake the light of %s: %s", level.name, complaint)

    def _keep(self, baked: Baked) -> None:
        try:
            write_atomically(self._path, baked.to_bytes())
            for old in sorted(self._path.parent.glob("*.npz"), key=lambda p: p.stat().st_mtime)[:-CACHED_MAX]:
                old.unlink()
        except OSError as error:
            log.warning("cannot cache the baked light: %s", error)


def _read(path: Path) -> Baked | None:
    try:
        return from_bytes(path.read_bytes())
    except (OSError, ValueError, EOFError, BadZipFile, InflateError):
        return None  # Absent or damaged: baking again replaces it.
