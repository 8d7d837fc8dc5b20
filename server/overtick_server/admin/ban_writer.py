"""Ban writer: saves bans in a background job, because a file lock or an fsync can outlast many ticks."""

from collections.abc import Callable

from overtick_server.admin.bans import Ban, Bans
from overtick_server.containment import contained
from overtick_server.jobs import ERROR_PREFIX, BackgroundJobs, Reply, log_answer, respond

RETRY_S = 30.0


class BanWriter:
    """Changes that are made while another job runs are saved in one write. A failed write is tried again."""

    def __init__(self, bans: Bans, jobs: BackgroundJobs, on_saved: Callable[[], None]) -> None:
        self._bans = bans
        self._jobs = jobs
        self._on_saved = on_saved
        self._waiting: list[tuple[str, Reply]] = []
        self._retry_s = 0.0

    def save(self, answer: str, reply: Reply) -> None:
        """Replies with `answer` once the changes are on disk, or with that and why they are not."""
        self._waiting.append((answer, reply))

    def update(self, now_s: float) -> None:
        is_due = self._waiting or (self._bans.unsaved and now_s >= self._retry_s)
        if not is_due or self._jobs.busy:
            return
        changes, waiting = dict(self._bans.unsaved), self._waiting
        self._waiting, self._retry_s = [], now_s + RETRY_S

        def adopt(stored: list[Ban]) -> str:
            self._bans.adopt(stored, changes)
            self._on_saved()
            return ""

        self._jobs.add(lambda: self._bans.write(changes), adopt, lambda error: _answer(waiting, error))

    def close(self) -> None:
        """Makes a last attempt to save, and blocks until it is done."""
        if self._bans.unsaved:
            respond(log_answer, self._write_now)

    def _write_now(self) -> None:
        self._bans.write(self._bans.unsaved)


def _answer(waiting: list[tuple[str, Reply]], error: str) -> None:
    note = f"This holds for now, but was not saved. {error.removeprefix(ERROR_PREFIX)}"
    for answer, reply in waiting:
        with contained("a reply"):
            reply(f"{ERROR_PREFIX}{answer}\n{note}" if error else answer)
