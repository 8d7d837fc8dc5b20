"""The lab's experiment: one scripted circle, measured under each combination of the loop's flags."""

import csv
import io
from itertools import pairwise, product
from math import sqrt
from typing import Final, NamedTuple

from overtick.geom.vec import Vec3
from overtick_client.play.frame_report import FrameReport
from overtick_client.profile.settings import LoopFlags

COMBINATIONS: Final = [LoopFlags(*flags) for flags in product((True, False), (True, False), (False, True))]
TURN_DEGREES_PER_S: Final = 240.0
STICK: Final = 0.5  # A spectator then flies as fast as a player runs.
SETTLE_S: Final = 0.75
MEASURE_S: Final = 3.0  # Two whole circles.
COLUMNS: Final = (
    *("renderSeparateFromPhysics", "inputSyncedWithPhysics", "limitFPSToMonitor"),
    *("frame_ms", "frame_p99_ms", "input_delay_ms", "input_delay_p99_ms", "key_samples_per_s"),
    *("camera_unevenness_ms", "motion_unevenness_ms"),
)


class Spread(NamedTuple):
    mean: float
    p99: float


def spread_of(values: list[float]) -> Spread:
    return (
        Spread(sum(values) / len(values), sorted(values)[int(0.99 * len(values))])
        if values
        else Spread(0.0, 0.0)
    )


class Trial(NamedTuple):
    """What one combination gave. Times are in milliseconds."""

    flags: LoopFlags
    frame: Spread
    input_delay: Spread
    key_samples_per_s: float
    camera_unevenness: float
    motion_unevenness: float

    def cells(self) -> list[str]:
        flags = self.flags
        switches = (
            flags.render_separate_from_physics,
            flags.input_synced_with_physics,
            flags.limit_fps_to_monitor,
        )
        return [
            *("on" if switch else "off" for switch in switches),
            *(f"{time_ms:.1f}" for time_ms in (*self.frame, *self.input_delay)),
            f"{self.key_samples_per_s:.0f}",
            *(f"{time_ms:.2f}" for time_ms in (self.camera_unevenness, self.motion_unevenness)),
        ]


class _Frame(NamedTuple):
    shown_s: float
    input_delay_s: float
    yaw: float
    eye: Vec3


class Experiment:
    """The caller makes the player fly, runs the loop by `flags`, and calls `record` after each call."""

    def __init__(self) -> None:
        self.trials: list[Trial] = []
        self._frames: list[_Frame] = []
        self._key_samples = 0
        self._age_s = -SETTLE_S  # The first combination also waits for the flight to get up to speed.

    @property
    def is_done(self) -> bool:
        return len(self.trials) == len(COMBINATIONS)

    @property
    def flags(self) -> LoopFlags:
        return COMBINATIONS[len(self.trials)]

    def record(self, report: FrameReport, yaw: float, eye: Vec3) -> None:
        self._age_s += report.frame_s
        if self._age_s > SETTLE_S:
            self._key_samples += report.keys_sampled
            if report.rendered:
                self._frames.append(_Frame(report.shown_s, report.input_delay_s, yaw, eye))
        if self._age_s > SETTLE_S + MEASURE_S and len(self._frames) > 2:
            self.trials.append(self._measure())
            self._frames, self._key_samples, self._age_s = [], 0, 0.0

    def as_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([COLUMNS, *(trial.cells() for trial in self.trials)])
        return text.getvalue()

    def _measure(self) -> Trial:
        pairs = list(pairwise(self._frames))
        gaps_s = [after.shown_s - before.shown_s for before, after in pairs]
        turns = [(after.yaw - before.yaw) % 360.0 for before, after in pairs]
        moves = [after.eye.distance(before.eye) for before, after in pairs]
        return Trial(
            self.flags,
            spread_of([1000 * gap_s for gap_s in gaps_s]),
            spread_of([1000 * frame.input_delay_s for frame in self._frames]),
            self._key_samples / (self._age_s - SETTLE_S),
            unevenness_ms(turns, gaps_s),
            unevenness_ms(moves, gaps_s),
        )


def unevenness_ms(steps: list[float], gaps_s: list[float]) -> float:
    """By how many milliseconds' worth of a steady motion each frame's step is off, as a root mean square."""
    rate = sum(steps) / sum(gaps_s) or 1.0
    squares = [(step / rate - gap_s) ** 2 for step, gap_s in zip(steps, gaps_s, strict=True)]
    return 1000 * sqrt(sum(squares) / len(squares))
