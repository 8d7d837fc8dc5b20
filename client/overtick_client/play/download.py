"""Downloads: puts the pieces of a map or of a replay together."""

import zlib
from hashlib import sha256

from overtick.net.wire import MalformedError
from overtick.protocol.messages import MapFile, ReplayReady


class MapDownload:
    def __init__(self, digest: str) -> None:
        self.progress = 0.0
        self._digest = digest
        self._source = bytearray()

    def add(self, message: MapFile) -> bytes | None:
        """Returns the file once it is whole. Raises MalformedError if it is not the one that was promised."""
        lacking = message.total_bytes - len(self._source)
        try:
            # Asking for one extra byte detects a piece that inflates past the end, without inflating it all.
            self._source += zlib.decompressobj().decompress(message.piece, max(1, lacking + 1))
        except zlib.error as error:
            raise MalformedError("a map that does not decompress") from error
        self.progress = min(1.0, len(self._source) / message.total_bytes)
        if len(self._source) < message.total_bytes:
            return None
        if sha256(self._source).hexdigest() != self._digest:
            raise MalformedError("a map that does not match its hash")
        return bytes(self._source)


class ReplayDownload:
    """A recording that the server has offered. It is fetched only if it `is_wanted`."""

    def __init__(self, offer: ReplayReady) -> None:
        self.name, self.is_wanted = offer.name, False
        self.content = bytearray()
        self._total_bytes = offer.total_bytes

    @property
    def progress(self) -> float:
        return len(self.content) / self._total_bytes

    def add(self, piece: bytes) -> None:
        if not self.is_wanted or len(self.content) + len(piece) > self._total_bytes:
            raise MalformedError("more of a replay than was asked for")
        self.content += piece
