"""Slow motion and single ticks, for the lab. The client keeps the time, and tells the server when to tick."""

from typing import Final

from overtick.protocol.messages import Step
from overtick.sim.units import DT

STEP_SPEED: Final = 1 / 48  # A single tick is played this slowly, so that the eye can follow the blend.
_GRANT_TICKS_MAX: Final = 64


class TimeControl:
    """`match_s` is the match's clock. It runs at `speed`, which is 1 except in a private match."""

    def __init__(self, now_s: float) -> None:
        self.speed = 1.0
        self.rate = 1.0  # How fast it ran in this frame.
        self.match_s = now_s
        self._now_s = now_s
        self._lost_s = 0.0
        self._stepping_s = 0.0
        self._ungranted_s = 0.0
        self._holds_server = False

    def step(self) -> None:
        """Stops the match, after one more tick."""
        self.speed = 0.0
        self._stepping_s += DT

    def advance(self, now_s: float, is_paused: bool) -> None:
        elapsed_s, self._now_s = now_s - self._now_s, now_s
        if elapsed_s > 0.0 and self.speed == 1.0:
            self.rate, self._stepping_s = 1.0, 0.0
        elif elapsed_s > 0.0:
            stepped_s = min(self._stepping_s, elapsed_s * STEP_SPEED)
            played_s = 0.0 if is_paused else elapsed_s * self.speed + stepped_s
            self.rate, self._stepping_s = played_s / elapsed_s, self._stepping_s - stepped_s
            self._lost_s += elapsed_s - played_s
            self._ungranted_s += played_s
        self.match_s = now_s - self._lost_s

    def take_message(self) -> Step | None:
        """What the server must be told, if anything."""
        held, self._holds_server = self._holds_server, self.speed != 1.0
        if not self._holds_server:
            return Step(None) if held else None
        ticks = int(self._ungranted_s / DT + 1e-6)
        self._ungranted_s -= ticks * DT
        return Step(min(ticks, _GRANT_TICKS_MAX)) if ticks or not held else None
