"""Background light baking: reads a level's lightmap from the cache, or bakes it while the game goes on."""

import logging

from overtick.maps.level import Level
from overtick_client.platform.interface import Fetch, StartSubprogram, Subprogram
from overtick_client.render.bake.result import Baked
from overtick_client.render.cache import Entry

log = logging.getLogger(__name__)


class BakeJob:
    """`newest` is None at first, then a draft, then the finished bake. A bake that fails is logged."""

    def __init__(self, level: Level, start_subprogram: StartSubprogram, fetch: Fetch) -> None:
        self.newest: Baked | None = None
        self._name, self._entry = level.name, Entry("light", level.digest)
        self._baker: Subprogram | None = None
        self._cancelled = False
        fetch(self._entry.premade, lambda: self._read_or_bake(level, start_subprogram))

    def is_running(self) -> bool:
        return self._baker is not None and self._baker.is_running()

    def wait(self) -> None:
        if self._baker:
            self._baker.wait()

    def cancel(self) -> None:
        self._cancelled = True
        if self._baker:
            self._baker.cancel()

    def _read_or_bake(self, level: Level, start_subprogram: StartSubprogram) -> None:
        if cached := self._entry.read():
            self.newest = Baked(**cached)
        elif not self._cancelled:
            module = "overtick_client.render.bake"
            self._baker = start_subprogram(module, level.source, self._take, self._finish)

    def _take(self, baked: Baked) -> None:
        self.newest = baked

    def _finish(self, exit_status: int, errors: str) -> None:
        if exit_status == 0 and self.newest:
            self._entry.write(vars(self.newest))
        elif exit_status > 0 and errors:
            log.warning("cannot bake the light of %s: %s", self._name, errors)
