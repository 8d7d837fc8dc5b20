"""The director: knows what is about to happen, and so whom to follow."""

from bisect import bisect_right

from overtick.replay.format import Mark, MarkKind
from overtick.sim.units import TICK_RATE

_LINGER_TICKS = TICK_RATE  # After a kill or a capture.
_LEAD_TICKS = {MarkKind.KILL: 3 * TICK_RATE // 2, MarkKind.CAPTURE: 8 * TICK_RATE}  # The least before one.


class Director:
    """It cuts to whoever makes the next mark. Of two that are too close, a capture wins, or the first."""

    def __init__(self, marks: list[tuple[int, Mark]]) -> None:
        self._chosen: list[tuple[int, Mark]] = []
        for tick, mark in marks:
            while mark.kind is MarkKind.CAPTURE and self._clashes(tick, mark):
                if self._chosen[-1][1].kind is MarkKind.CAPTURE:
                    break
                self._chosen.pop()
            if not self._clashes(tick, mark):
                self._chosen.append((tick, mark))

    def subject(self, tick: int) -> int:
        """It is 0 if nothing happens in the whole recording."""
        place = bisect_right(self._chosen, tick - _LINGER_TICKS, key=lambda each: each[0])
        return self._chosen[min(place, len(self._chosen) - 1)][1].actor if self._chosen else 0

    def _clashes(self, tick: int, mark: Mark) -> bool:
        if not self._chosen:
            return False
        last_tick, last = self._chosen[-1]
        return last.actor != mark.actor and tick - last_tick < _LINGER_TICKS + _LEAD_TICKS[mark.kind]
