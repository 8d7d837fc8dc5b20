"""Join page: the player picks a server by address or invitation, from their own, the LAN's or a list's."""

from collections.abc import Callable
from typing import Final

from overtick.errors import UserError
from overtick.net.address import INVITATION_SCHEME, parse_address
from overtick.text import plain
from overtick_client.connect.internet_browser import InternetBrowser
from overtick_client.connect.targets import Join
from overtick_client.platform.interface import Platform
from overtick_client.profile.saves import Servers
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.theme import AMBER
from overtick_client.ui.menus import page
from overtick_client.ui.menus.internet_tab import InternetTab
from overtick_client.ui.menus.server_browser import ServerBrowser
from overtick_client.ui.menus.server_table import ServerTable

_LAN: Final = "Local network"
_INTERNET: Final = "Internet"
_EMPTY: Final = {
    "Recent": "Servers that you join appear here.",
    "Favourites": "Mark a server with its star to keep it here.",
    _LAN: "No server has answered on this network.",
}
_ADDRESS: Final = Box(page.MARGIN, 140, 860, 44)
_PASTE: Final = Box(page.GO.x, _ADDRESS.y + 1, 116, 42)
_ADDRESS_LENGTH_MAX: Final = 360


class JoinPage:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        assert platform.open_query_socket is not None
        assert platform.start_download is not None
        self._ui, self._clock, self._read_clipboard = ui, platform.clock, platform.read_clipboard
        self._browser = ServerBrowser(platform.look_up, platform.open_query_socket())
        self._internet = InternetTab(
            ui, InternetBrowser(platform.open_query_socket(), platform.start_download)
        )
        self._table = ServerTable(ui, top=278)
        self._address = self._error = ""
        self._tab = "Recent"

    def close(self) -> None:
        self._browser.close()
        self._internet.close()

    def draw(self, servers: Servers, back: Callable[[], None]) -> Join | None:
        ui, now_s = self._ui, self._clock.now_s()
        ui.begin_page("join", "Address", back)
        page.backdrop(ui)
        page.title(ui.canvas, "Join a server", "Online")
        typed = self._enter_address()
        tab = widgets.tabs(ui, [*_EMPTY, _INTERNET], self._tab, Box(page.MARGIN + 4, 204, 190, 36))
        if ui.just_opened and tab == _LAN:
            tab = "Recent"  # The network is searched only when the player asks.
        is_new, self._tab = tab != self._tab or ui.just_opened, tab
        if is_new:
            self.close()
        picked = self._internet.draw(servers, now_s) if tab == _INTERNET else self._draw_own(servers, is_new)
        return typed or picked

    def _enter_address(self) -> Join | None:
        ui, form, before = self._ui, Form(self._ui, _ADDRESS), self._address
        empty = f"host, host:port, or an {INVITATION_SCHEME} invitation"
        self._address, entered = form.field("Address", before, _ADDRESS_LENGTH_MAX, empty=empty)
        if widgets.button(ui, "Paste", _PASTE, "Paste the invitation that a friend sent you."):
            self._address = plain(self._read_clipboard(), _ADDRESS_LENGTH_MAX)
            ui.focus("Join")
        if self._address != before:
            self._error = ""
        if widgets.button(ui, "Join", _PASTE.across(1), main=True) or entered:
            try:
                parse_address(self._address)
                return Join(self._address.strip())
            except UserError:
                self._error = _advice(self._address)
        ui.canvas.text(self._error, page.CONTENT.right, 128, 17, AMBER, RIGHT)
        return None

    def _draw_own(self, servers: Servers, is_new: bool) -> Join | None:
        """Draws one of the tabs that need no list: Recent, Favourites or Local network."""
        browser, table, tab, now_s = self._browser, self._table, self._tab, self._clock.now_s()
        saved = servers.recent if tab == "Recent" else servers.favourites
        if widgets.button(self._ui, "Search" if tab == _LAN else "Refresh", page.GO) or is_new:
            table.first_row = 0
            if tab == _LAN:
                browser.search_lan(now_s)
            else:
                browser.ask(saved, now_s)
        browser.poll(now_s)
        rows = browser.found() if tab == _LAN else browser.answers(saved, now_s)
        table.headings()
        if not rows:
            table.say("Searching…" if browser.is_waiting(now_s) and tab == _LAN else _EMPTY[tab])
        return table.draw(len(rows), lambda first, count: rows[first : first + count], servers)


def _advice(mistyped: str) -> str:
    start = mistyped.strip().lower()
    if start.startswith(("http://", "https://")):
        return "That link is for a web browser. The game takes an invitation or an address."
    if start.startswith(INVITATION_SCHEME):
        return "The invitation is cut short or mistyped. Copy all of it."
    return "Write HOST, HOST:PORT or [IPv6]:PORT, or paste an invitation."
