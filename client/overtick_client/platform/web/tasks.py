"""Short tasks in a Web Worker. Both ends are here: `TaskWorker` in the page, and `main` in the worker."""

import pickle
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from overtick_client.platform.web.page import Link, Page

_IDLE_POLLS_MAX = 600  # A worker holds a whole Python, so an idle one is ended.


class TaskWorker:
    """A page cannot wait. So if a result is wanted before it has come, its task is run here as well."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._link: Link | None = None
        self._tasks: list[Callable[[], Any]] = []
        self._results: dict[int, Any] = {}
        self._sent = self._idle_polls = 0

    def submit(self, task: Callable[[Any], Any], argument: object) -> Callable[[], Any]:
        self._tasks.append(partial(task, argument))
        return partial(self._result, len(self._tasks) - 1)

    def poll(self, may_start: bool) -> None:
        """Call it between frames."""
        if may_start and self._link is None and self._sent < len(self._tasks):
            self._link = self._page.spawn(__name__, b"", "common", "client")
        if self._link and self._link.open:
            for index in range(self._sent, len(self._tasks)):
                self._link.send(pickle.dumps((index, self._tasks[index])))
            self._sent = len(self._tasks)
            for message in self._link.receive().to_py():
                self._results.setdefault(*pickle.loads(message))
            self._idle_polls = self._idle_polls + 1 if len(self._results) == len(self._tasks) else 0
            if self._idle_polls > _IDLE_POLLS_MAX:
                self.close()

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link, self._sent = None, len(self._tasks)

    def _result(self, index: int) -> Any:
        if index not in self._results:
            self._results[index] = self._tasks[index]()
        return self._results[index]


def main(_argument: bytes, send: Callable[[bytes], None]) -> SimpleNamespace:
    def receive(message: bytes) -> None:
        index, task = pickle.loads(message)
        send(pickle.dumps((index, task())))

    return SimpleNamespace(receive=receive)
