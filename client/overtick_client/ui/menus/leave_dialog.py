"""The question that a host is asked before leaving, because the match ends with them."""

from collections.abc import Callable
from typing import Final

from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import counted
from overtick_client.ui.common.theme import AMBER, LINE, PANEL
from overtick_client.ui.menus import page

_DIALOG: Final = Box(300, 220, 680, 260)
_STAY: Final = Box(_DIALOG.x + 40, _DIALOG.bottom - 76, 200, 42)
_END: Final = Box(_DIALOG.right - 300, _STAY.y, 260, 42)


def confirms_leaving(ui: UiContext, friends: int | None, stay: Callable[[], None]) -> bool:
    """`friends` is None if their number is not known. The highlight starts on the safe answer."""
    canvas = ui.canvas
    ui.begin_page("leaving", "Stay", stay)
    page.dim_match(canvas)
    canvas.panel(_DIALOG, PANEL, LINE)
    canvas.text("END THE MATCH?", _STAY.x, _DIALOG.y + 54, 34, AMBER, slant=True)
    text = "You are the host, so the match ends for everyone when you leave."
    text += f" {counted(friends, 'friend')} will be disconnected." if friends else ""
    canvas.paragraph(text, _STAY.x, _DIALOG.y + 96, _DIALOG.w - 80, 21)
    if widgets.button(ui, "Stay", _STAY, main=True):
        stay()
    ends = widgets.button(ui, "End the match", _END)
    page.footer(ui, back="Stay")
    return ends
