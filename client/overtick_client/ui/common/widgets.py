"""Immediate-mode widgets: buttons, tabs and labels. Each draws itself, and returns the player's input."""

from collections.abc import Sequence

from overtick_client.ui.common import icons
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.context import UiContext, WidgetInput
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, PANEL, ROW, WHITE, FontFace, fade


def entry(ui: UiContext, label: str, box: Box, hint: str = "") -> bool:
    """A large entry of the main menu or the pause menu."""
    canvas, state = ui.canvas, ui.interact(label, box, hint)
    if state.focused:
        canvas.slanted_box(*box, CYAN)
        canvas.slanted_box(box.right + 6, box.y, 8, box.h, fade(CYAN, 0.6))
        canvas.slanted_box(box.right + 20, box.y, 4, box.h, fade(CYAN, 0.3))
    colour, indent = (INK, 30) if state.focused else (WHITE, 18)
    text = canvas.fit(label.upper(), box.h * 0.72, box.w - 40)
    canvas.text(text, box.x + indent, box.mid_y, box.h * 0.72, colour, slant=True)
    return state.accepted


def button(ui: UiContext, label: str, box: Box, hint: str = "", *, main: bool = False) -> bool:
    state = ui.interact(label, box, hint)
    button_face(ui.canvas, label, box, state.focused, main=main)
    return state.accepted


def button_face(canvas: UiCanvas, label: str, box: Box, focused: bool, *, main: bool = False) -> None:
    """A button's look, for a caller that has several buttons with one label."""
    canvas.slanted_box(*box, CYAN if focused else AMBER if main else LINE)
    canvas.text(
        label.upper(), box.mid_x, box.mid_y, 20, INK if focused or main else WHITE, CENTRE, slant=True
    )


def check_box(ui: UiContext, label: str, box: Box, value: bool) -> bool:
    canvas, state = ui.canvas, ui.interact(label, box)
    value ^= state.accepted
    row_background(canvas, box, state.focused)
    canvas.rect(box.x + 12, box.mid_y - 8, 16, 16, CYAN if value else LINE)
    if value:
        canvas.icon(icons.TICK, box.x + 20, box.mid_y, 12, INK)
    canvas.text(label, box.x + 38, box.mid_y, 19, WHITE, face=FontFace.BODY)
    return value


def card(ui: UiContext, name: str, box: Box, hint: str = "", *, chosen: bool = False) -> WidgetInput:
    """An empty panel that can be picked. The caller fills it."""
    state = ui.interact(name, box, hint)
    ui.canvas.panel(box, PANEL, CYAN if state.focused else AMBER if chosen else LINE)
    return state


def tabs(ui: UiContext, labels: Sequence[str], chosen: str, first: Box) -> str:
    for column, label in enumerate(labels):
        box = first.across(column, 6)
        state = ui.interact(label, box)
        if state.accepted:
            chosen = label
        ui.canvas.slanted_box(*box, CYAN if state.focused else WHITE if label == chosen else ROW)
        colour = INK if state.focused or label == chosen else MUTED
        ui.canvas.text(label.upper(), box.mid_x, box.mid_y, 16, colour, CENTRE, FontFace.LABEL)
    if ui.tab_step:
        chosen = labels[(labels.index(chosen) + ui.tab_step) % len(labels)]
        ui.focus(chosen)
        ui.sounds.append("move")
    return chosen


def row_background(canvas: UiCanvas, box: Box, focused: bool) -> None:
    canvas.rect(*box, ROW)
    if focused:
        canvas.gradient(box, fade(CYAN, 0.32), fade(CYAN, 0.06), sideways=True)
        canvas.rect(box.x, box.y, 4, box.h, CYAN)


def caption(canvas: UiCanvas, text: str, x: float, y: float, colour: int = MUTED, align: float = 0) -> float:
    """Small spaced capitals."""
    return canvas.text(text.upper(), x, y, 13, colour, align, FontFace.LABEL)


def key_cap(canvas: UiCanvas, key: str, x: float, y: float) -> float:
    """Draws a key's name as a key from `x` rightwards, and returns its width."""
    width = max(canvas.measure(key, 14) + 14, 24)
    canvas.slanted_box(x, y - 10, width, 20, WHITE)
    canvas.text(key, x + width / 2, y, 14, INK, CENTRE)
    return width


def key_hints(
    canvas: UiCanvas, hints: Sequence[tuple[str, str]], x: float, y: float, align: float = 0
) -> None:
    """Draws a line of keys, each followed by what it does."""
    widths = [max(canvas.measure(key, 14) + 14, 24) + canvas.measure(label, 16) + 30 for key, label in hints]
    x -= (sum(widths) - 22) * align
    for (key, label), width in zip(hints, widths, strict=True):
        canvas.text(label, x + key_cap(canvas, key, x, y) + 8, y, 16, WHITE, shadow=True)
        x += width


def progress(canvas: UiCanvas, box: Box, share: float) -> None:
    canvas.slanted_box(*box, LINE)
    if share > 0:
        canvas.slanted_box(box.x, box.y, box.w * min(share, 1), box.h, CYAN)
