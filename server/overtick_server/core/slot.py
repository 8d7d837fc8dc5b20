"""Client slot: what the host keeps for one connected client."""

from typing import Final

from overtick.net.connection import Connection
from overtick.protocol.messages import Control, encode
from overtick_server.core.command_queue import CommandQueue
from overtick_server.core.downloads import Downloads
from overtick_server.core.link_meter import LinkMeter
from overtick_server.core.snapshot_builder import SnapshotBuilder


class ClientSlot:
    """A console's `actor` is 0. A player has an actor from the start, and `snapshots` once it has the map."""

    def __init__(self, connection: Connection, name: str, extensions: list[str], joined_s: float) -> None:
        self.connection: Final = connection
        self.key: Final = connection.peer_key
        self.name = name
        self.joined_s: Final = joined_s
        self.extensions: Final = extensions  # Those of the protocol that the client named in its hello.
        self.link: Final = LinkMeter()
        self.actor = 0
        self.queue = CommandQueue(0, self.link, 0)
        self.snapshots: SnapshotBuilder | None = None
        self.snapshot_ticks = 1  # The ticks from one snapshot to the next.
        self.signal_tick = 0  # The first tick at which the player may ping or give an order again.
        self.told_rate = 0  # That of the last Overloaded message.
        self.downloads: Final = Downloads()

    def send(self, message: Control) -> None:
        self.connection.send(encode(message))
