"""The one place where the client reads the time or waits. Tests step a clock of their own instead."""

import time


class SystemClock:
    def now_s(self) -> float:
        # The monotonic clock on Linux and macOS; on Windows `monotonic` itself is too coarse for a tick.
        return time.perf_counter()

    def sleep_until(self, deadline_s: float) -> None:
        time.sleep(max(0.0, deadline_s - self.now_s()))
