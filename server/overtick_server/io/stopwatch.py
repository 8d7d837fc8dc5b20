"""Tick timing: measures how long each stage of a tick takes."""

import time
from collections import deque

from overtick.sim.units import ticks

STAGES = ("receive_socket", "receive", "simulate", "snapshots", "send_socket")
RECENT_TICKS = ticks(20)


class Stopwatch:
    def __init__(self) -> None:
        self.stage_totals_s = dict.fromkeys(STAGES, 0.0)
        self.recent_took_s: deque[float] = deque(maxlen=RECENT_TICKS)
        self.recent_late_s: deque[float] = deque(maxlen=RECENT_TICKS)
        self._mark_s = 0.0

    def start(self) -> float:
        self._mark_s = time.perf_counter()
        return self._mark_s

    def lap(self, stage: str) -> None:
        """Adds the time since the last `start` or `lap` to this stage's total."""
        before_s = self._mark_s
        self.stage_totals_s[stage] += self.start() - before_s
