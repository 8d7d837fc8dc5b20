"""Background work in a browser: programs in Web Workers, and downloads."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import msgpack

import overtick_assets
from overtick_client.platform.web.page import Link, Page
from overtick_client.platform.web.tasks import TaskWorker


class WorkerProgram:
    """A `Subprogram`. Its worker runs `subprogram.main`, which sends each output, then an empty one."""

    def __init__(
        self, link: Link, on_value: Callable[[Any], None], on_exit: Callable[[int, str], None]
    ) -> None:
        self._link: Link | None = link
        self._on_value, self._on_exit = on_value, on_exit

    def is_running(self) -> bool:
        return self._link is not None

    def wait(self) -> None:
        raise RuntimeError("a page cannot wait for a worker")

    def cancel(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def poll(self) -> bool:
        """Calls the callbacks, and returns True once the program has ended."""
        if (link := self._link) is None:
            return True
        outputs = link.receive().to_py()
        for output in filter(None, outputs):
            self._on_value(pickle.loads(output))
        if (failure := link.failure) or not all(outputs):
            self.cancel()
            self._on_exit(int(bool(failure)), failure)
        return False


class Background:
    """Call `update` between frames, so that no callback comes in the middle of one."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._polls: list[Callable[[], bool]] = []
        self._workers: list[TaskWorker] = []

    def update(self, is_joining: bool) -> None:
        """A worker takes seconds of a core to start, so none is started for tasks while the player waits."""
        for worker in self._workers:
            worker.poll(may_start=not is_joining)
        for poll in list(self._polls):
            if poll():
                self._polls.remove(poll)

    def start_worker(self) -> TaskWorker:
        self._workers.append(TaskWorker(self._page))
        return self._workers[-1]

    def start_subprogram(
        self, module: str, source: bytes, on_value: Callable[[Any], None], on_exit: Callable[[int, str], None]
    ) -> WorkerProgram:
        argument = msgpack.encode((module, source))
        link = self._page.spawn(f"{__package__}.subprogram", argument, "common", "client")
        program = WorkerProgram(link, on_value, on_exit)
        self._polls.append(program.poll)
        return program

    def fetch(self, path: Path, use: Callable[[], None]) -> None:
        name = path.relative_to(overtick_assets.ROOT.parent).as_posix()

        def poll() -> bool:
            if is_done := self._page.fetch(name):
                use()
            return is_done

        if not poll():
            self._polls.append(poll)
