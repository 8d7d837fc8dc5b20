"""The invitation panel of the pause menu: the invitation and the browser's link, each with a Copy button."""

from typing import Final

from imgui_bundle import imgui

from overtick.text import plain
from overtick_client.connect.invitation import Invitation
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, PANEL, FontFace

_PANEL: Final = Box(520, 140, 680, 290)
_TAB: Final = Box(_PANEL.right - 356, _PANEL.y + 18, 164, 30)
_ROW: Final = Box(_PANEL.x + 24, _PANEL.y + 62, _PANEL.w - 48, 62)
_TEXT_LENGTH_MAX: Final = 300


class InvitationPanel:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._tab = "Internet"
        self._copied = ""

    def draw(self, invitation: Invitation) -> None:
        ui, canvas, host = self._ui, self._ui.canvas, invitation.local_host
        self._copied = "" if ui.just_opened else self._copied
        canvas.panel(_PANEL, PANEL, LINE)
        canvas.text("INVITE FRIENDS", _ROW.x, _TAB.mid_y, 26, slant=True)
        if invitation.public_host:
            self._tab = widgets.tabs(ui, ["Internet", "Local network"], self._tab, _TAB)
            host = invitation.public_host if self._tab == "Internet" else host
        else:
            widgets.caption(canvas, "On your local network", _ROW.right, _TAB.mid_y, align=1)
        self._draw_row("Invitation, for the game", invitation.for_game(host), "", _ROW)
        self._draw_row(
            "Link, for a web browser", invitation.for_browser(host), invitation.why_no_link, _ROW.down(1)
        )
        text, colour = (
            plain(invitation.router_text, _TEXT_LENGTH_MAX),
            AMBER if invitation.router_problem else MUTED,
        )
        canvas.rect(_ROW.x, _ROW.down(2).y + 2, _ROW.w, 1, LINE)
        canvas.paragraph(text, _ROW.x, _ROW.down(2).y + 12, _ROW.w, 17, colour)

    def _draw_row(self, label: str, text: str, why_none: str, box: Box) -> None:
        ui, canvas = self._ui, self._ui.canvas
        widgets.caption(canvas, label, box.x, box.y + 12, CYAN)
        if not text:
            canvas.paragraph(plain(why_none, _TEXT_LENGTH_MAX * 2 // 3), box.x, box.y + 25, box.w, 16, MUTED)
            return
        canvas.text(text, box.x, box.y + 36, 16, face=FontFace.BODY, width_max=box.w - 106)
        button = Box(box.right - 96, box.y + 14, 96, 34)
        state = ui.interact(label, button, "Copy it, and send it to your friends.")
        if state.accepted:
            imgui.set_clipboard_text(text)
            self._copied = text
        widgets.button_face(canvas, "Copied" if text == self._copied else "Copy", button, state.focused)
