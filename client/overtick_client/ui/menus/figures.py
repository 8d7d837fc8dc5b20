"""Blocks of figures that the result screen and the records page share."""

from collections.abc import Sequence
from typing import Final

from overtick.sim.kinds import Medal
from overtick.sim.weapons import WEAPONS
from overtick_client.profile.career import Bests
from overtick_client.ui.common import icons, medals, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT, UiCanvas
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, PANEL, WHITE, FontFace

_HEAD: Final = 28


def block(canvas: UiCanvas, box: Box, title: str) -> Box:
    """Draws a titled panel, and returns the space inside."""
    canvas.rect(*box, PANEL)
    widgets.caption(canvas, title, box.x + 14, box.y + 15, CYAN)
    return Box(box.x + 14, box.y + _HEAD, box.w - 28, box.h - _HEAD - 6)


def draw_rows(canvas: UiCanvas, space: Box, rows: Sequence[tuple[str, str]], columns: int = 1) -> None:
    per_column = -(-len(rows) // columns)
    first = Box(space.x, space.y, (space.w + 20) / columns - 20, space.h / per_column)
    size = min(first.h * 0.75, 20)
    for index, (label, figure) in enumerate(rows):
        row = first.down(index % per_column, 0).across(index // per_column, 20)
        canvas.text(label, row.x, row.mid_y, size, MUTED, face=FontFace.BODY)
        canvas.text(figure, row.right, row.mid_y, size, WHITE, RIGHT)


def draw_accuracy(canvas: UiCanvas, space: Box, shots: Sequence[int], hits: Sequence[int]) -> None:
    first = Box(space.x, space.y, space.w / 2 - 10, space.h / 4)
    size = min(first.h * 0.75, 20)
    for index, (weapon, fired, landed) in enumerate(zip(WEAPONS, shots, hits, strict=False)):
        row = first.down(index % 4, 0).across(index // 4, 20)
        canvas.icon(
            icons.WEAPONS[weapon.name], row.x + size, row.mid_y, size * 0.85, WHITE if fired else LINE
        )
        if fired > 0:
            count = f"{landed:,}/{fired:,}"
            canvas.text(count, row.right - size * 2.8, row.mid_y, size * 0.85, MUTED, RIGHT, FontFace.BODY)
            canvas.text(f"{min(100, 100 * landed // fired)}%", row.right, row.mid_y, size, WHITE, RIGHT)


def draw_medals(canvas: UiCanvas, space: Box, counts: Sequence[int]) -> None:
    width, size = space.w / len(Medal), min(space.h * 0.45, space.w / len(Medal) * 0.9)
    for medal in Medal:
        count, x = sum(counts[medal : medal + 1]), space.x + width * (medal + 0.5)
        medals.draw_badge(canvas, medal, x, space.y + space.h * 0.33, size, 1.0 if count else 0.2)
        y = space.y + space.h * 0.33 + size / 2 + 14
        canvas.text(str(count), x, y, 18, AMBER if count else LINE, CENTRE)
        if width > 80:
            canvas.text(medals.TITLES[medal], x, y + 20, 15, MUTED, CENTRE, FontFace.BODY)


def best_rows(bests: Bests) -> dict[str, tuple[str, str]]:
    """The label and the figure of each field."""
    return {
        "kills": ("Kills", str(bests.kills)),
        "damage": ("Damage", f"{bests.damage:,}"),
        "streak": ("Streak", str(bests.streak)),
        "accuracy": ("Accuracy", f"{bests.accuracy}%"),
        "captures": ("Captures", str(bests.captures)),
    }
