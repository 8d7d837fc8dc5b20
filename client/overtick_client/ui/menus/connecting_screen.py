"""Connecting screen: the progress, the prompts for a password or a changed key, and any failure."""

from typing import Final

from overtick.files.listings import listings
from overtick.text import plain
from overtick_client.connect.status import ConnectStatus, JoinFailed, KeyMismatch, NeedsPassword, Waiting
from overtick_client.connect.targets import PASSWORD_LENGTH_MAX, LocalMatch
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE
from overtick_client.ui.common.choices import MenuAction, Password
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.theme import AMBER, LINE, MUTED, PANEL, WHITE, FontFace
from overtick_client.ui.menus import page

_DIALOG: Final = Box(260, 180, 760, 380)
_TEXT: Final = Box(_DIALOG.x + 40, _DIALOG.y + 96, _DIALOG.w - 80, 44)
_LEFT: Final = Box(_TEXT.x, _DIALOG.bottom - 76, 200, 42)
_RIGHT: Final = Box(_TEXT.right - 260, _LEFT.y, 260, 42)
_REASON_LENGTH_MAX: Final = 480


class ConnectingScreen:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._password = ""

    def draw(self, title: str, status: ConnectStatus) -> MenuAction | Password | None:
        ui = self._ui
        listing = listings().get(title)
        page.backdrop(ui, title if listing else LocalMatch.map)
        page.title(ui.canvas, listing.title if listing else plain(title, 80), "Connecting")
        choice: MenuAction | Password | None = None
        match status:
            case Waiting():
                self._wait(status)
            case JoinFailed():
                choice = self._fail(status)
            case NeedsPassword():
                choice = self._ask_password(status)
            case KeyMismatch():
                choice = self._ask_trust(status)
        if widgets.button(ui, "Back", page.BACK if isinstance(status, Waiting) else _LEFT):
            choice = MenuAction.BACK
        page.footer(ui)
        return choice

    def _wait(self, status: Waiting) -> None:
        canvas = self._ui.canvas
        self._ui.begin_page("waiting")
        page.emblem(canvas, 640, 330, 130)
        canvas.text(canvas.fit(status.text, 24, 1000), 640, 510, 24, WHITE, CENTRE, FontFace.BODY)
        if status.share is not None:
            canvas.text(f"{status.share:.0%}", 640, 330, 54, align=CENTRE, slant=True)
            widgets.progress(canvas, Box(440, 544, 400, 8), status.share)

    def _dialog(self, heading: str, text: str, first: str) -> None:
        canvas = self._ui.canvas
        self._ui.begin_page(heading, first)
        canvas.panel(_DIALOG, PANEL, LINE)
        canvas.text(heading.upper(), _TEXT.x, _DIALOG.y + 54, 34, AMBER, slant=True)
        canvas.paragraph(plain(text, _REASON_LENGTH_MAX), _TEXT.x, _TEXT.y, _TEXT.w, 21)

    def _fail(self, status: JoinFailed) -> MenuAction | None:
        self._dialog("Not connected", status.reason, "Rejoin")
        return MenuAction.RETRY if widgets.button(self._ui, "Rejoin", _RIGHT, main=True) else None

    def _ask_password(self, status: NeedsPassword) -> Password | None:
        ui = self._ui
        heading = "Wrong password" if status.was_wrong else "Password needed"
        self._dialog(heading, "This server is locked. Its host can give you the password.", "Password")
        if ui.just_opened:
            self._password, ui.editing = "", "Password"
        form = Form(ui, _TEXT.down(1, 30))
        self._password, entered = form.field("Password", self._password, PASSWORD_LENGTH_MAX, secret=True)
        joins = widgets.button(ui, "Join", _RIGHT, main=True)
        return Password(self._password) if joins or entered else None

    def _ask_trust(self, status: KeyMismatch) -> MenuAction | None:
        canvas = self._ui.canvas
        text = (
            "The server may have been set up again, or someone may be posing as it. "
            "Ask its host for the fingerprint before you trust it."
        )
        # The highlight starts on the safe answer.
        self._dialog("The server's key has changed", text, "Back")
        keys = (("Known", status.known_fingerprint, MUTED), ("New", status.new_fingerprint, WHITE))
        for index, (label, fingerprint, colour) in enumerate(keys):
            y = _TEXT.y + 104 + 42 * index
            widgets.caption(canvas, label, _TEXT.x, y)
            canvas.text(fingerprint, _TEXT.x + 80, y, 22, colour)
        return MenuAction.TRUST if widgets.button(self._ui, "Trust the new key", _RIGHT) else None
