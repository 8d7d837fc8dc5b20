"""Background jobs: slow work, such as reading a map, which runs in a thread instead of inside a tick."""

import gc
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from overtick.errors import UserError
from overtick_server.containment import contained

log = logging.getLogger(__name__)

WAITING_MAX = 4
ERROR_PREFIX = "error: "

Result = TypeVar("Result")
# A Reply is called once, with the answer to a request. An answer that is a failure starts with ERROR_PREFIX.
Reply = Callable[[str], None]
Starter = Callable[[Callable[[], None]], None]


def log_answer(answer: str) -> None:
    for line in answer.splitlines():
        log.log(logging.WARNING if answer.startswith(ERROR_PREFIX) else logging.INFO, "%s", line)


def respond(reply: Reply, action: Callable[[], str | None]) -> None:
    """Replies with the action's answer, if it has one, or with why it failed. It never raises."""
    answer: str | None = f"{ERROR_PREFIX}The server met an error. Its log has the details."
    with contained("a request"):
        try:
            answer = action()
        except UserError as error:
            answer = f"{ERROR_PREFIX}{error}"
    if answer is not None:
        with contained("a reply"):
            reply(answer)


def in_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        work()
        gc.freeze()  # A map is so many new objects that collecting them would hold up the ticks.

    _in_plain_thread(run)


def _in_plain_thread(work: Callable[[], None]) -> None:
    # The thread is a daemon, so that the server can stop in the middle of a job.
    threading.Thread(target=work, daemon=True).start()


@dataclass
class _Job:
    work: Callable[[], Any]
    finish: Callable[[Any], str]
    reply: Reply
    outcome: Future[Any] = field(default_factory=Future)

    def run(self) -> None:
        try:
            self.outcome.set_result(self.work())
        except Exception as error:
            self.outcome.set_exception(error)


class BackgroundJobs:
    """Runs jobs one at a time, in the order in which they were added."""

    def __init__(self, start: Starter = in_thread, waiting_max: int = WAITING_MAX) -> None:
        self._start, self._waiting_max = start, waiting_max
        self._jobs: deque[_Job] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def beside(self, keeps_results: bool = True, waiting_max: int = WAITING_MAX) -> "BackgroundJobs":
        """Another queue, for work that nothing should wait behind.

        Unless it `keeps_results`, its jobs hide nothing from the garbage collector, so they may be frequent.
        """
        is_plain = self._start is in_thread and not keeps_results
        return BackgroundJobs(_in_plain_thread if is_plain else self._start, waiting_max)

    def add(self, work: Callable[[], Result], finish: Callable[[Result], str], reply: Reply) -> None:
        """`work` must not touch the match. `finish` may: it runs in `update`, and returns the answer."""
        if len(self._jobs) >= self._waiting_max:
            reply(f"{ERROR_PREFIX}The server is still busy with earlier requests.")
            return
        self._jobs.append(_Job(work, finish, reply))
        if len(self._jobs) == 1:
            self._start_next()

    def update(self) -> None:
        if not self._jobs or not self._jobs[0].outcome.done():
            return
        job = self._jobs.popleft()
        if self._jobs:
            self._start_next()
        respond(job.reply, lambda: job.finish(job.outcome.result()))

    def _start_next(self) -> None:
        job = self._jobs[0]
        try:
            self._start(job.run)
        except RuntimeError as error:  # The system has no thread to spare.
            job.outcome.set_exception(error)
