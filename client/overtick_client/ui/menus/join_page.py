"""Joining a server: by address, from the profile's lists, or from a search of the local network."""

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
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.menu import Menu
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, WHITE, Face, ping_colour
from overtick_client.ui.common.wording import mode_title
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
    def __init__(self, menu: Menu, platform: Platform) -> None:
        self._menu, self._clock = menu, platform.clock
        self._browser = ServerBrowser(platform)
        self._address = self._mistake = ""
        self._tab = "Recent"
        self._first_row = 0

    def close(self) -> None:
        self._browser.close()

    def draw(self, servers: Servers, back: Callable[[], None]) -> Join | None:
        menu, browser = self._menu, self._browser
        menu.page("join", "Address", back)
        page.backdrop(menu)
        page.title(menu.canvas, "Join a server", "Online")
        typed = self._enter_address()
        tab = widgets.tabs(menu, list(_EMPTY), self._tab, Box(page.MARGIN + 4, 204, 190, 36))
        asks_again = widgets.button(menu, "Search" if tab == _LAN else "Refresh", page.GO)
        if menu.just_opened and tab == _LAN:
            tab = "Recent"  # The network is searched only when the player asks.
        saved = servers.recent if tab == "Recent" else servers.favourites
        now_s = self._clock.now_s()
        if asks_again or tab != self._tab or menu.just_opened:
            self._tab, self._first_row = tab, 0
            if tab == _LAN:
                browser.search_lan(now_s)
            else:
                browser.ask(saved, now_s)
        browser.poll(now_s)
        picked = self._list(browser.found() if tab == _LAN else browser.answers(saved), servers, now_s)
        return typed or picked

    def _enter_address(self) -> Join | None:
        menu, form, before = self._menu, Form(self._menu, _ADDRESS), self._address
        self._address, entered = form.field("Address", before, _ADDRESS_LENGTH_MAX, empty="host or host:port")
        if self._address != before:
            self._mistake = ""
        if widgets.button(menu, "Join", Box(page.GO.x, _ADDRESS.y + 1, 240, 42), main=True) or entered:
            try:
                parse_address(self._address)
                return Join(self._address.strip())
            except UserError:
                self._mistake = "Write HOST, HOST:PORT or [IPv6]:PORT."
        menu.canvas.text(self._mistake, page.CONTENT.right, 222, 18, AMBER, RIGHT)
        return None

    def _list(self, listed: dict[str, ServerInfo | None], servers: Servers, now_s: float) -> Join | None:
        menu, canvas, waiting = self._menu, self._menu.canvas, self._browser.is_waiting(now_s)
        for heading, x in _COLUMNS.items():
            widgets.caption(canvas, heading, _ROW.x + x, _ROW.y - 16)
        if not listed:
            text = "Searching…" if waiting and self._tab == _LAN else _EMPTY[self._tab]
            canvas.text(text, 640, 410, 20, MUTED, CENTRE, Face.BODY)
        picked = None
        for place, address in enumerate(self._scroll(list(listed))):
            box = _ROW.down(place)
            touch = menu.touch(f"server {address}", box, canvas.fit(address, 17, 700))
            widgets.row_ground(canvas, box, touch.focused)
            self._describe(address, listed[address], box, waiting)
            if touch.accepted:
                picked = Join(address)
            star_box = Box(box.right + 4, box.y, 46, box.h)
            star = menu.touch(f"star {address}", star_box, "Keep it among the favourites.")
            widgets.row_ground(canvas, star_box, star.focused)
            canvas.icon(
                icons.STAR, star_box.mid_x, box.mid_y, 18, AMBER if address in servers.favourites else LINE
            )
            if star.accepted:
                servers.toggle_favourite(address)
        return picked

    def _scroll(self, addresses: list[str]) -> list[str]:
        """The rows in view. The wheel moves them, and so does a highlight that reaches the last one."""
        first = self._first_row - round(imgui.get_io().mouse_wheel)
        highlighted = self._menu.focused.partition(" ")[2]
        if highlighted in addresses and self._menu.moved:
            index = addresses.index(highlighted)
            first = min(max(first, index + 2 - _ROWS), index - 1)
        self._first_row = first = max(min(first, len(addresses) - _ROWS), 0)
        if len(addresses) > _ROWS:
            share = _ROWS * (_ROW.h + 4) / len(addresses)
            self._menu.canvas.rect(page.CONTENT.right + 6, _ROW.y + first * share, 4, _ROWS * share - 4, CYAN)
        return addresses[first : first + _ROWS]

    def _describe(self, address: str, info: ServerInfo | None, box: Box, waiting: bool) -> None:
        canvas = self._menu.canvas
        cells = [(address, MUTED), ("Asking…" if waiting else "No answer", MUTED)]
        if info:
            cells = [
                (info.name, WHITE),
                (info.map, WHITE),
                (mode_title(info.mode), WHITE),
                (
                    f"{info.players}/{info.max_players}",
                    AMBER if info.players - info.bots >= info.max_players else WHITE,
                ),
                (f"{info.ping_ms} ms", ping_colour(info.ping_ms)),
            ]
            if info.locked:
                canvas.icon(icons.LOCK, box.x + _COLUMNS["Map"] - 22, box.mid_y, 16, AMBER)
        edges = [*_COLUMNS.values(), box.w + 30]
        for (text, colour), x, end in zip(cells, edges, edges[1:], strict=False):
            canvas.text(text, box.x + x, box.mid_y, 19, colour, face=Face.BODY, width_max=end - x - 32)
