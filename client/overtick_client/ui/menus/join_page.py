"""Join page: the player picks a server by address, from the profile's lists, or from a LAN search."""

from collections.abc import Callable
from typing import Final

from imgui_bundle import imgui

from overtick.errors import UserError
from overtick.net.address import parse_address
from overtick_client.connect.query import ServerInfo
from overtick_client.connect.targets import Join
from overtick_client.platform.interface import Platform
from overtick_client.profile.saves import Servers
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.canvas import CENTRE, RIGHT, Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.formatting import mode_title
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, WHITE, FontFace, ping_colour
from overtick_client.ui.menus import page
from overtick_client.ui.menus.server_browser import ServerBrowser

_LAN: Final = "Local network"
_EMPTY: Final = {
    "Recent": "Servers that you join appear here.",
    "Favourites": "Mark a server with its star to keep it here.",
    _LAN: "No server has answered on this network.",
}
_ADDRESS: Final = Box(page.MARGIN, 140, 860, 44)
_ROW: Final = Box(page.MARGIN, 278, 1070, 40)
_ROWS: Final = 7
_COLUMNS: Final = {"Server": 18, "Map": 500, "Mode": 660, "Players": 850, "Ping": 980}
_ADDRESS_LENGTH_MAX: Final = 260


class JoinPage:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        self._ui, self._clock = ui, platform.clock
        self._browser = ServerBrowser(platform)
        self._address = self._error = ""
        self._tab = "Recent"
        self._first_row = 0

    def close(self) -> None:
        self._browser.close()

    def draw(self, servers: Servers, back: Callable[[], None]) -> Join | None:
        ui, browser = self._ui, self._browser
        ui.begin_page("join", "Address", back)
        page.backdrop(ui)
        page.title(ui.canvas, "Join a server", "Online")
        typed = self._enter_address()
        tab = widgets.tabs(ui, list(_EMPTY), self._tab, Box(page.MARGIN + 4, 204, 190, 36))
        asks_again = widgets.button(ui, "Search" if tab == _LAN else "Refresh", page.GO)
        if ui.just_opened and tab == _LAN:
            tab = "Recent"  # The network is searched only when the player asks.
        saved = servers.recent if tab == "Recent" else servers.favourites
        now_s = self._clock.now_s()
        if asks_again or tab != self._tab or ui.just_opened:
            self._tab, self._first_row = tab, 0
            if tab == _LAN:
                browser.search_lan(now_s)
            else:
                browser.ask(saved, now_s)
        browser.poll(now_s)
        picked = self._list(browser.found() if tab == _LAN else browser.answers(saved), servers, now_s)
        return typed or picked

    def _enter_address(self) -> Join | None:
        ui, form, before = self._ui, Form(self._ui, _ADDRESS), self._address
        self._address, entered = form.field("Address", before, _ADDRESS_LENGTH_MAX, empty="host or host:port")
        if self._address != before:
            self._error = ""
        if widgets.button(ui, "Join", Box(page.GO.x, _ADDRESS.y + 1, 240, 42), main=True) or entered:
            try:
                parse_address(self._address)
                return Join(self._address.strip())
            except UserError:
                self._error = "Write HOST, HOST:PORT or [IPv6]:PORT."
        ui.canvas.text(self._error, page.CONTENT.right, 222, 18, AMBER, RIGHT)
        return None

    def _list(self, listed: dict[str, ServerInfo | None], servers: Servers, now_s: float) -> Join | None:
        ui, canvas, waiting = self._ui, self._ui.canvas, self._browser.is_waiting(now_s)
        for heading, x in _COLUMNS.items():
            widgets.caption(canvas, heading, _ROW.x + x, _ROW.y - 16)
        if not listed:
            text = "Searching…" if waiting and self._tab == _LAN else _EMPTY[self._tab]
            canvas.text(text, 640, 410, 20, MUTED, CENTRE, FontFace.BODY)
        picked = None
        for place, address in enumerate(self._scroll(list(listed))):
            box = _ROW.down(place)
            state = ui.interact(f"server {address}", box, canvas.fit(address, 17, 700))
            widgets.row_background(canvas, box, state.focused)
            self._describe(address, listed[address], box, waiting)
            if state.accepted:
                picked = Join(address)
            star_box = Box(box.right + 4, box.y, 46, box.h)
            star = ui.interact(f"star {address}", star_box, "Keep it among the favourites.")
            widgets.row_background(canvas, star_box, star.focused)
            star_colour = AMBER if address in servers.favourites else LINE
            canvas.icon(icons.STAR, star_box.mid_x, box.mid_y, 18, star_colour)
            if star.accepted:
                servers.toggle_favourite(address)
        return picked

    def _scroll(self, addresses: list[str]) -> list[str]:
        """Returns the rows in view. The wheel scrolls them, and so does a highlight that reaches an end."""
        first = self._first_row - round(imgui.get_io().mouse_wheel)
        highlighted = self._ui.focused.partition(" ")[2]
        if highlighted in addresses and self._ui.moved:
            index = addresses.index(highlighted)
            first = min(max(first, index + 2 - _ROWS), index - 1)
        self._first_row = first = max(min(first, len(addresses) - _ROWS), 0)
        if len(addresses) > _ROWS:
            share = _ROWS * (_ROW.h + 4) / len(addresses)
            self._ui.canvas.rect(page.CONTENT.right + 6, _ROW.y + first * share, 4, _ROWS * share - 4, CYAN)
        return addresses[first : first + _ROWS]

    def _describe(self, address: str, info: ServerInfo | None, box: Box, waiting: bool) -> None:
        canvas = self._ui.canvas
        cells = [(address, MUTED), ("Asking…" if waiting else "No answer", MUTED)]
        if info:
            is_full = info.players - info.bots >= info.max_players
            cells = [(text, WHITE) for text in (info.name, info.map, mode_title(info.mode))]
            cells.append((f"{info.players}/{info.max_players}", AMBER if is_full else WHITE))
            cells.append((f"{info.ping_ms} ms", ping_colour(info.ping_ms)))
            if info.locked:
                canvas.icon(icons.LOCK, box.x + _COLUMNS["Map"] - 22, box.mid_y, 16, AMBER)
        edges = [*_COLUMNS.values(), box.w + 30]
        for (text, colour), x, end in zip(cells, edges, edges[1:], strict=False):
            canvas.text(text, box.x + x, box.mid_y, 19, colour, face=FontFace.BODY, width_max=end - x - 32)
