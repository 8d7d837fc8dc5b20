"""Debug metrics: the last few seconds of samples of the loop and of the connection."""

from collections import deque
from typing import Final, NamedTuple

from overtick.sim.units import DT
from overtick_client.play.frame_report import FrameReport
from overtick_client.play.session import Session

CALLS_KEPT: Final = 240
SAMPLES_KEPT: Final = 150
SAMPLE_S: Final = 0.1


class FrameSample(NamedTuple):
    """The timings of one call of `Game.iterate`."""

    start_s: float
    frame_ms: float
    ticks: int
    alpha: float
    input_delay_ms: float
    rendered: bool


class LinkSample(NamedTuple):
    round_trip_ms: float
    loss_percent: float
    lead_ms: float
    view_delay_ms: float
    error_units: float  # the largest prediction error since the sample before
    down_kb_per_s: float
    up_kb_per_s: float


class MetricsHistory:
    def __init__(self) -> None:
        self.calls: deque[FrameSample] = deque(maxlen=CALLS_KEPT)
        self.link: deque[LinkSample] = deque(maxlen=SAMPLES_KEPT)
        self._sampled_s = self._error = 0.0
        self._bytes = (0, 0)

    def record(self, report: FrameReport, session: Session | None) -> None:
        now_s, delay_ms = report.start_s, report.input_delay_s * 1000
        if session and session.match and not self._sampled_s:
            self.calls.clear()  # The frames that loaded the map would dwarf all others.
        frame_ms = report.frame_s * 1000
        self.calls.append(FrameSample(now_s, frame_ms, report.ticks, report.alpha, delay_ms, report.rendered))
        if not (session and (match := session.match) and (connection := session.connection)):
            self._sampled_s = 0.0
            return
        self._error, elapsed_s = max(self._error, match.error), now_s - self._sampled_s
        if elapsed_s < SAMPLE_S:
            return
        counts = (connection.received_bytes, connection.sent_bytes)
        if self._sampled_s:
            pairs = zip(counts, self._bytes, strict=True)
            down, up = ((count - before) / elapsed_s / 1000 for count, before in pairs)
            lead_ms, delay_ms = match.lead.ticks * DT * 1000, match.view_clock.delay_ticks * DT * 1000
            ping_ms, loss_percent = connection.rtt_s * 1000, connection.loss * 100
            self.link.append(LinkSample(ping_ms, loss_percent, lead_ms, delay_ms, self._error, down, up))
        self._sampled_s, self._bytes, self._error = now_s, counts, 0.0

    def rates(self) -> tuple[float, float]:
        """The frames drawn per second and the ticks per frame, over the last half second."""
        recent = [call for call in self.calls if call.start_s > self.calls[-1].start_s - 0.5]
        frames, span_ms = sum(call.rendered for call in recent), sum(call.frame_ms for call in recent)
        ticks = sum(call.ticks for call in recent)
        return 1000 * frames / span_ms if span_ms else 0.0, ticks / max(frames, 1)
