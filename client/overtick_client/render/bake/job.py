"""Gets a level's bake from the cache, or from a child process while the game goes on."""

import logging
import pickle
import subprocess
import sys
from contextlib import suppress
from subprocess import PIPE
from threading import Thread

from overtick.maps.level import Level
from overtick_client.render.bake.result import Baked
from overtick_client.render.cache import Entry

log = logging.getLogger(__name__)


class BakeJob:
    """`newest` is None at first, then a draft, then the finished bake. A bake that fails is logged."""

    def __init__(self, level: Level) -> None:
        self._entry = Entry("light", level.digest)
        self._child: subprocess.Popen[bytes] | None = None
        cached = self._entry.read()
        self.newest = Baked(**cached) if cached else None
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
            self._entry.write(vars(self.newest))
        elif child.returncode > 0 and complaint:
            log.warning("cannot bake the light of %s: %s", level.name, complaint)
