"""Forms: columns of labelled rows, each of which shows a value and lets the player change it."""

from collections.abc import Mapping
from typing import TypeVar

from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.canvas import CENTRE, RIGHT, Box
from overtick_client.ui.common.menu import Menu, Touch
from overtick_client.ui.common.text_entry import edit_with_gamepad, text_box
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, WHITE, Face, fade

Value = TypeVar("Value")


class Form:
    """Make one in each frame. Each method draws the next row, and returns the value as the player left it."""

    def __init__(self, menu: Menu, first_row: Box) -> None:
        self._menu, self._canvas, self._next = menu, menu.canvas, first_row

    def button(self, label: str) -> bool:
        touch, space = self._row(label)
        self._canvas.icon(icons.ARROW_RIGHT, space.right - 10, space.mid_y, 14, AMBER)
        return touch.accepted

    def choice(self, label: str, value: Value, options: Mapping[Value, str], hint: str = "") -> Value:
        """Steps through `options`, which give each value its name. Any other value shows as "Custom"."""
        canvas, (touch, space) = self._canvas, self._row(label, hint, adjustable=True)
        step = touch.nudge or int(touch.accepted)
        if touch.clicked and space.x <= canvas.mouse()[0] < space.mid_x:
            step = -1
        if step:
            values = list(options)
            value = values[(values.index(value) + step) % len(values) if value in options else 0]
        arrows = CYAN if touch.focused else MUTED
        canvas.icon(icons.ARROW_LEFT, space.x + 10, space.mid_y, 14, arrows)
        canvas.icon(icons.ARROW_RIGHT, space.right - 10, space.mid_y, 14, arrows)
        canvas.text(options.get(value, "Custom"), space.mid_x, space.mid_y, 20, WHITE, CENTRE)
        return value

    def pick(self, label: str, value: str, options: Mapping[str, str]) -> str:
        """A choice among options that come and go. It falls back on the first if `value` has gone."""
        return self.choice(label, value if value in options else next(iter(options)), options)

    def toggle(self, label: str, value: bool, hint: str = "") -> bool:
        touch, space = self._row(label, hint, adjustable=True)
        value ^= touch.accepted or bool(touch.nudge)
        left, y = space.right - 62, space.mid_y
        self._canvas.plate(left, y - 10, 56, 20, fade(CYAN, 0.35) if value else LINE)
        self._canvas.plate(left + 28 * value, y - 10, 28, 20, CYAN if value else MUTED)
        self._canvas.text("On" if value else "Off", left - 14, y, 20, WHITE if value else MUTED, RIGHT)
        return value

    def slider(
        self, label: str, value: float, span: tuple[float, float, float], template: str, hint: str = ""
    ) -> float:
        """`span` is the least value, the greatest and the step. `template` formats the value."""
        menu, canvas, (least, greatest, step) = self._menu, self._canvas, span
        touch, space = self._row(label, hint, adjustable=True)
        track = Box(space.x + 4, space.y, space.w - 84, space.h)
        if touch.clicked and track.x - 12 < canvas.mouse()[0] < track.right + 12:
            menu.dragging = label
        if menu.dragging == label or touch.nudge:
            pointed = least + (canvas.mouse()[0] - track.x) / track.w * (greatest - least)
            wanted = value + touch.nudge * step if touch.nudge else pointed
            value = min(max(round(round(wanted / step) * step, 4), least), greatest)
        filled = track.w * min(max((value - least) / (greatest - least), 0), 1)
        canvas.rect(track.x, track.mid_y - 2, track.w, 4, LINE)
        canvas.rect(track.x, track.mid_y - 2, filled, 4, CYAN)
        canvas.plate(track.x + filled - 4, track.mid_y - 10, 8, 20, WHITE)
        canvas.text(template.format(value), space.right - 4, track.mid_y, 20, WHITE, RIGHT)
        return value

    def field(
        self, label: str, text: str, length_max: int, hint: str = "", *, empty: str = "", secret: bool = False
    ) -> tuple[str, bool]:
        """Returns the text, and whether Enter has just finished it. `empty` shows while there is no text."""
        menu, canvas, box = self._menu, self._canvas, self._next
        touch, _ = self._row(label, hint)
        indent = min(box.w * 0.45, 250)
        frame = Box(box.x + indent, box.y + 6, box.w - indent - 14, box.h - 12)
        canvas.rect(*frame, fade(INK, 0.6))
        canvas.rect(frame.x, frame.bottom - 2, frame.w, 2, CYAN if menu.editing == label else LINE)
        inside = Box(frame.x + 10, frame.y, frame.w - 20, frame.h)
        if menu.editing == label and not menu.uses_gamepad:
            text, entered = text_box(canvas, label, inside, text, length_max, secret=secret)
            if entered is not None:
                menu.editing = None
            return text, bool(entered)
        if menu.editing == label:
            text, secret = edit_with_gamepad(text, *menu.stroke)[:length_max], False
            menu.hint = "Up and down choose a letter, right adds one, left removes one."
        if touch.focused:
            menu.awaits_text = label
        if touch.accepted:
            menu.editing = None if menu.editing == label else label
        shown = "•" * len(text) if secret else text
        canvas.text(shown or empty, inside.x, box.mid_y, 20, WHITE if text else MUTED, width_max=inside.w)
        return text, False

    def _row(self, label: str, hint: str = "", *, adjustable: bool = False) -> tuple[Touch, Box]:
        """Draws the next row's background and label. Returns its input, and the space left for a value."""
        box, self._next = self._next, self._next.down(1)
        touch = self._menu.touch(label, box, hint, adjustable=adjustable)
        widgets.row_ground(self._canvas, box, touch.focused)
        self._canvas.text(label, box.x + 18, box.mid_y, 20, WHITE, face=Face.BODY)
        return touch, Box(box.x + box.w * 0.45, box.y, box.w * 0.55 - 14, box.h)
