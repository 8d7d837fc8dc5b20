"""Link measurement: how far one client's view trails the server, and so how far its shots may be rewound."""

from collections import deque
from typing import Final

from overtick.sim.units import TICK_RATE

_INTERVAL_TICKS: Final = TICK_RATE // 2
_INTERVALS: Final = 24  # As long as a client takes to bring its lead down after a bad spell.
_DELAY_S_MIN: Final = 0.100  # Enough for any near client, and so all that one gets.
# A client adds its lead's margin, its view's delay and a frame to the round trip. On a steady link they take
# this much at most. Jitter, loss and slow frames lengthen all three.
_STEADY_SLACK_S: Final = 0.075
_ROUGH_SLACK_S: Final = 0.010
_ROUGHNESS_FACTOR: Final = 2.5
_OUTAGE_S_MIN: Final = 0.020
_PINGLESS_ROUGHNESS_S: Final = 0.150  # Roughness beyond this counts as ping, or faking it would cost nothing.


class LinkMeter:
    """Samples, in every tick, the age of the newest datagram that the client is known to have.

    The age is the round trip at best. It is longer in a slow frame, after a loss and in an outage. A client
    can make it longer still, by lying, and is then treated just as one whose link is really that bad.
    """

    def __init__(self) -> None:
        self.ping_s = 0.0
        self._rtt_s = 0.0
        self._peaks: Final[deque[float]] = deque([0.0], _INTERVALS)  # So the join's peak is never usual.
        self._samples = 0
        self._peak_s = 0.0
        self._last_peak_s = 0.0
        self._usual_peak_s = 0.0
        self._worst_peak_s = 0.0

    def sample(self, age_s: float, rtt_s: float) -> None:
        self._rtt_s = rtt_s
        if age_s > self._peak_s:
            self._peak_s = age_s
        self._samples += 1
        if self._samples == _INTERVAL_TICKS:
            self._peaks.append(self._peak_s)
            peaks = sorted(self._peaks)
            self._usual_peak_s, self._worst_peak_s = peaks[(len(peaks) - 1) * 2 // 3], peaks[-1]
            self.ping_s = max(rtt_s, self._usual_peak_s - _PINGLESS_ROUGHNESS_S)
            self._last_peak_s, self._peak_s, self._samples = self._peak_s, 0.0, 0

    def delay_s(self, waited_s: float) -> float:
        """The most by which a fair client's view trails a command that arrives now and waits this long.

        An outage adds its length while it is recent. After that it excuses only a lead that is really kept.
        """
        rtt_s, usual_s = self._rtt_s, max(self._rtt_s, self._usual_peak_s)
        steady_s = min(_STEADY_SLACK_S, rtt_s * 1.5)
        slack_s = max(steady_s, _ROUGH_SLACK_S + (usual_s - rtt_s) * _ROUGHNESS_FACTOR)
        recent_s = max(self._peak_s, self._last_peak_s) - usual_s
        outage_s = max(recent_s, min(waited_s, self._worst_peak_s - usual_s))
        return max(_DELAY_S_MIN, rtt_s + slack_s + (outage_s if outage_s > _OUTAGE_S_MIN else 0.0))
