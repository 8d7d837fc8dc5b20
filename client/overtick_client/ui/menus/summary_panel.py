"""The part of the result screen that is about the player: their figures in this match, and their career."""

from typing import Final

from overtick.sim.events import FlagMove
from overtick.sim.items import ItemGroup
from overtick.sim.replicated import Summary
from overtick_client.profile.career import Career
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT, UiCanvas
from overtick_client.ui.common.formatting import counted
from overtick_client.ui.common.theme import AMBER, CYAN, PANEL, WHITE, FontFace
from overtick_client.ui.menus import figures, page

HEIGHT: Final = 150
_ITEMS: Final = {
    ItemGroup.HEALTH: "Health",
    ItemGroup.MEGA_HEALTH: "Mega",
    ItemGroup.WEAPON: "Weapons",
    ItemGroup.ARMOUR: "Armour",
    ItemGroup.HEAVY_ARMOUR: "Heavy",
    ItemGroup.POWER_UP: "Power-ups",
}
_FLAGS: Final = {FlagMove.CAPTURED: "Captures", FlagMove.TAKEN: "Flags taken", FlagMove.RETURNED: "Returns"}


def draw_summary(canvas: UiCanvas, top: float, summary: Summary, has_flags: bool, career: Career) -> None:
    def block(left: float, width: float, title: str) -> Box:
        return figures.block(canvas, Box(page.MARGIN + left, top, width - 4, HEIGHT - 32), title)

    rows = [
        ("Damage given", f"{summary.damage_given:,}"),
        ("Damage taken", f"{summary.damage_taken:,}"),
        ("Best streak", str(summary.best_streak)),
        *((label, _count(summary.flags, move)) for move, label in _FLAGS.items() if has_flags),
    ]
    figures.draw_rows(canvas, block(0, 330, "Your match"), rows, 1 + has_flags)
    figures.draw_accuracy(canvas, block(330, 320, "Accuracy"), summary.shots, summary.hits)
    items = [(label, _count(summary.items, group)) for group, label in _ITEMS.items()]
    figures.draw_rows(canvas, block(650, 264, "Items"), items, 2)
    figures.draw_medals(canvas, block(914, 210, "Medals"), summary.medals)
    _draw_career(canvas, Box(page.MARGIN, top + HEIGHT - 28, page.CONTENT.w, 28), career)


def _draw_career(canvas: UiCanvas, box: Box, career: Career) -> None:
    totals, x, y = career.totals, box.right - 14, box.mid_y
    canvas.rect(*box, PANEL)
    matches = f"{totals.matches:,} {'match' if totals.matches == 1 else 'matches'}"
    text = "  ·  ".join([matches, counted(totals.wins, "win"), counted(totals.kills, "kill")])
    left = box.x + 26 + widgets.caption(canvas, "Career", box.x + 14, y, CYAN)
    canvas.text(text, left, y, 16, face=FontFace.BODY)
    for name, (label, figure) in reversed(figures.best_rows(career.bests).items()):
        is_new = name in career.last_bests
        text = f"{label} {figure}{' NEW' * is_new}"
        x -= 18 + canvas.text(text, x, y, 16, AMBER if is_new else WHITE, RIGHT, FontFace.BODY)
    widgets.caption(canvas, "Bests", x + 4, y, CYAN, RIGHT)


def _count(counts: tuple[int, ...], index: int) -> str:
    return str(sum(counts[index : index + 1]))
