"""Tick timing: measures how long each stage of a tick takes."""

import time
from bisect import bisect_left
from collections import deque
from typing import Final

from overtick.sim.units import DT, ticks

STAGES = ("receive_socket", "receive", "simulate", "snapshots", "send_socket")
RECENT_TICKS: Final = ticks(20)
TICK_BUCKETS_S: Final = [0.00025, 0.0005, 0.001, 0.002, 0.003, 0.004, 0.006, DT, 0.016, 0.064]


class Stopwatch:
    def __init__(self) -> None:
        self.stage_totals_s = dict.fromkeys(STAGES, 0.0)
        self.recent_took_s: deque[float] = deque(maxlen=RECENT_TICKS)
        self.recent_late_s: deque[float] = deque(maxlen=RECENT_TICKS)
        self.bucket_counts = [0] * (len(TICK_BUCKETS_S) + 1)
        self.took_total_s = 0.0
        self.late_ticks = 0
        self._mark_s = 0.0

    def record_tick(self, late_s: float, took_s: float) -> None:
        self.bucket_counts[bisect_left(TICK_BUCKETS_S, took_s)] += 1
        self.took_total_s += took_s
        self.late_ticks += late_s > DT
        self.recent_took_s.append(took_s)
        self.recent_late_s.append(late_s)

    def start(self) -> float:
        self._mark_s = time.perf_counter()
        return self._mark_s

    def lap(self, stage: str) -> None:
        """Adds the time since the last `start` or `lap` to this stage's total."""
        before_s = self._mark_s
        self.stage_totals_s[stage] += self.start() - before_s
