"""Medals: their names and their badges."""

import math
from typing import Final

from overtick.sim.kinds import Medal
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.theme import AMBER, CYAN, GREEN, INK, RED, VIOLET, WHITE, fade

TITLES: Final = {
    Medal.DOUBLE_KILL: "Double kill",
    Medal.TRIPLE_KILL: "Triple kill",
    Medal.STREAK: "On a streak",
    Medal.LONG_STREAK: "Unstoppable",
    Medal.MID_AIR: "Mid-air",
    Medal.DEFENCE: "Defence",
}
_COLOURS: Final = [AMBER, RED, CYAN, VIOLET, WHITE, GREEN]
_FIGURES: Final = {Medal.DOUBLE_KILL: "×2", Medal.TRIPLE_KILL: "×3"}  # noqa: RUF001
_ICONS: Final = {
    Medal.STREAK: icons.BOLT,
    Medal.LONG_STREAK: icons.SKULL,
    Medal.MID_AIR: icons.STAR,
    Medal.DEFENCE: icons.ARMOUR,
}
_CORNERS: Final = [(math.sin(turn * math.tau / 6), -math.cos(turn * math.tau / 6)) for turn in range(6)]


def draw_badge(canvas: UiCanvas, medal: Medal, x: float, y: float, size: float, opacity: float = 1.0) -> None:
    colour = fade(_COLOURS[medal], opacity)
    for radius, fill in ((size / 2, colour), (size * 0.43, fade(INK, opacity))):
        canvas.polygon([(x + dx * radius, y + dy * radius) for dx, dy in _CORNERS], fill)
    if medal in _ICONS:
        canvas.icon(_ICONS[medal], x, y, size * 0.48, colour)
    else:
        canvas.text(_FIGURES[medal], x, y, size * 0.52, colour, CENTRE)
