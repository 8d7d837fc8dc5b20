"""Clock sync: estimates the server's tick, the prediction lead ahead of it and the view delay behind it."""

from typing import Final

from overtick.protocol.timing import EARLY_TICKS_MAX, LEAD_TICKS_MAX
from overtick.sim.units import TICK_RATE

PACE_CHANGE: Final = 0.02
# A larger error makes the clock jump, since running 2% fast or slow would take over five seconds.
JUMP_TICKS: Final = 12.0
_FIRST_MARGIN_TICKS: Final = 6.0
# The most by which the lead may exceed the round trip. It leaves slack, because the lead may stray JUMP_TICKS
# from its target and the round trip is only an estimate.
_MARGIN_TICKS_MAX: Final = EARLY_TICKS_MAX - JUMP_TICKS - 4.0
# A peak this far above the usual is an outage. Covering those would delay every shot between them.
_OUTAGE_TICKS: Final = 12.0
_SUSTAINED_PEAKS: Final = 3
_VIEW_SLEW: Final = 0.1
_VIEW_DELAY_TICKS_MAX: Final = 32.0


class PeakFilter:
    """Tracks a recent maximum: `value` is the highest of the peaks of the last few intervals.

    It may ignore the top few peaks as outliers, so that a single hitch does not move it. It then ignores
    outages too, however often they come, until several intervals in a row are as bad.
    """

    def __init__(self, interval_s: float, kept: int, outliers: int) -> None:
        self.value = 0.0
        self._interval_s: Final = interval_s
        self._kept: Final = kept
        self._outliers: Final = outliers
        self._peaks: list[float] = []
        self._until_s = 0.0

    def count(self) -> int:
        return len(self._peaks)

    def clear(self) -> None:
        self._peaks = []

    def add(self, sample: float, now_s: float) -> None:
        if not self._peaks or now_s >= self._until_s:
            self._peaks = [*self._peaks[1 - self._kept :], sample]
            self._until_s = now_s + self._interval_s
        elif sample > self._peaks[-1]:
            self._peaks[-1] = sample
        else:
            return
        peaks = sorted(self._peaks)
        if self._outliers:
            usual = max(peaks[(len(peaks) - 1) // 2], min(self._peaks[-_SUSTAINED_PEAKS:]))
            peaks = [peak for peak in peaks if peak <= usual + _OUTAGE_TICKS]
        self.value = peaks[len(peaks) - 1 - min(self._outliers, len(peaks) // 2)]


class ServerClock:
    """Estimates the tick of a snapshot that would arrive now, from the lowest recent latency."""

    def __init__(self) -> None:
        self.last_snapshot_s = 0.0
        self._offsets: Final = PeakFilter(0.1, 6, 0)

    def on_snapshot(self, tick: int, now_s: float) -> None:
        if now_s - self.last_snapshot_s > 0.1:
            self._offsets.clear()  # The server may have stood still meanwhile.
        self.last_snapshot_s = now_s
        self._offsets.add(tick - now_s * TICK_RATE, now_s)

    def tick_at(self, now_s: float) -> float:
        return now_s * TICK_RATE + self._offsets.value


class PredictionLead:
    """Controls how far ahead of the ServerClock to predict, so that commands arrive just in time."""

    def __init__(self) -> None:
        self.target_ticks = _FIRST_MARGIN_TICKS
        self.ticks = 0.0
        self.pace = 1.0  # The factor by which real time is scaled before it enters the tick accumulator.
        self._ceiling_ticks = float(LEAD_TICKS_MAX)
        self._needed_leads: Final = PeakFilter(0.5, 16, 2)

    def follow_round_trip(self, round_trip_s: float, starting: bool) -> None:
        """Sets the first lead from the measured round trip, and an upper bound for every later one.

        The bound is needed because a server may ignore commands that come too early, and then no report would
        bring the lead down. The handshake's round trip is not used, since a lost request doubles it.
        """
        round_trip_ticks = round_trip_s * TICK_RATE
        self._ceiling_ticks = min(float(LEAD_TICKS_MAX), round_trip_ticks + _MARGIN_TICKS_MAX)
        wanted = round_trip_ticks + _FIRST_MARGIN_TICKS if starting else self.target_ticks
        self.target_ticks = min(self._ceiling_ticks, wanted)

    def report(self, lead_then_ticks: float, early_ticks: int, loss: float, now_s: float) -> None:
        """Adjusts the target from the server's report of how early the commands sent at that lead were.

        `early_ticks` already includes jitter, frame time and loss.
        """
        self._needed_leads.add(lead_then_ticks - early_ticks, now_s)
        # Packet loss adds a margin, since longer bursts of loss will come than were seen lately.
        needed = min(self._ceiling_ticks, max(1.0, self._needed_leads.value + 1.0 + min(2.0, loss * 40.0)))
        self.target_ticks = needed if self._needed_leads.count() > 3 else max(needed, self.target_ticks)

    def steer(self, lead_ticks: float, starting: bool) -> int:
        """Sets the pace. Returns the ticks to jump by, if the error is too large to correct by pace."""
        self.ticks = lead_ticks
        error = self.target_ticks - lead_ticks
        if starting or abs(error) > JUMP_TICKS:
            self.pace = 1.0
            self.ticks += round(error)
            return round(error)
        if error > 0.25:
            self.pace = 1.0 + PACE_CHANGE
        elif error < -1.5:
            self.pace = 1.0 - PACE_CHANGE
        elif (error + 0.5) * (self.pace - 1.0) <= 0.0:
            self.pace = 1.0  # It has reached the middle of the band.
        return 0


class ViewClock:
    """The interpolation delay: shows other players at a tick old enough that their next pose has come."""

    def __init__(self) -> None:
        self.tick = 0.0
        self.delay_ticks = 0.0
        self._staleness: Final = PeakFilter(0.25, 16, 4)

    def advance(self, server_tick: float, newest_tick: int, elapsed_s: float, now_s: float) -> None:
        self._staleness.add(server_tick - newest_tick, now_s)
        target = server_tick - min(_VIEW_DELAY_TICKS_MAX, self._staleness.value + 1.0)
        step = elapsed_s * TICK_RATE
        error = target - (self.tick + step)
        if abs(error) > JUMP_TICKS:
            self.tick = target
        else:
            self.tick += step + max(-step * _VIEW_SLEW, min(step * _VIEW_SLEW, error))
        self.delay_ticks = server_tick - self.tick
