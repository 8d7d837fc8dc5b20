"""Load shedding: while ticks run late, snapshots go out less often, to the far players first."""

import logging
from collections import deque

from overtick.sim.units import DT, TICK_RATE
from overtick_server.core.host import Host

log = logging.getLogger(__name__)

LEVELS = ((1, 1), (1, 2), (2, 2), (2, 4), (4, 4))  # Ticks between snapshots, for near and for far players.
WINDOW_S = 0.25
LATE_TICKS_MIN = 3  # So many make a window bad.
BAD_WINDOWS = 3  # Of the last four. One freeze spoils two at most.
CALM_S_MIN, CALM_S_MAX = 4.0, 64.0


class LoadShedder:
    """It goes by lateness and not by CPU time, which says nothing of a quota or of other programs."""

    def __init__(self, host: Host) -> None:
        self.level = 0
        self._host = host
        self._windows: deque[bool] = deque(maxlen=BAD_WINDOWS + 1)
        self._late_ticks = 0
        self._window_end_s = 0.0
        self._calm_since_s = 0.0
        self._calm_s = CALM_S_MIN  # How long it waits before it tries a level less. A relapse doubles this.
        self._eased_s = -CALM_S_MAX

    def update(self, snapshot_rate: int, late_s: float, now_s: float) -> None:
        """Call it in every tick, with the rate that the host chose and how late the tick began."""
        self._late_ticks += late_s > DT
        if now_s < self._window_end_s:
            return
        is_bad = self._late_ticks >= LATE_TICKS_MIN and not self._host.local
        self._windows.append(is_bad)
        self._late_ticks, self._window_end_s = 0, now_s + WINDOW_S
        if sum(self._windows) >= BAD_WINDOWS:
            self._shed(snapshot_rate, now_s)
        elif self.level and now_s - self._calm_since_s >= self._calm_s:
            self.level, self._calm_since_s, self._eased_s = self.level - 1, now_s, now_s
            log.info("there is room again: %s", self._describe(snapshot_rate))
        near, far = self._ticks(snapshot_rate)
        self._host.pacer.set_ticks(near, far, self.level > 0, self._host.players())

    def _shed(self, snapshot_rate: int, now_s: float) -> None:
        self._windows.clear()
        self._calm_since_s = now_s
        if now_s - self._eased_s < self._calm_s:
            self._calm_s, self._eased_s = min(CALM_S_MAX, self._calm_s * 2), -CALM_S_MAX
        elif not self.level:
            self._calm_s = CALM_S_MIN
        if self.level < len(LEVELS) - 1:
            self.level += 1
            log.warning("overloaded: %s", self._describe(snapshot_rate))

    def _ticks(self, snapshot_rate: int) -> tuple[int, int]:
        near, far = LEVELS[self.level]
        return max(near, TICK_RATE // snapshot_rate), max(far, TICK_RATE // snapshot_rate)

    def _describe(self, snapshot_rate: int) -> str:
        near, far = (TICK_RATE // ticks for ticks in self._ticks(snapshot_rate))
        return f"{near} snapshots a second" + (
            f", and {far} to the far half of the players" if far < near else ""
        )
