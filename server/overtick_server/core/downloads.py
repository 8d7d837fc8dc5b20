"""Downloads: maps and replays, cut into pieces for the clients that ask for them."""

import zlib
from hashlib import sha256

from overtick.maps.level import Level
from overtick.net.connection import Connection
from overtick.protocol.messages import BUNDLES, MapFile, ReplayFile, encode

PIECE_BYTES = 16_384  # Small enough to compress inside a tick.
_BACKLOG_BYTES = 65_536


class MapPieces:
    """A piece is compressed when it is first asked for."""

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


class Downloads:
    """What one client is being sent. A map comes before a replay."""

    def __init__(self) -> None:
        self.is_active = False
        self._map: MapPieces | None = None
        self._map_piece: int | None = None  # The next to send, if the client has asked for the map.
        self._offered_replay = self._replay = b""
        self._replay_sent = 0

    def offer_map(self, pieces: MapPieces) -> None:
        self._map, self._map_piece = pieces, None

    def offer_replay(self, content: bytes) -> bool:
        """Returns False while another is being sent."""
        if not self._replay:
            self._offered_replay = content
        return not self._replay

    def start_map(self) -> None:
        """Each offer is sent at most once, as is a replay's."""
        self._map_piece, self.is_active = self._map_piece or 0, True

    def start_replay(self) -> None:
        if not self._replay:
            self._replay, self._replay_sent, self._offered_replay = self._offered_replay, 0, b""
            self.is_active = True

    def send_piece(self, connection: Connection) -> None:
        piece, sent = self._map_piece, self._replay_sent
        if connection.backlog_bytes >= _BACKLOG_BYTES:
            return
        if self._map is not None and piece is not None and piece < self._map.count:
            connection.send(self._map.message(piece))
            self._map_piece = piece + 1
        elif sent < len(self._replay):
            connection.send(encode(ReplayFile(self._replay[sent : sent + PIECE_BYTES])))
            self._replay_sent += PIECE_BYTES
            self._replay = self._replay if self._replay_sent < len(self._replay) else b""
        else:
            self.is_active = False
