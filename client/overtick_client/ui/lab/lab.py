"""Debug overlay (F1) and debug panel (F2), with the loop's flags, simulated network faults and graphs."""

import math
from copy import deepcopy
from typing import Final

from imgui_bundle import ImVec2, imgui
from msgspec.structs import astuple

from overtick.sim.registry import Registry
from overtick_client.connect.faults import InjectedFaults
from overtick_client.platform.interface import Platform
from overtick_client.play.experiment import Experiment
from overtick_client.play.frame_report import FrameReport
from overtick_client.play.session import Session
from overtick_client.play.time_control import TimeControl
from overtick_client.profile.settings import LoopFlags, Settings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, MUTED
from overtick_client.ui.hud.vitals import EDGE
from overtick_client.ui.lab import graphs
from overtick_client.ui.lab.experiment_tab import ExperimentTab
from overtick_client.ui.lab.ghosts import Ghosts
from overtick_client.ui.lab.history import FRAMES_KEPT, MetricsHistory
from overtick_client.ui.lab.inspector import draw_inspector, inspectable

_FLAGS: Final = {
    "render_separate_from_physics": (
        "renderSeparateFromPhysics",
        "On: a frame in every call, drawn between the last two ticks. "
        "Off: a frame only after a tick, uninterpolated, so at most 128 fps.",
    ),
    "input_synced_with_physics": (
        "inputSyncedWithPhysics",
        "On: keys are sampled once for each group of ticks. "
        "Off: in every call, and a tick uses the newest. Mouse look never waits.",
    ),
    "limit_fps_to_monitor": (
        "limitFPSToMonitor",
        "On: vsync, so frames wait for the display. Physics stays at 128 Hz either way.",
    ),
}
_SWITCHES: Final = {
    "prediction": "Off: you are drawn where the server last had you.",
    "interpolation": "Off: others jump from snapshot to snapshot.",
    "smoothing": "Off: a correction moves the camera at once.",
}
_GHOSTS: Final = {
    "server_ghost": ("Server ghost", "Cyan: where the server has you."),
    "rewind_ghosts": ("Shot ghosts", "Gold: the boxes rewound for your last shot. Green: a hit."),
}
# Each preset gives the added round trip and jitter in ms, and the loss each way.
_LINKS: Final = {
    "Clean": (0, 0, 0),
    "Wi-Fi": (20, 8, 0.01),
    "Overseas": (150, 10, 0.05),
    "Awful": (300, 40, 0.2),
}
# The settings whose changes are marked on the graphs, and how a slider's value is written.
_MARKED: Final = (
    *((label, "") for label, _ in _FLAGS.values()),
    *(("slow frames", "+{:.0f} ms"), ("latency", "+{:.0f} ms"), ("jitter", "±{:.0f} ms"), ("loss", "{:.0%}")),
)
_SPEEDS: Final = {"Full speed": 1.0, "1/4": 1 / 4, "1/16": 1 / 16, "1/64": 1 / 64, "Stop": 0.0}
_INSPECTOR_NOTE: Final = (
    "Every entity that this client holds. With other people in the match, only you and the scores."
)
_WIDTH: Final = 540
_SCALE_MIN: Final = 0.8  # In a small window the panel scrolls, and stays legible.


