"""Debug metrics: the last few seconds of samples of the loop and of the connection."""

import math
from collections import deque
from typing import Final, Generic, NamedTuple, TypeVar

from overtick.sim.units import DT
from overtick_client.play.frame_report import FrameReport
from overtick_client.play.session import Session

FRAMES_KEPT: Final = 480
MARKS_KEPT: Final = 16
DRAG_S: Final = 0.5
SAMPLES_KEPT: Final = 150
SAMPLE_S: Final = 0.1


class FrameSample(NamedTuple):
    """The timings of one drawn frame, with those of the calls before it that drew nothing."""

    start_s: float
    frame_ms: float
    ticks: int
    alpha: float
    input_delay_ms: float


class LinkSample(NamedTuple):
    round_trip_ms: float
    loss_percent: float
    lead_ms: float
    view_delay_ms: float
    error_units: float  # the largest prediction error since the sample before
    down_kb_per_s: float
    up_kb_per_s: float


Sample = TypeVar("Sample", FrameSample, LinkSample)


class Series(Generic[Sample]):
    """The newest samples, the changes of a setting among them, and the samples around the last change."""

    def __init__(self, length: int) -> None:
        self.samples: deque[Sample] = deque(maxlen=length)
        self.length = length
        self.change = ""
        self.before: list[Sample] = []
        self.after: list[Sample] = []
        self._marks: deque[int] = deque(maxlen=MARKS_KEPT)  # The count of samples at each change.
        self._count = 0

    @property
    def mark_ages(self) -> list[int]:
        """How many samples have come since each change that is still on the graph."""
        return [self._count - mark for mark in self._marks if self._count - mark < self.length]

    def add(self, sample: Sample) -> None:
        self.samples.append(sample)
        self._count += 1
        if self.change and len(self.after) < self.length:
            self.after.append(sample)

    def mark(self, change: str, continues: bool) -> None:
        """A change that `continues` the last, as a dragged slider does, keeps the same `before`."""
        if continues:
            self._marks.pop()
        else:
            since_last = self._count - self._marks[-1] if self._marks else self.length
            self.before = list(self.samples)[-max(since_last, 1) :]
        self._marks.append(self._count)
        self.change, self.after = change, []


class MetricsHistory:
    def __init__(self) -> None:
        self.frames: Series[FrameSample] = Series(FRAMES_KEPT)
        self.link: Series[LinkSample] = Series(SAMPLES_KEPT)
        self._sampled_s = self._error = self._undrawn_s = 0.0
        self._undrawn_ticks = 0
        self._bytes = (0, 0)
        self._last_change = ("", -math.inf)

    def mark(self, setting: str, value: str, now_s: float, is_slider: bool) -> None:
        continues = is_slider and self._last_change[0] == setting and now_s < self._last_change[1] + DRAG_S
        self._last_change = setting, now_s
        self.frames.mark(f"{setting} {value}", continues)
        self.link.mark(f"{setting} {value}", continues)

    def record(self, report: FrameReport, session: Session | None) -> None:
        now_s, delay_ms = report.start_s, report.input_delay_s * 1000
        if session and session.match and not self._sampled_s:
            self.frames.samples.clear()  # The frames that loaded the map would dwarf all others.
        self._undrawn_s += report.frame_s
        self._undrawn_ticks += report.ticks
        if report.rendered:
            self.frames.add(
                FrameSample(now_s, self._undrawn_s * 1000, self._undrawn_ticks, report.alpha, delay_ms)
            )
            self._undrawn_s, self._undrawn_ticks = 0.0, 0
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
            self.link.add(LinkSample(ping_ms, loss_percent, lead_ms, delay_ms, self._error, down, up))
        self._sampled_s, self._bytes, self._error = now_s, counts, 0.0

    def rates(self) -> tuple[float, float]:
        """The frames drawn per second and the ticks per frame, over the last half second."""
        frames = self.frames.samples
        recent = [frame for frame in frames if frame.start_s > frames[-1].start_s - 0.5]
        span_ms, ticks = sum(frame.frame_ms for frame in recent), sum(frame.ticks for frame in recent)
        return 1000 * len(recent) / span_ms if span_ms else 0.0, ticks / max(len(recent), 1)
