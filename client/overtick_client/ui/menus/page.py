"""Page layout: the backdrop, the title and the footer that every menu shares."""

import math
from collections.abc import Sequence
from typing import Final

from imgui_bundle import imgui

from overtick_client.connect.targets import LocalMatch
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT, UiCanvas
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import CYAN, INK, LINE, MUTED, NAVY, WHITE, FontFace, fade, rgb

MARGIN: Final = 80
CONTENT: Final = Box(MARGIN, 150, 1120, 430)
BACK: Final = Box(MARGIN, 596, 150, 42)
GO: Final = Box(CONTENT.right - 240, 596, 240, 42)

_EMBLEM_MARKS: Final = 128
_EMBLEM_MARKS_PER_S: Final = 24


def backdrop(ui: UiContext, map_name: str = LocalMatch.map, *, bright: bool = False) -> None:
    """Draws a map's picture, darkened so that text stands out. A bright one is darkened only on the left."""
    canvas = ui.canvas
    canvas.picture(ui.picture(map_name, small=not bright), canvas.window, rgb(0xFFFFFF))
    overlay = (fade(INK, 0.96), fade(NAVY, 0.1)) if bright else (fade(INK, 0.97), fade(NAVY, 0.88))
    canvas.gradient(canvas.window, *overlay, sideways=True)


def dim_match(canvas: UiCanvas) -> None:
    """Dims the match behind a menu."""
    canvas.gradient(canvas.window, fade(INK, 0.94), fade(INK, 0.7), sideways=True)


def emblem(canvas: UiCanvas, x: float, y: float, radius: float) -> None:
    """The game's emblem: one mark for each tick of a second, with a light running round it."""
    head = imgui.get_time() * _EMBLEM_MARKS_PER_S
    for mark in range(_EMBLEM_MARKS):
        angle = mark * math.tau / _EMBLEM_MARKS
        dx, dy = math.sin(angle) * radius, -math.cos(angle) * radius
        glow = max(1 - (head - mark) % _EMBLEM_MARKS / 56, 0)
        inner = (0.8 if mark % 8 == 0 else 0.88) - 0.05 * glow**4
        canvas.line((x + dx * inner, y + dy * inner), (x + dx, y + dy), fade(CYAN, 0.16 + glow), radius / 60)


def logo(canvas: UiCanvas, x: float, y: float, height: float) -> None:
    canvas.icon(icons.LOGO_OVER, x, y, height, WHITE)
    canvas.icon(icons.LOGO_TICK, x + height * 4.04, y, height, CYAN)


def title(canvas: UiCanvas, text: str, above: str = "") -> None:
    widgets.caption(canvas, canvas.fit(above, 13, 700), MARGIN + 22, 58, CYAN)
    canvas.slanted_box(MARGIN, 72, 9, 40, CYAN)
    canvas.text(text.upper(), MARGIN + 22, 92, 54, slant=True, width_max=860)
    logo(canvas, CONTENT.right - 135, 92, 18)


def footer(ui: UiContext, keys: Sequence[tuple[str, str]] = (), back: str = "Back") -> None:
    """The highlighted widget's hint, and the keys that work here. Call it after the widgets.

    `back` is what Esc does, or "" if it does nothing.
    """
    canvas = ui.canvas
    window = canvas.window
    canvas.rect(window.x, 654, window.w, window.bottom - 654, fade(INK, 0.8))
    canvas.rect(window.x, 654, window.w, 1, LINE)
    canvas.text(ui.hint, MARGIN, 686, 17, MUTED, face=FontFace.BODY)
    hints = [("A", "Select"), ("B", back)] if ui.uses_gamepad else [*keys, ("Enter", "Select"), ("Esc", back)]
    widgets.key_hints(canvas, hints if back else hints[:-1], CONTENT.right, 686, RIGHT)
