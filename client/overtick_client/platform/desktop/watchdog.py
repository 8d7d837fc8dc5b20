"""A watchdog thread, which calls back while the loop is held up. It is cheap enough to arm in every frame."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from threading import Lock, Thread


class _Watchdog:
    """Its thread ends after an interval with no use. The lock keeps a callback from outlasting its block."""

    def __init__(self, interval_s: float) -> None:
        self._interval_s = interval_s
        self._lock = Lock()
        self._armed: list[tuple[float, Callable[[float], None]]] = []
        self._is_running = self._was_used = False

    @contextmanager
    def watch(self, callback: Callable[[float], None]) -> Iterator[None]:
        entry = (time.perf_counter(), callback)
        with self._lock:
            self._armed.append(entry)
            self._was_used = True
            if not self._is_running:
                self._is_running = True
                Thread(target=self._run, name="watchdog", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._armed.remove(entry)

    def _run(self) -> None:
        goes_on = True
        while goes_on:
            time.sleep(self._interval_s)
            with self._lock:
                self._is_running = False  # If a callback raises, the next block starts a new thread.
                for began_s, callback in self._armed:
                    if (waited_s := time.perf_counter() - began_s) >= self._interval_s:
                        callback(waited_s)
                goes_on = self._is_running = self._was_used or bool(self._armed)
                self._was_used = False


_watchdog_for = cache(_Watchdog)


def call_periodically(interval_s: float, callback: Callable[[float], None]) -> AbstractContextManager[None]:
    return _watchdog_for(interval_s).watch(callback)
