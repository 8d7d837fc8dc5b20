"""Map download: a map file, cut into pieces that are compressed when first asked for."""

import zlib
from hashlib import sha256

from overtick.maps.level import Level
from overtick.protocol.messages import BUNDLES, MapFile, encode

PIECE_BYTES = 16_384  # Small enough to compress inside a tick.


class MapPieces:
    def __init__(self, source: bytes, digest: str, tick: int) -> None:
        self.digest = digest
        self._source = source
        self._tick = tick
        self._messages: dict[int, bytes] = {}
        self.count = -(-len(source) // PIECE_BYTES)

    def message(self, index: int) -> bytes:
        if index not in self._messages:
            piece = zlib.compress(self._source[index * PIECE_BYTES : (index + 1) * PIECE_BYTES])
            self._messages[index] = encode(MapFile(self._tick, len(self._source), piece))
        return self._messages[index]


class MapOffer:
    """A level's source, and for a client that knows no bundles, the bare text of its map."""

    def __init__(self, level: Level, tick: int) -> None:
        self._whole = self._bare = MapPieces(level.source, level.digest, tick)
        if level.text_suffices and level.source is not level.bundle.map:
            self._bare = MapPieces(level.bundle.map, sha256(level.bundle.map).hexdigest(), tick)

    def for_client(self, extensions: list[str]) -> MapPieces:
        return self._whole if BUNDLES in extensions else self._bare
