"""One connected client."""

from typing import Final

from overtick.net.connection import Connection
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.snapshot_builder import SnapshotBuilder


class ClientSlot:
    """A console has no actor. A player has one from the start, and a feed once the map is loaded."""

    def __init__(self, connection: Connection, name: str, joined_s: float) -> None:
        self.connection: Final = connection
        self.key: Final = connection.peer_key
        self.name = name
        self.joined_s: Final = joined_s
        self.actor = 0
        self.queue = CommandQueue(0)
        self.snapshots: SnapshotBuilder | None = None
        self.map_piece: int | None = None  # The next to send, once the client has asked for the map.
