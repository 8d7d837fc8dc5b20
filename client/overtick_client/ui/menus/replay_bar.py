"""The controls of a replay: its timeline, its buttons and their keys."""

from typing import Final, NamedTuple

from imgui_bundle import imgui

from overtick.replay.format import Mark, MarkKind
from overtick.replay.reader import Recording
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import clock, stopwatch
from overtick_client.ui.common.replay_commands import ReplayCommand
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, LINE, MUTED, PANEL, WHITE, FontFace, fade

_SHOWN_S: Final = 4.0  # While it plays, the bar goes this long after the last key or move of the mouse.
_MARKS_DRAWN_MAX: Final = 400


class ReplayState(NamedTuple):
    time: float  # In ticks.
    speed: float
    is_paused: bool
    camera: str
    subject: str
    through_walls: bool
    lag_ms: int
    has_gauges: bool


class ReplayBar:
    def __init__(self, ui: UiContext) -> None:
        self.is_dragging = False
        self._ui = ui
        self._idle_s = 0.0

    def wake(self) -> None:
        self._idle_s = 0.0

    def draw(
        self, recording: Recording, marks: list[tuple[int, Mark]], world: World, state: ReplayState
    ) -> ReplayCommand | int | None:
        """Returns a button that was clicked, or the tick to which the timeline is dragged."""
        canvas, io = self._ui.hud_canvas, imgui.get_io()
        is_used = io.mouse_delta.x or io.mouse_delta.y or state.is_paused or self.is_dragging
        self._idle_s = 0.0 if is_used else self._idle_s + io.delta_time
        seen = f"  ·  sees the others {state.lag_ms} ms late" if state.lag_ms else ""
        title = "  ·  ".join(filter(None, [state.camera, state.subject])) + seen
        canvas.text(title, canvas.width / 2, canvas.height - 14, 16, WHITE, CENTRE, shadow=True)
        if self._idle_s > _SHOWN_S:
            return None
        width = min(canvas.width - 290, 900.0)
        box = Box((canvas.width - width) / 2, canvas.height - (202 if state.has_gauges else 140), width, 112)
        canvas.panel(box, PANEL if state.is_paused else GLASS)
        track = Box(box.x + 84, box.y + 12, box.w - 146, 24)
        time_s = (state.time - recording.first_tick) / TICK_RATE
        canvas.text(stopwatch(time_s), track.x - 10, track.mid_y, 17, WHITE, RIGHT)
        canvas.text(clock(recording.duration_s), track.right + 10, track.mid_y, 17, MUTED)
        dragged = self._timeline(track, recording, marks, world, state.time)
        clicked = self._buttons(Box(box.x + 12, box.y + 44, box.w - 24, 60), state)
        return clicked if dragged is None else dragged

    def _timeline(
        self, track: Box, recording: Recording, marks: list[tuple[int, Mark]], world: World, time: float
    ) -> int | None:
        canvas, first = self._ui.hud_canvas, recording.first_tick
        per_tick = track.w / max(recording.last_tick - first, 1)
        canvas.rect(track.x, track.mid_y + 3, track.w, 5, LINE)
        canvas.rect(track.x, track.mid_y + 3, (time - first) * per_tick, 5, CYAN)
        every = len(marks) // _MARKS_DRAWN_MAX + 1
        for place, (tick, mark) in enumerate(marks):
            x, colour = track.x + (tick - first) * per_tick, canvas.palette.team(world.team_of(mark.actor))
            if mark.kind is MarkKind.CAPTURE:
                canvas.icon(icons.FLAG, x + 5, track.y + 5, 16, colour)
            elif place % every == 0:
                canvas.rect(x - 1, track.y + 6, 2, 7, fade(colour, 0.8))
        canvas.slanted_box(track.x + (time - first) * per_tick - 2, track.y + 7, 5, 19, AMBER)
        mouse = canvas.mouse()
        self.is_dragging = imgui.is_mouse_down(0) and self.is_dragging
        self.is_dragging = self.is_dragging or (_is_clicked() and track.contains(mouse))
        return (
            first + round(min(max(mouse[0] - track.x, 0.0), track.w) / per_tick) if self.is_dragging else None
        )

    def _buttons(self, space: Box, state: ReplayState) -> ReplayCommand | None:
        ui, canvas, clicked = self._ui, self._ui.hud_canvas, None
        labels = {
            ReplayCommand.PAUSE: "Play" if state.is_paused else "Pause",
            ReplayCommand.FASTER: f"Faster: {state.speed:g}x",
            ReplayCommand.WALLS: f"X-ray {'on' if state.through_walls else 'off'}",
        }
        first = Box(space.x, space.y, space.w / 7 - 3, space.h / 2 - 3)
        for place, command in enumerate(ReplayCommand):
            box = first.across(place % 7, 3).down(place // 7, 3)
            is_pointed = box.contains(canvas.mouse())
            canvas.rect(box.x, box.y, box.w, box.h, fade(CYAN, 0.35) if is_pointed else fade(LINE, 0.5))
            control = command.button if ui.uses_gamepad else command.key
            indent = 8.0
            if box.w > 110 and control:
                indent += widgets.key_cap(canvas, ui.control_label(control), box.x + 5, box.mid_y) + 3
            label = labels.get(command, command.label)
            canvas.text(
                label, box.x + indent, box.mid_y, 13, WHITE, 0.0, FontFace.BODY, width_max=box.w - indent
            )
            clicked = command if is_pointed and _is_clicked() else clicked
        return clicked


def _is_clicked() -> bool:
    return imgui.is_mouse_clicked(0) and not imgui.get_io().want_capture_mouse
