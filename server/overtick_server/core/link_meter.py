"""Link measurement: how far one client's view trails the server, and so how far its shots may be rewound."""

from collections import deque
from typing import Final

from overtick.sim.units import DT, TICK_RATE

_INTERVAL_TICKS: Final = TICK_RATE // 2
_INTERVALS: Final = 24  # As long as a client takes to bring its lead down after a bad spell.
# A client adds its lead's margin, its view's delay and a frame to the round trip. On a steady link they take
# this much at most. Jitter, loss and slow frames lengthen all three.
_STEADY_SLACK_S: Final = 0.070
_ROUGH_SLACK_S: Final = 0.010
_ROUGHNESS_FACTOR: Final = 2.5


class LinkMeter:
    """Samples, in every tick, the age of the newest datagram that the client is known to have.

    The age is the round trip at best. It is longer in a slow frame, after a loss and in an outage. A client
    can make it longer still, by lying, and is then treated just as one whose link is really that bad.
    """

    def __init__(self) -> None:
        self.ping_s = 0.0  # The round trip, or the least recent age if that is longer.
        self.age_s = 0.0
        self._rtt_s = 0.0
        self._peaks: Final[deque[float]] = deque(maxlen=_INTERVALS)
        self._samples = 0
        self._peak_s = 0.0
        self._least_s = 0.0
        self._last_peak_s = 0.0
        self._usual_peak_s = 0.0
        self._worst_peak_s = 0.0

    def sample(self, age_s: float, rtt_s: float) -> None:
        self.age_s, self._rtt_s = age_s, rtt_s
        if self._samples == 0 or age_s < self._least_s:
            self._least_s = age_s
        if age_s > self._peak_s:
            self._peak_s = age_s
        self._samples += 1
        if self._samples == _INTERVAL_TICKS:
            self._peaks.append(self._peak_s)
            peaks = sorted(self._peaks)
            self._usual_peak_s, self._worst_peak_s = peaks[(len(peaks) - 1) * 2 // 3], peaks[-1]
            self.ping_s = max(rtt_s, self._least_s - 2.0 * DT)
            self._last_peak_s, self._peak_s, self._samples = self._peak_s, 0.0, 0

    def usual_delay_s(self) -> float:
        """The most by which a fair client's view trails the tick that it predicts, outages aside."""
        roughness_s = max(0.0, self._usual_s() - self._rtt_s)
        return self._rtt_s + max(_STEADY_SLACK_S, _ROUGH_SLACK_S + roughness_s * _ROUGHNESS_FACTOR)

    def delay_s(self, waited_s: float) -> float:
        """The same for a command that arrives now, and waits this long for its tick.

        An outage adds its length while it is recent. After that it excuses only a lead that is really kept.
        """
        recent_s = max(self._peak_s, self._last_peak_s) - self._usual_s()
        excused_s = min(waited_s, self._worst_peak_s - self._usual_s())
        return self.usual_delay_s() + max(0.0, max(recent_s, excused_s))

    def _usual_s(self) -> float:
        return self._usual_peak_s if self._peaks else self._peak_s
