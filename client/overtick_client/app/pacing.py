"""Frame pacing: how long the loop sleeps between frames, for the frame cap or in place of vsync."""

from overtick_client.connect.faults import InjectedFaults
from overtick_client.platform.interface import Clock, Window
from overtick_client.play.frame_report import FrameReport

IDLE_CALL_S = 0.001


class FramePacer:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._deadline_s = clock.now_s()

    def wait(
        self,
        report: FrameReport,
        frame_cap: int,
        wants_refresh_rate: bool,
        window: Window,
        faults: InjectedFaults,
    ) -> None:
        if not (report.rendered or window.minimised):
            # A call that draws nothing would otherwise spin until the next tick.
            self._clock.sleep_until(report.start_s + IDLE_CALL_S)
            return
        if faults.slow_frame_ms:
            self._clock.sleep_until(self._clock.now_s() + faults.slow_frame_ms / 1000)
        limits = [frame_cap] if frame_cap else []
        if window.minimised or (wants_refresh_rate and not window.vsync_is_real):
            limits.append(window.refresh_hz)
        if limits:
            # Count from the last deadline, so that late wake-ups do not add up. Time that a slow frame
            # has lost is not made up by hurrying the next ones.
            self._deadline_s = max(self._deadline_s + 1 / min(limits), self._clock.now_s())
            self._clock.sleep_until(self._deadline_s)
