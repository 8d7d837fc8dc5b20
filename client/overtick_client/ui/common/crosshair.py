"""The crosshair, for the HUD and for the settings' preview."""

import math

from overtick_client.profile.settings import Crosshair
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.theme import CYAN, INK, fade, from_hex


def draw_crosshair(canvas: UiCanvas, crosshair: Crosshair, x: float, y: float) -> None:
    # Sizes are whole points, so that all four arms come out alike.
    point, size = 1 / canvas.scale, crosshair.size * canvas.scale
    half, gap, arm = [max(round(length * size), 1) * point for length in [0.8, 4.0, 6.0]]
    for colour, rim in ((fade(INK, 0.6), point), (from_hex(crosshair.colour), 0.0)):
        thick, long = 2 * (half + rim), arm + 2 * rim
        if crosshair.style.startswith("cross"):
            for start in (gap - rim, -gap - arm - rim):
                canvas.rect(x + start, y - half - rim, long, thick, colour)
                canvas.rect(x - half - rim, y + start, thick, long, colour)
        if crosshair.style == "circle":
            canvas.arc((x, y), gap + arm, 0, math.tau, colour, thick * 0.8)
        if crosshair.style != "cross":
            canvas.disc(x, y, half * (2.4 if crosshair.style == "dot" else 1.4) + rim, colour)


def draw_scope(canvas: UiCanvas) -> None:
    """The scope is only lines, since darkening its rim would cost a blend over the whole window."""
    x, y, radius = canvas.width / 2, canvas.height / 2, canvas.height * 0.36
    for quarter in range(4):
        angle = quarter * math.pi / 2
        dx, dy = math.cos(angle), math.sin(angle)
        canvas.arc((x, y), radius, angle + 0.08, angle + math.pi / 2 - 0.08, fade(CYAN, 0.7), 2)
        end = x + dx * (radius + 24), y + dy * (radius + 24)
        canvas.line((x + dx * 60, y + dy * 60), end, fade(CYAN, 0.5))
