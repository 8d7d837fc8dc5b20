"""Writes the recording of one match. All of it runs in a background job."""

import re
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import Raw, msgpack

from overtick.errors import UserError
from overtick.files.replays import trim
from overtick.replay.format import SUFFIX, TRACKS_MAX, Chunk, Entry, Header, ReplayEncoder, Track
from overtick_server.core.recorder import RecordedChunk


class ReplayWriter:
    """Its methods raise UserError, and what was written until then can still be watched."""

    def __init__(self, folder: Path, bytes_max: int, header: Header, map_source: bytes) -> None:
        self.path: Path | None = None
        self._folder, self._bytes_max = folder, bytes_max
        self._header, self._map_source = header, map_source
        self._encoder = ReplayEncoder()

    def add(self, recorded: RecordedChunk) -> None:
        if self._encoder.size > self._bytes_max or self._encoder.is_full:
            raise UserError("the match is longer than record_limit_mb, or six hours, allows")
        start = b"" if self.path else self._encoder.start(self._header, self._map_source)
        entry = Entry(recorded.first_tick, recorded.ticks, recorded.marks)
        self._append(start + self._encoder.add(entry, _packed(recorded)), trims=bool(start))

    def finish(self, private: bool) -> None:
        self._append(self._encoder.finish(private), trims=True)

    def _append(self, data: bytes, trims: bool) -> None:
        try:
            self.path = self.path or self._create()
            with self.path.open("ab") as file:
                file.write(data)
            if trims:
                trim(self.path, self._bytes_max)
        except OSError as error:
            raise UserError(f"cannot write in {self._folder}: {error.strerror}") from error

    def _create(self) -> Path:
        header = self._header
        started = datetime.fromtimestamp(header.started, UTC)
        stem = re.sub(
            r"[^A-Za-z0-9_-]", "_", f"{started:%Y%m%d-%H%M%S}-{header.map[:40]}-{header.rules.mode[:20]}"
        )
        self._folder.mkdir(parents=True, exist_ok=True)
        names = (f"{stem}-{number}{SUFFIX}" if number > 1 else stem + SUFFIX for number in count(1))
        path = next(self._folder / name for name in names if not (self._folder / name).exists())
        path.touch(exist_ok=False)
        return path


def _packed(recorded: RecordedChunk) -> Chunk:
    tracks = [
        Track(track.actor, track.first_tick - recorded.first_tick, track.ticks, track.samples())
        for track in recorded.tracks[:TRACKS_MAX]
    ]
    return Chunk(
        msgpack.encode([[Raw(data) for data in recorded.keyframe]]),
        msgpack.encode([[(offset, Raw(data)) for offset, data in recorded.updates]]),
        msgpack.encode([[(offset, Raw(data)) for offset, data in recorded.events]]),
        tracks,
        recorded.chat,
    )
