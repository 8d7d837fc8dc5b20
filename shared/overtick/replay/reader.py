"""Reading a replay file. Nothing in it is trusted, and only what is asked for is read."""

import os
import zlib
from bisect import bisect_right
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from msgspec import MsgspecError, msgpack

from overtick.errors import UserError
from overtick.replay import format as fmt
from overtick.sim.units import TICK_RATE

Decoded = TypeVar("Decoded")


class Recording:
    """Every method raises UserError, naming the file. It is opened for each read, so it needs no closing.

    A file that was cut short is not `is_complete`, and has the chunks up to the cut.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._check_preamble()
        content, self._map_at = self._record(fmt.PREAMBLE.size, fmt.HEADER)
        self.header = self._decoded(content, fmt.Header)
        index = self._read_index()
        self.is_complete, self.is_public = index is not None, index is not None and not index.private
        chunks = index.chunks if index else self._scan()
        if not chunks:
            raise UserError(f"{path} was cut short before its first moment.")
        self._offsets, self.entries = [at for at, _ in chunks], [entry for _, entry in chunks]
        self._first_ticks = [entry.first_tick for entry in self.entries]
        recorded = self._first_ticks[0], self._first_ticks[-1] + self.entries[-1].ticks - 1
        first, last = self.header.clip or recorded
        self.first_tick, self.last_tick = max(first, recorded[0]), min(last, recorded[1])
        is_continuous = all(a.first_tick + a.ticks == b.first_tick for a, b in pairwise(self.entries))
        if not is_continuous or self.first_tick > self.last_tick or self.header.rules.traits is None:
            raise self.damaged("its parts do not fit together")

    @property
    def duration_s(self) -> float:
        return (self.last_tick - self.first_tick) / TICK_RATE

    def marks(self) -> list[tuple[int, fmt.Mark]]:
        """Each with its tick."""
        marks = ((entry.first_tick + mark.offset, mark) for entry in self.entries for mark in entry.marks)
        return [(tick, mark) for tick, mark in marks if self.first_tick <= tick <= self.last_tick]

    def map_source(self) -> bytes:
        return self._record(self._map_at, fmt.MAP)[0]

    def chunk_number(self, tick: int) -> int:
        return max(0, bisect_right(self._first_ticks, tick) - 1)

    def chunk(self, number: int) -> fmt.Chunk:
        return self._decoded(self._record(self._offsets[number], fmt.CHUNK)[0], fmt.Chunk)

    def damaged(self, how: str) -> UserError:
        return UserError(f"{self.path} is damaged: {how}.")

    def _check_preamble(self) -> None:
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path's raises without access.)
            raise UserError(f"There is no file {self.path}.")
        preamble = self._read(0, fmt.PREAMBLE.size)
        if len(preamble) < fmt.PREAMBLE.size or not preamble.startswith(fmt.MAGIC):
            raise UserError(f"{self.path} is not an Overtick replay.")
        if (version := fmt.PREAMBLE.unpack(preamble)[1]) != fmt.VERSION:
            raise UserError(f"{self.path} has replay format {version}. Update Overtick to watch it.")

    def _read_index(self) -> fmt.Index | None:
        trailer = self._read(-fmt.TRAILER.size, fmt.TRAILER.size)
        at, magic = fmt.TRAILER.unpack(trailer)
        return self._decoded(self._record(at, fmt.INDEX)[0], fmt.Index) if magic == fmt.MAGIC else None

    def _scan(self) -> list[tuple[int, fmt.Entry]]:
        chunks: list[tuple[int, fmt.Entry]] = []
        with suppress(UserError):  # This is the cut.
            at = self._end_of(self._map_at)
            while len(chunks) < fmt.CHUNKS_MAX:
                content, chunk_at = self._record(at, fmt.ENTRY)
                at = self._end_of(chunk_at)
                chunks.append((chunk_at, self._decoded(content, fmt.Entry)))
        with suppress(UserError):
            if chunks and self._record(chunks[-1][0], fmt.CHUNK):
                return chunks
        return chunks[:-1]

    def _head(self, at: int) -> tuple[bytes, int, int]:
        head = self._read(at, fmt.RECORD_HEAD.size)
        if len(head) < fmt.RECORD_HEAD.size:
            raise self.damaged("it is cut short")
        return fmt.RECORD_HEAD.unpack(head)

    def _end_of(self, at: int) -> int:
        return at + fmt.RECORD_HEAD.size + self._head(at)[1]

    def _record(self, at: int, kind: bytes) -> tuple[bytes, int]:
        """Returns its content, and the offset of the next."""
        (_, length, checksum), bytes_max = self._head(at), fmt.BYTES_MAX[kind]
        too_large = self.damaged(f"the part at byte {at} is over its limit of {bytes_max:,} bytes")
        if length > bytes_max:
            raise too_large
        body, inflater = self._read(at + fmt.RECORD_HEAD.size, length), zlib.decompressobj()
        if zlib.crc32(kind + body) != checksum:
            raise self.damaged("it is cut short" if len(body) < length else f"it was altered after byte {at}")
        try:
            content = inflater.decompress(body, bytes_max)
        except zlib.error as error:
            raise self.damaged(f"the part at byte {at} does not decompress") from error
        if not inflater.eof:
            raise too_large
        return content, at + fmt.RECORD_HEAD.size + length

    def _decoded(self, content: bytes, expected: type[Decoded]) -> Decoded:
        try:
            return msgpack.decode(content, type=expected)
        except (MsgspecError, ValueError, RecursionError) as error:
            raise self.damaged(f"it has a malformed {expected.__name__.lower()}") from error

    def _read(self, at: int, count: int) -> bytes:
        """A negative offset counts from the end."""
        try:
            with self.path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(size + at if at < 0 else min(at, size))
                return file.read(count)
        except OSError as error:
            raise UserError(f"Cannot read {self.path}: {error.strerror}.") from error
