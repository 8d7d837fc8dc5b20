"""Map download: a map file, cut into pieces that are compressed when first asked for."""

import zlib

from overtick.protocol.messages import MapFile, encode

PIECE_BYTES = 16_384  # Small enough to compress inside a tick.


class MapPieces:
    def __init__(self, source: bytes, tick: int) -> None:
        self._source = source
        self._tick = tick
        self._messages: dict[int, bytes] = {}
        self.count = -(-len(source) // PIECE_BYTES)

    def message(self, index: int) -> bytes:
        if index not in self._messages:
            piece = zlib.compress(self._source[index * PIECE_BYTES : (index + 1) * PIECE_BYTES])
            self._messages[index] = encode(MapFile(self._tick, len(self._source), piece))
        return self._messages[index]
