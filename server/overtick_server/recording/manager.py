"""Recording manager: gives each match a recorder, has its chunks written, and offers the finished file."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from overtick.errors import UserError
from overtick.protocol.messages import REPLAY_BYTES_MAX
from overtick.replay.format import Header
from overtick.text import plain
from overtick.version import describe
from overtick_server.config import Config
from overtick_server.core.host import Host
from overtick_server.core.recorder import RecordedChunk, Recorder
from overtick_server.jobs import BackgroundJobs, log_answer
from overtick_server.recording.writer import ReplayWriter

log = logging.getLogger(__name__)

BACKLOG_CHUNKS_MAX = 16  # A disk that is a minute behind is given up on.
CLOSE_WAIT_S = 1.0


class _Match:
    def __init__(self, recorder: Recorder, writer: ReplayWriter) -> None:
        self.recorder, self.writer = recorder, writer
        self.is_private = self.has_failed = False


class RecordingManager:
    """Call `update` before each tick. A tick never waits for the disk."""

    def __init__(self, host: Host, jobs: BackgroundJobs, clock: Callable[[], float]) -> None:
        self._host, self._jobs, self._clock = host, jobs.beside(keeps_results=False), clock
        self._first_tick = -1
        self._match: _Match | None = None
        self._backlog: deque[tuple[_Match, RecordedChunk | None]] = deque()  # None ends a file.
        self._writing = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._jobs.busy or bool(self._backlog)

    def update(self, config: Config) -> None:
        instance = self._host.instance
        if instance.first_tick != self._first_tick:
            self._first_tick = instance.first_tick
            self._end()
            self._begin(config)
        if match := self._match:
            match.is_private |= bool(config.password)
            if match.recorder.is_finished or match.has_failed:
                self._end()
            elif match.recorder.ready:
                self._collect(match)
        self._jobs.update()
        if self._backlog and not self._jobs.busy:
            self._jobs.add(self._write_backlog, self._offer, log_answer)

    def close(self) -> None:
        self._end()
        if self._writing.acquire(timeout=CLOSE_WAIT_S):
            self._writing.release()
            self._write_backlog()

    def _begin(self, config: Config) -> None:
        if config.record:
            world, server = self._host.instance.world, plain(config.name, 64)
            level, rules = world.level, replace(world.rules, traits=world.traits)
            names = plain(level.name, 64), plain(level.title, 100)
            header = Header(describe(), int(self._clock()), server, *names, level.digest, rules)
            writer = ReplayWriter(Path(config.record), config.record_limit_mb << 20, header, level.source)
            self._host.recorder = Recorder(world)
            self._match = _Match(self._host.recorder, writer)

    def _collect(self, match: _Match) -> None:
        chunks, match.recorder.ready = match.recorder.ready, []
        if len(self._backlog) < BACKLOG_CHUNKS_MAX:
            self._backlog.extend((match, chunk) for chunk in chunks)
        elif chunks:
            _fail(match, "the disk is too slow")

    def _end(self) -> None:
        if match := self._match:
            match.recorder.finish()
            self._collect(match)
            if not match.has_failed:
                self._backlog.append((match, None))
        self._match = self._host.recorder = None

    def _write_backlog(self) -> tuple[str, bytes] | None:
        """Returns the name and the content of a file that it finished, if that is small enough to send."""
        finished = None
        with self._writing:
            while self._backlog:
                match, chunk = self._backlog.popleft()
                try:
                    if chunk and not match.has_failed:
                        match.writer.add(chunk)
                    elif (path := match.writer.path) and not match.has_failed:
                        match.writer.finish(match.is_private)
                        log.info("recorded %s", path)
                        if path.stat().st_size <= REPLAY_BYTES_MAX:
                            finished = path.name, path.read_bytes()
                except (UserError, OSError) as error:
                    _fail(match, str(error))
        return finished

    def _offer(self, finished: tuple[str, bytes] | None) -> str:
        if finished:
            self._host.offer_replay(*finished)
        return ""


def _fail(match: _Match, reason: str) -> None:
    match.has_failed = True
    log.warning("stopped recording this match: %s", reason)
