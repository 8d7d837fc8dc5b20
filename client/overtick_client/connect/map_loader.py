"""Map loading. It holds up the loop, for many seconds if the map is large and the machine is slow."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from overtick.files.map_store import DiskMapStore
from overtick.maps.level import Level


class MapLoader:
    """The map store of a session. It prepares each map for drawing, so nobody spawns before they can see.

    A map loads inside a `keeping_alive` block, or the server would time the player out.
    """

    def __init__(self, keeping_alive: Callable[[], AbstractContextManager[None]]) -> None:
        self.map_store = DiskMapStore()
        self.make_drawable: Callable[[Level], None] = lambda _: None
        self._keeping_alive = keeping_alive

    def find(self, name: str, digest: str) -> Level | None:
        with self._keeping_alive():
            if level := self.map_store.find(name, digest):
                self.make_drawable(level)
        return level

    def read(self, path: Path) -> None:
        with self._keeping_alive():
            self.make_drawable(self.map_store.read(path))

    def keep(self, name: str, source: bytes) -> Level:
        with self._keeping_alive():
            level = self.map_store.keep(name, source)
            self.make_drawable(level)
        return level
