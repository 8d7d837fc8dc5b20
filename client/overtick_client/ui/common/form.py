"""Forms: columns of labelled rows, each of which shows a value and lets the player change it."""

from collections.abc import Mapping
from typing import TypeVar

from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT
from overtick_client.ui.common.context import UiContext, WidgetInput
from overtick_client.ui.common.text_entry import edit_with_gamepad, text_box
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, WHITE, FontFace, fade

Value = TypeVar("Value")


class Form:
    """Make one in each frame. Each method draws the next row, and returns the value as the player left it."""

    def __init__(self, ui: UiContext, first_row: Box) -> None:
        self._ui, self._canvas, self._next = ui, ui.canvas, first_row

    def button(self, label: str) -> bool:
        state, space = self._row(label)
        self._canvas.icon(icons.ARROW_RIGHT, space.right - 10, space.mid_y, 14, AMBER)
        return state.accepted

    def choice(self, label: str, value: Value, options: Mapping[Value, str], hint: str = "") -> Value:
        """Steps through `options`, which give each value its name. Any other value shows as "Custom"."""
        canvas, (state, space) = self._canvas, self._row(label, hint, adjustable=True)
        step = state.adjustment or int(state.accepted)
        if state.clicked and space.x <= canvas.mouse()[0] < space.mid_x:
            step = -1
        if step:
            values = list(options)
            value = values[(values.index(value) + step) % len(values) if value in options else 0]
        arrows = CYAN if state.focused else MUTED
        canvas.icon(icons.ARROW_LEFT, space.x + 10, space.mid_y, 14, arrows)
        canvas.icon(icons.ARROW_RIGHT, space.right - 10, space.mid_y, 14, arrows)
        canvas.text(options.get(value, "Custom"), space.mid_x, space.mid_y, 20, WHITE, CENTRE)
        return value

    def pick(self, label: str, value: str, options: Mapping[str, str]) -> str:
        """A choice among options that come and go. It falls back on the first if `value` has gone."""
        return self.choice(label, value if value in options else next(iter(options)), options)

    def toggle(self, label: str, value: bool, hint: str = "") -> bool:
        state, space = self._row(label, hint, adjustable=True)
        value ^= state.accepted or bool(state.adjustment)
        left, y = space.right - 62, space.mid_y
        self._canvas.slanted_box(left, y - 10, 56, 20, fade(CYAN, 0.35) if value else LINE)
        self._canvas.slanted_box(left + 28 * value, y - 10, 28, 20, CYAN if value else MUTED)
        self._canvas.text("On" if value else "Off", left - 14, y, 20, WHITE if value else MUTED, RIGHT)
        return value

    def slider(
        self, label: str, value: float, span: tuple[float, float, float], template: str, hint: str = ""
    ) -> float:
        """`span` is the least value, the greatest and the step. `template` formats the value."""
        ui, canvas, (least, greatest, step) = self._ui, self._canvas, span
        state, space = self._row(label, hint, adjustable=True)
        track = Box(space.x + 4, space.y, space.w - 84, space.h)
        if state.clicked and track.x - 12 < canvas.mouse()[0] < track.right + 12:
            ui.dragging = label
        if ui.dragging == label or state.adjustment:
            pointed = least + (canvas.mouse()[0] - track.x) / track.w * (greatest - least)
            wanted = value + state.adjustment * step if state.adjustment else pointed
            value = min(max(round(round(wanted / step) * step, 4), least), greatest)
        filled = track.w * min(max((value - least) / (greatest - least), 0), 1)
        canvas.rect(track.x, track.mid_y - 2, track.w, 4, LINE)
        canvas.rect(track.x, track.mid_y - 2, filled, 4, CYAN)
        canvas.slanted_box(track.x + filled - 4, track.mid_y - 10, 8, 20, WHITE)
        canvas.text(template.format(value), space.right - 4, track.mid_y, 20, WHITE, RIGHT)
        return value

    def field(
        self, label: str, text: str, length_max: int, hint: str = "", *, empty: str = "", secret: bool = False
    ) -> tuple[str, bool]:
        """Returns the text, and whether Enter has just finished it. `empty` shows while there is no text."""
        ui, canvas, box = self._ui, self._canvas, self._next
        state, _ = self._row(label, hint)
        indent = min(box.w * 0.45, 250)
        frame = Box(box.x + indent, box.y + 6, box.w - indent - 14, box.h - 12)
        canvas.rect(*frame, fade(INK, 0.6))
        canvas.rect(frame.x, frame.bottom - 2, frame.w, 2, CYAN if ui.editing == label else LINE)
        inside = Box(frame.x + 10, frame.y, frame.w - 20, frame.h)
        if ui.editing == label and not ui.uses_gamepad:
            text, entered = text_box(canvas, label, inside, text, length_max, secret=secret)
            if entered is not None:
                ui.editing = None
            return text, bool(entered)
        if ui.editing == label:
            text, secret = edit_with_gamepad(text, *ui.edit_direction)[:length_max], False
            ui.hint = "Up and down choose a letter, right adds one, left removes one."
        if state.focused:
            ui.awaits_text = label
        if state.accepted:
            ui.editing = None if ui.editing == label else label
        shown = "•" * len(text) if secret else text
        canvas.text(shown or empty, inside.x, box.mid_y, 20, WHITE if text else MUTED, width_max=inside.w)
        return text, False

    def _row(self, label: str, hint: str = "", *, adjustable: bool = False) -> tuple[WidgetInput, Box]:
        """Draws the next row's background and label. Returns its input, and the space left for a value."""
        box, self._next = self._next, self._next.down(1)
        state = self._ui.interact(label, box, hint, adjustable=adjustable)
        widgets.row_background(self._canvas, box, state.focused)
        self._canvas.text(label, box.x + 18, box.mid_y, 20, WHITE, face=FontFace.BODY)
        return state, Box(box.x + box.w * 0.45, box.y, box.w * 0.55 - 14, box.h)
