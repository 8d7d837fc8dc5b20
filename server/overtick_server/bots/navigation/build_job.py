"""A background job that loads or builds a level's navigation graph, without holding up a running server."""

import subprocess
import sys
import time
from threading import Event, Thread

from overtick.maps.level import Level
from overtick.sim.rules import ModeName
from overtick_server.bots.navigation.encoding import decode
from overtick_server.bots.navigation.graph import NavGraph
from overtick_server.bots.navigation.store import navigation_for, read_cached

_PAUSE_S = 0.0005
_NICENESS = 10


class NavBuildJob:
    """Starts at once. The caller polls `progress`, from 0 to 1, until `navigation` or `failure` is set.

    Another process builds the graph. A thread waits for it, and decodes the result in small slices. The
    process runs at a low priority unless it is `urgent`: beside a game that draws as fast as it can, it would
    starve.
    """

    def __init__(self, level: Level, mode: ModeName, urgent: bool = False) -> None:
        self._niceness = 0 if urgent else _NICENESS
        self.progress = 0.0
        self.navigation: NavGraph | None = None
        self.failure = ""
        self._cancelled = Event()
        if sys.platform == "emscripten":  # A browser has no threads, and plays only maps with routes.
            self.navigation, self.progress = navigation_for(level, mode), 1.0
        else:
            Thread(target=self._prepare, args=(level, mode), name="navigation", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _prepare(self, level: Level, mode: ModeName) -> None:
        try:
            content = read_cached(level, mode) or self._build(level, mode)
            if content:
                self.navigation = decode(content, lambda: time.sleep(_PAUSE_S))
                self.progress = 1.0
        except Exception as error:  # Any error is reported, or the caller would wait for ever.
            self.failure = f"cannot prepare bots for {level.name}: {error}"

    def _build(self, level: Level, mode: ModeName) -> bytes:
        command = [sys.executable, "-m", f"{__package__}.worker", mode, level.name, str(self._niceness)]
        flags, pipe = 0, subprocess.PIPE
        if sys.platform == "win32":  # Windows has no `nice`, and would open a console for the worker.
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._niceness else 0
            flags = subprocess.CREATE_NO_WINDOW | priority
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags) as worker:
            assert worker.stdin is not None
            assert worker.stdout is not None
            with worker.stdin:
                worker.stdin.write(level.source)
            while line := worker.stdout.readline().strip():
                if self._cancelled.is_set():
                    worker.kill()
                    return b""
                self.progress = min(0.99, float(line))
            content = worker.stdout.read()
        if worker.returncode:
            raise ChildProcessError(f"its worker ended with status {worker.returncode}")
        return content
