"""Loading a map, which holds up the loop for as long as the map is large and the machine is slow."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from overtick.files.map_store import DiskMapStore
from overtick.maps.level import Level

HEARTBEAT_S = 1.0


class MapLoader:
    """A session's shelf of maps. They come ready to draw, so nobody spawns before they can see.

    Meanwhile a thread calls `heartbeat` with the time waited, or the server would give the player up.
    """

    def __init__(self, heartbeat: Callable[[float], None]) -> None:
        self.map_store = DiskMapStore()
        self.make_drawable: Callable[[Level], None] = lambda _: None
        self._heartbeat = heartbeat

    def find(self, name: str, digest: str) -> Level | None:
        with self._beating():
            if level := self.map_store.find(name, digest):
                self.make_drawable(level)
        return level

    def keep(self, name: str, source: bytes) -> Level:
        with self._beating():
            level = self.map_store.keep(name, source)
            self.make_drawable(level)
        return level

    @contextmanager
    def _beating(self) -> Iterator[None]:
        done = Event()

        def beat() -> None:
            waited_s = 0.0
            while not done.wait(HEARTBEAT_S):
                waited_s += HEARTBEAT_S
                self._heartbeat(waited_s)

        thread = Thread(target=beat)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
