"""The menus' buttons and rows. Each draws itself, and returns what the player has made of it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, RIGHT, Box, Canvas
from overtick_client.ui.common.menu import Menu, Touch
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, PANEL, ROW, WHITE, Face, fade

Value = TypeVar("Value")


def entry(menu: Menu, label: str, box: Box, hint: str = "") -> bool:
    """A large line of the main or the pause menu."""
    canvas, touch = menu.canvas, menu.touch(label, box, hint)
    if touch.focused:
        canvas.plate(*box, CYAN)
        canvas.plate(box.right + 6, box.y, 8, box.h, fade(CYAN, 0.6))
        canvas.plate(box.right + 20, box.y, 4, box.h, fade(CYAN, 0.3))
    colour, indent = (INK, 30) if touch.focused else (WHITE, 18)
    canvas.text(label.upper(), box.x + indent, box.mid_y, box.h * 0.72, colour, slant=True)
    return touch.accepted


def button(menu: Menu, label: str, box: Box, hint: str = "", *, main: bool = False) -> bool:
    touch = menu.touch(label, box, hint)
    menu.canvas.plate(*box, CYAN if touch.focused else AMBER if main else LINE)
    colour = INK if touch.focused or main else WHITE
    menu.canvas.text(label.upper(), box.mid_x, box.mid_y, 20, colour, CENTRE, slant=True)
    return touch.accepted


def card(menu: Menu, name: str, box: Box, hint: str = "", *, chosen: bool = False) -> Touch:
    """An empty panel that can be picked. The caller fills it."""
    touch = menu.touch(name, box, hint)
    menu.canvas.panel(box, PANEL, CYAN if touch.focused else AMBER if chosen else LINE)
    return touch


def tabs(menu: Menu, labels: Sequence[str], chosen: str, first: Box) -> str:
    for column, label in enumerate(labels):
        box = first.across(column, 6)
        touch = menu.touch(label, box)
        if touch.accepted:
            chosen = label
        menu.canvas.plate(*box, CYAN if touch.focused else WHITE if label == chosen else ROW)
        colour = INK if touch.focused or label == chosen else MUTED
        menu.canvas.text(label.upper(), box.mid_x, box.mid_y, 16, colour, CENTRE, Face.LABEL)
    if menu.page_turn:
        chosen = labels[(labels.index(chosen) + menu.page_turn) % len(labels)]
        menu.focus(chosen)
        menu.cues.append("move")
    return chosen


def row(menu: Menu, label: str, box: Box, hint: str = "", *, adjustable: bool = False) -> tuple[Touch, Box]:
    """A labelled row, and the part of it that is left for a value."""
    touch = menu.touch(label, box, hint, adjustable=adjustable)
    row_ground(menu.canvas, box, touch.focused)
    menu.canvas.text(label, box.x + 18, box.mid_y, 20, WHITE, face=Face.BODY)
    return touch, Box(box.x + box.w * 0.45, box.y, box.w * 0.55 - 14, box.h)


def row_button(menu: Menu, label: str, box: Box) -> bool:
    touch, space = row(menu, label, box)
    menu.canvas.icon(icons.ARROW_RIGHT, space.right - 10, box.mid_y, 14, AMBER)
    return touch.accepted


def row_ground(canvas: Canvas, box: Box, focused: bool) -> None:
    canvas.rect(*box, ROW)
    if focused:
        canvas.gradient(box, fade(CYAN, 0.32), fade(CYAN, 0.06), sideways=True)
        canvas.rect(box.x, box.y, 4, box.h, CYAN)


def choice(
    menu: Menu, label: str, box: Box, value: Value, options: Mapping[Value, str], hint: str = ""
) -> Value:
    """Steps through `options`, which give each value its name. A value from elsewhere shows as custom."""
    canvas = menu.canvas
    touch, space = row(menu, label, box, hint, adjustable=True)
    step = touch.nudge or int(touch.accepted)
    if touch.clicked and space.x <= canvas.mouse()[0] < space.mid_x:
        step = -1
    if step:
        values = list(options)
        value = values[(values.index(value) + step) % len(values) if value in options else 0]
    arrows = CYAN if touch.focused else MUTED
    canvas.icon(icons.ARROW_LEFT, space.x + 10, box.mid_y, 14, arrows)
    canvas.icon(icons.ARROW_RIGHT, space.right - 10, box.mid_y, 14, arrows)
    canvas.text(options.get(value, "Custom"), space.mid_x, box.mid_y, 20, WHITE, CENTRE)
    return value


def toggle(menu: Menu, label: str, box: Box, value: bool, hint: str = "") -> bool:
    touch, space = row(menu, label, box, hint, adjustable=True)
    value ^= touch.accepted or bool(touch.nudge)
    left = space.right - 62
    menu.canvas.plate(left, box.mid_y - 10, 56, 20, fade(CYAN, 0.35) if value else LINE)
    menu.canvas.plate(left + 28 * value, box.mid_y - 10, 28, 20, CYAN if value else MUTED)
    menu.canvas.text("On" if value else "Off", left - 14, box.mid_y, 20, WHITE if value else MUTED, RIGHT)
    return value


def slider(
    menu: Menu,
    label: str,
    box: Box,
    value: float,
    span: tuple[float, float, float],
    form: str,
    hint: str = "",
) -> float:
    """`span` is the least value, the greatest and the step. `form` formats the value."""
    canvas, (least, greatest, step) = menu.canvas, span
    touch, space = row(menu, label, box, hint, adjustable=True)
    track = Box(space.x + 4, box.y, space.w - 84, box.h)
    if touch.clicked and track.x - 12 < canvas.mouse()[0] < track.right + 12:
        menu.dragging = label
    if menu.dragging == label or touch.nudge:
        pointed = least + (canvas.mouse()[0] - track.x) / track.w * (greatest - least)
        wanted = value + touch.nudge * step if touch.nudge else pointed
        value = min(max(round(round(wanted / step) * step, 4), least), greatest)
    filled = track.w * min(max((value - least) / (greatest - least), 0), 1)
    canvas.rect(track.x, box.mid_y - 2, track.w, 4, LINE)
    canvas.rect(track.x, box.mid_y - 2, filled, 4, CYAN)
    canvas.plate(track.x + filled - 4, box.mid_y - 10, 8, 20, WHITE)
    canvas.text(form.format(value), space.right - 4, box.mid_y, 20, WHITE, RIGHT)
    return value


def caption(canvas: Canvas, text: str, x: float, y: float, colour: int = MUTED, align: float = 0) -> float:
    """Small spaced capitals."""
    return canvas.text(text.upper(), x, y, 13, colour, align, Face.LABEL)


def key_cap(canvas: Canvas, key: str, x: float, y: float) -> float:
    """Draws a key's name as a key from `x` rightwards, and returns its width."""
    width = max(canvas.measure(key, 14) + 14, 24)
    canvas.plate(x, y - 10, width, 20, WHITE)
    canvas.text(key, x + width / 2, y, 14, INK, CENTRE)
    return width


def key_hints(canvas: Canvas, hints: Sequence[tuple[str, str]], x: float, y: float, align: float = 0) -> None:
    """A line of keys, each with what it does."""
    widths = [max(canvas.measure(key, 14) + 14, 24) + canvas.measure(does, 16) + 30 for key, does in hints]
    x -= (sum(widths) - 22) * align
    for (key, does), width in zip(hints, widths, strict=True):
        canvas.text(does, x + key_cap(canvas, key, x, y) + 8, y, 16, WHITE, shadow=True)
        x += width


def progress(canvas: Canvas, box: Box, share: float, colour: int = CYAN) -> None:
    canvas.plate(*box, LINE)
    if share > 0:
        canvas.plate(box.x, box.y, box.w * min(share, 1), box.h, colour)
