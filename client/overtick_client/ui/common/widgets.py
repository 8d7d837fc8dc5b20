"""The menus' buttons and rows. Each draws itself, and returns what the player has made of it."""

from collections.abc import Sequence

from overtick_client.ui.common.canvas import CENTRE, Box, Canvas
from overtick_client.ui.common.menu import Menu, Touch
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, PANEL, ROW, WHITE, Face, fade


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


def row_ground(canvas: Canvas, box: Box, focused: bool) -> None:
    canvas.rect(*box, ROW)
    if focused:
        canvas.gradient(box, fade(CYAN, 0.32), fade(CYAN, 0.06), sideways=True)
        canvas.rect(box.x, box.y, 4, box.h, CYAN)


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


def progress(canvas: Canvas, box: Box, share: float) -> None:
    canvas.plate(*box, LINE)
    if share > 0:
        canvas.plate(box.x, box.y, box.w * min(share, 1), box.h, CYAN)
