"""The form in which a player adds and removes server lists."""

from typing import Final

from overtick.errors import UserError
from overtick.net.listing import LISTS_MAX, URL_LENGTH_MAX
from overtick.text import plain
from overtick_client.connect.server_lists import ServerList
from overtick_client.profile.saves import Servers
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.formatting import counted
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, PANEL, FontFace
from overtick_client.ui.menus import page

_URL: Final = Box(page.MARGIN, 250, 860, 44)
_ROW: Final = Box(page.MARGIN, 302, 1000, 32)
_NOTE: Final = Box(page.MARGIN, 316, 1120, 250)
_NO_LISTS: Final = {
    "You have no server list yet": (
        "Overtick comes with none, because the project runs none. Lists are run by communities: "
        "ask yours for its URL, and add it above."
    ),
    "To start one": (
        "Run  overtick-list --http 0.0.0.0:8080  on a machine that the internet can reach, and hand out "
        "its URL. A server appears on it when it is started with  overtick-server --list URL"
    ),
}


class ListsForm:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._url = self._error = ""

    def draw(self, servers: Servers, states: dict[str, ServerList]) -> None:
        ui = self._ui
        self._enter_url(servers)
        if not servers.lists:
            self._explain()
        for place, url in enumerate(servers.lists[:LISTS_MAX]):
            box = _ROW.down(place)
            removal = ui.interact(
                f"remove {url}", Box(box.x, box.y, page.CONTENT.w, box.h), "Remove this list."
            )
            self._describe(url, states.get(url, ServerList()), box)
            widgets.button_face(ui.canvas, "Remove", Box(box.right + 8, box.y, 110, box.h), removal.focused)
            if removal.accepted and not (removal.clicked and box.contains(ui.canvas.mouse())):
                servers.lists.remove(url)

    def _enter_url(self, servers: Servers) -> None:
        ui, before = self._ui, self._url
        example = "https://list.example.org"
        self._url, entered = Form(ui, _URL).field("A list's URL", before, URL_LENGTH_MAX, empty=example)
        self._error = self._error if self._url == before else ""
        if widgets.button(ui, "Add the list", Box(page.GO.x, _URL.y + 1, 240, 42)) or entered:
            try:
                servers.add_list(self._url)
                self._url = ""
            except UserError as error:
                self._error = str(error)
        ui.canvas.paragraph(self._error, page.BACK.right + 20, page.BACK.y, 690, 17, AMBER)

    def _describe(self, url: str, state: ServerList, box: Box) -> None:
        canvas = self._ui.canvas
        widgets.row_background(canvas, box, focused=False)
        canvas.text(plain(url, URL_LENGTH_MAX), box.x + 18, box.mid_y, 18, face=FontFace.BODY, width_max=370)
        text = state.problem or (counted(len(state.servers), "server") if state.is_read else "Reading…")
        colour = AMBER if state.problem else MUTED
        canvas.text(text, box.x + 410, box.mid_y, 17, colour, face=FontFace.BODY, width_max=box.w - 420)

    def _explain(self) -> None:
        canvas = self._ui.canvas
        canvas.panel(_NOTE, PANEL, LINE)
        for index, (heading, text) in enumerate(_NO_LISTS.items()):
            y = _NOTE.y + 38 + 112 * index
            canvas.text(heading.upper(), _NOTE.x + 30, y, 24, CYAN, slant=True)
            canvas.paragraph(text, _NOTE.x + 30, y + 22, _NOTE.w - 60, 20)
