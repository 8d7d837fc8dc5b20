"""The clock, and timers that fire while Python holds up the page."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from overtick_client.platform.web.page import Page

_SLACK_S = 0.002  # The browser's frames jitter, and one that is a little early must not be skipped.
_SIGALRM = 14


class FrameClock:
    """A page must not wait. So a sleep returns at once, and the frames before its deadline are skipped."""

    def __init__(self) -> None:
        self._wake_s = 0.0

    @property
    def is_asleep(self) -> bool:
        return self.now_s() < self._wake_s - _SLACK_S

    def now_s(self) -> float:
        return time.monotonic()

    def sleep_until(self, deadline_s: float) -> None:
        self._wake_s = max(self._wake_s, deadline_s)


class Alarm:
    """There are no threads, so the callback runs as a signal's handler, between two steps of the block."""

    def __init__(self, page: Page) -> None:
        self._set = page.alarm
        self._callback: Callable[[], None] = lambda: None
        signal.signal(_SIGALRM, lambda *_: self._callback())

    @contextmanager
    def call_periodically(self, interval_s: float, callback: Callable[[float], None]) -> Iterator[None]:
        began_s = time.monotonic()
        self._callback = lambda: callback(time.monotonic() - began_s)
        self._set(interval_s * 1000)
        try:
            yield
        finally:
            self._set(0)
