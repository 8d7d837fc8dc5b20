"""The system clock: the only place where the client reads the real time or sleeps."""

import time

from overtick.timers import request_fine_timers


class SystemClock:
    def __init__(self) -> None:
        request_fine_timers()

    def now_s(self) -> float:
        # This is the monotonic clock on Linux and macOS. On Windows, `monotonic` is too coarse for a tick.
        return time.perf_counter()

    def sleep_until(self, deadline_s: float) -> None:
        time.sleep(max(0.0, deadline_s - self.now_s()))