class Lab:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        self.ghosts = Ghosts()
        self.history = MetricsHistory()
        self.experiment: Experiment | None = None  # The game runs it, until it is done.
        self._ui = ui
        self._vsync_is_forced = platform.vsync_is_forced
        self._experiment_tab = ExperimentTab(platform)
        self._frozen: MetricsHistory | None = None
        self._settings: tuple[float, ...] = ()

    def record(
        self, report: FrameReport, session: Session | None, flags: LoopFlags, faults: InjectedFaults
    ) -> None:
        """Call it after every `iterate`, so that the graphs have data when the panel opens."""
        settings = (
            *astuple(flags),
            faults.slow_frame_ms,
            faults.latency_ms,
            faults.jitter_ms,
            faults.loss_ratio,
        )
        if settings != self._settings:
            pairs = zip(_MARKED, self._settings, settings, strict=False)
            for (name, template), before, now in pairs:
                if now != before:
                    value = template.format(now) if template else "on" if now else "off"
                    self.history.mark(name, value, report.start_s, is_slider=bool(template))
                    break
            self._settings = settings
        self.history.record(report, session)

    def draw_reminder(self, session: Session) -> None:
        """Says why the game does not answer as usual, which matters once the panel is closed."""
        canvas, speed = self._ui.hud_canvas, session.time.speed
        is_running = self.experiment and not self.experiment.is_done
        if is_running or speed != 1:
            text = (
                "Experiment running"
                if is_running
                else f"Slow motion 1/{1 / speed:.0f}"
                if speed
                else "Stopped"
            )
            canvas.text(f"{text.upper()}  (F2)", canvas.width - EDGE, 280, 18, AMBER, RIGHT, shadow=True)

    def draw_overlay(self, session: Session | None) -> None:
        canvas, frames, (fps, ticks) = self._ui.hud_canvas, self.history.frames.samples, self.history.rates()
        alpha = frames[-1].alpha if frames else 0
        figures = {"Fps": f"{fps:.0f}", "Ticks / frame": f"{ticks:.2f}", "Alpha": f"{alpha:.2f}"}
        if session and session.match and session.connection:
            at, velocity = session.match.body.position, session.match.body.velocity
            figures["Position"] = f"{at.x:.0f}  {at.y:.0f}  {at.z:.0f}"
            figures["Speed"] = f"{math.hypot(velocity.x, velocity.y):.0f}"
            figures["Ping"] = f"{session.connection.rtt_s * 1000:.0f} ms"
        box = Box(canvas.width - EDGE - 230, 152, 230, 14 + 20 * len(figures))
        canvas.panel(box, GLASS)
        for row, (label, figure) in enumerate(figures.items()):
            widgets.caption(canvas, label, box.x + 14, box.y + 17 + 20 * row, CYAN)
            canvas.text(figure, box.right - 14, box.y + 17 + 20 * row, 16, align=RIGHT)

    def draw(
        self,
        settings: Settings,
        faults: InjectedFaults,
        session: Session | None,
        registry: Registry,
        vsync_is_real: bool,
    ) -> None:
        scale, window = max(self._ui.hud_canvas.scale, _SCALE_MIN), imgui.get_io().display_size
        imgui.push_font(None, imgui.get_style().font_size_base * scale / self._ui.hud_canvas.scale)
        imgui.set_next_window_pos(ImVec2(12, 12), imgui.Cond_.appearing)
        width = _WIDTH * scale
        imgui.set_next_window_size_constraints(ImVec2(width, 0), ImVec2(width, window.y - 24))
        is_open, _ = imgui.begin("The lab  (F2)", flags=imgui.WindowFlags_.always_auto_resize)
        if is_open and imgui.begin_tab_bar("tabs"):
            if imgui.begin_tab_item("Loop")[0]:
                self._draw_loop(settings, faults, session, vsync_is_real)
                imgui.end_tab_item()
            if imgui.begin_tab_item("Network")[0]:
                self._draw_network(faults, session)
                imgui.end_tab_item()
            if imgui.begin_tab_item("Experiment")[0]:
                self.experiment = self._experiment_tab.draw(self.experiment, _is_alone(session))
                imgui.end_tab_item()
            if imgui.begin_tab_item("Entities")[0]:
                _explain(_INSPECTOR_NOTE)
                draw_inspector(inspectable(session, registry))
                imgui.end_tab_item()
            imgui.end_tab_bar()
        imgui.end()
        imgui.pop_font()

    def _draw_loop(
        self, settings: Settings, faults: InjectedFaults, session: Session | None, vsync_is_real: bool
    ) -> None:
        for name, (label, help_text) in _FLAGS.items():
            _checkbox(label, settings.loop, name)
            _explain(help_text)
        if imgui.button("Reset the flags"):
            settings.loop = LoopFlags()
        imgui.same_line()
        paced = "paced: the driver refused it, so a timer stands in"
        state = "real: the driver waits" if vsync_is_real else paced
        state = state if settings.loop.limit_fps_to_monitor else "off"
        forced = "always on: the browser times every frame, whatever the flag"
        imgui.text_wrapped(f"Vsync is {forced if self._vsync_is_forced else state}.")
        faults.slow_frame_ms = _slider("Slow frames", faults.slow_frame_ms, 300, "+%.0f ms each")
        if session and _is_alone(session):
            _draw_time_control(session.time)
        frames = self._heading(f"The last {FRAMES_KEPT} frames").frames
        graphs.draw_frame_timeline(frames.samples)
        graphs.draw_graphs(graphs.LOOP_GRAPHS, frames)

    def _draw_network(self, faults: InjectedFaults, session: Session | None) -> None:
        for name, link in _LINKS.items():
            if imgui.button(name):
                faults.latency_ms, faults.jitter_ms, faults.loss_ratio = link
            imgui.same_line()
        imgui.text_disabled("Trouble added to your own connection")
        faults.latency_ms = _slider("Latency", faults.latency_ms, 500, "+%.0f ms round trip")
        faults.jitter_ms = _slider("Jitter", faults.jitter_ms, 100, "±%.0f ms")
        faults.loss_ratio = _slider("Loss", faults.loss_ratio * 100, 50, "%.0f%% each way") / 100
        if session is None:
            _explain("Start or join a match to see its connection.")
            return
        for name, help_text in _SWITCHES.items():
            _checkbox(name.title(), session.switches, name, help_text)
        for name, (label, help_text) in _GHOSTS.items():
            _checkbox(label, self.ghosts, name, help_text)
        series = self._heading("The last 15 seconds").link
        if series.samples:
            graphs.draw_clocks(series.samples[-1])
        graphs.draw_graphs(graphs.LINK_GRAPHS, series)

    def _heading(self, text: str) -> MetricsHistory:
        """Returns the history to draw."""
        imgui.separator()
        changed, is_frozen = imgui.checkbox("Freeze", self._frozen is not None)
        if changed:
            self._frozen = deepcopy(self.history) if is_frozen else None
        imgui.same_line()
        if self._frozen:
            imgui.text_colored(imgui.color_convert_u32_to_float4(AMBER), "FROZEN: the graphs stand still.")
        else:
            imgui.text_disabled(f"{text}. Point at a graph to learn what it shows.")
        return self._frozen or self.history


def _is_alone(session: Session | None) -> bool:
    match = session.match if session and session.is_private else None
    return match is not None and sum(not player.bot for player in match.world.players.values()) == 1


def _draw_time_control(time: TimeControl) -> None:
    for label, speed in _SPEEDS.items():
        if imgui.radio_button(label, time.speed == speed):
            time.speed = speed
        imgui.same_line()
    if imgui.button("One tick"):
        time.step()


def _checkbox(label: str, owner: object, name: str, help_text: str = "") -> None:
    setattr(owner, name, imgui.checkbox(label, getattr(owner, name))[1])
    if help_text:
        imgui.same_line(imgui.get_font_size() * 9)
        imgui.text_disabled(help_text)


def _slider(label: str, value: float, greatest: float, template: str) -> float:
    imgui.set_next_item_width(-imgui.get_font_size() * 6)
    return imgui.slider_float(label, value, 0, greatest, template, imgui.SliderFlags_.always_clamp)[1]


def _explain(text: str) -> None:
    imgui.push_style_color(imgui.Col_.text, MUTED)
    imgui.text_wrapped(text)
    imgui.pop_style_color()
