"""Map download: decompresses the pieces of the server's map, and checks the file's hash."""

import zlib
from hashlib import sha256

from overtick.net.wire import MalformedError
from overtick.protocol.messages import MapFile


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
