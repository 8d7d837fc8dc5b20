"""The replay file: its records, their limits, and how they are written."""

import struct
import zlib
from enum import IntEnum
from typing import Annotated, Final

from msgspec import Meta, Struct, msgpack

from overtick.maps.limits import FILE_BYTES_MAX
from overtick.sim.kinds import Actor, Line, Name, Tick
from overtick.sim.rules import Rules
from overtick.sim.units import TICK_RATE

SUFFIX: Final = ".otr"
MAGIC: Final = b"OTREPLAY"
VERSION: Final = 1
PREAMBLE: Final = struct.Struct(">8sH")  # The magic and the version.
RECORD_HEAD: Final = struct.Struct(">cII")  # The kind, the length of the body, and the CRC-32 of both.
TRAILER: Final = struct.Struct(">Q8s")  # The index's offset, and the magic again.

CHUNK_TICKS: Final = 4 * TICK_RATE
CHUNKS_MAX: Final = 6 * 3600 * TICK_RATE // CHUNK_TICKS  # Six hours.
MARKS_MAX: Final = 64  # In one chunk.
TRACKS_MAX: Final = 512
CHAT_LINES_MAX: Final = 64

HEADER: Final = b"H"
MAP: Final = b"M"
ENTRY: Final = b"E"
CHUNK: Final = b"C"
INDEX: Final = b"I"
# The most that each kind of record may hold, once inflated.
BYTES_MAX: Final = {HEADER: 1 << 16, MAP: FILE_BYTES_MAX, ENTRY: 1 << 12, CHUNK: 1 << 22, INDEX: 1 << 22}

Offset = Annotated[int, Meta(ge=0, lt=CHUNK_TICKS)]  # In ticks, from the first of the chunk.
Length = Annotated[int, Meta(ge=1, le=CHUNK_TICKS)]


class Header(Struct, frozen=True):
    game: Name  # The version that recorded it.
    started: Annotated[int, Meta(ge=0, lt=1 << 35)]  # In Unix time.
    server: Name
    map: Name
    title: Line
    digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    rules: Rules  # With the mode's traits.
    clip: tuple[Tick, Tick] | None = None  # The first and the last tick to show, if not all.


class MarkKind(IntEnum):
    KILL = 0
    CAPTURE = 1


class Mark(Struct, frozen=True, array_like=True):
    """A moment for the timeline, and the actor who brought it about."""

    offset: Offset
    kind: MarkKind
    actor: Actor


class Entry(Struct, frozen=True, array_like=True):
    """What the index says of one chunk. A copy precedes the chunk, for a file that never got its index."""

    first_tick: Tick
    ticks: Length
    marks: Annotated[list[Mark], Meta(max_length=MARKS_MAX)]


class Track(Struct, frozen=True, array_like=True):
    """One actor's samples over consecutive ticks. `tracks.py` has their encoding."""

    actor: Actor
    offset: Offset
    ticks: Length
    samples: bytes


class Chunk(Struct, frozen=True, array_like=True):
    """Some seconds of a match, which can be read without any other chunk."""

    keyframe: bytes  # Every replicated component, as of the first tick.
    updates: bytes
    events: bytes
    tracks: Annotated[list[Track], Meta(max_length=TRACKS_MAX)]
    chat: Annotated[list[tuple[Offset, Actor, Name, Line]], Meta(max_length=CHAT_LINES_MAX)]


class Index(Struct, frozen=True):
    """Only the recording of a match that has ended has one."""

    chunks: Annotated[list[tuple[Annotated[int, Meta(ge=0, lt=1 << 48)], Entry]], Meta(max_length=CHUNKS_MAX)]
    private: bool  # The server had a password.


class ReplayEncoder:
    """Returns the bytes to append to a file: call `start`, `add` for each chunk, and then `finish`."""

    def __init__(self) -> None:
        self.size = 0
        self._chunks: list[tuple[int, Entry]] = []

    @property
    def is_full(self) -> bool:
        return len(self._chunks) >= CHUNKS_MAX

    def start(self, header: Header, map_source: bytes) -> bytes:
        preamble = PREAMBLE.pack(MAGIC, VERSION)
        return self._counted(preamble + record(HEADER, msgpack.encode(header)) + record(MAP, map_source))

    def add(self, entry: Entry, chunk: Chunk) -> bytes:
        listed = self._counted(record(ENTRY, msgpack.encode(entry)))
        self._chunks.append((self.size, entry))
        return listed + self._counted(record(CHUNK, msgpack.encode(chunk)))

    def finish(self, private: bool) -> bytes:
        index = record(INDEX, msgpack.encode(Index(self._chunks, private)))
        return self._counted(index + TRAILER.pack(self.size, MAGIC))

    def _counted(self, data: bytes) -> bytes:
        self.size += len(data)
        return data


def record(kind: bytes, content: bytes) -> bytes:
    body = zlib.compress(content)
    return RECORD_HEAD.pack(kind, len(body), zlib.crc32(kind + body)) + body
