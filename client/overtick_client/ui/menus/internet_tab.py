"""The join page's Internet tab: the servers of the player's lists, with filters and sorting."""

from typing import Final

from overtick.net.a2s import TEXT_LENGTH_MAX
from overtick.sim.modes.catalogue import MODES
from overtick_client.connect.internet_browser import InternetBrowser
from overtick_client.connect.ranking import ServerFilter
from overtick_client.connect.targets import Join
from overtick_client.profile.saves import Servers
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.formatting import counted, mode_title
from overtick_client.ui.common.theme import AMBER, MUTED, FontFace
from overtick_client.ui.menus import page
from overtick_client.ui.menus.lists_form import ListsForm
from overtick_client.ui.menus.server_table import ServerTable

_SEARCH: Final = Box(page.MARGIN, 250, 290, 36)
_MODE: Final = Box(_SEARCH.right + 4, _SEARCH.y, 390, 36)
_CHECK: Final = Box(_MODE.right + 4, _SEARCH.y, 141.3, 36)
_LISTS: Final = Box(page.GO.x - 2 * 180, page.GO.y, 170, 42)


class InternetTab:
    def __init__(self, ui: UiContext, browser: InternetBrowser) -> None:
        self._ui, self._browser = ui, browser
        self._table = ServerTable(ui, top=322)
        self._form = ListsForm(ui)
        self._edits_lists = False

    def close(self) -> None:
        self._browser.close()
        self._table.first_row, self._edits_lists = 0, False

    def draw(self, servers: Servers, now_s: float) -> Join | None:
        ui, browser = self._ui, self._browser
        browser.poll(servers.lists, now_s)
        if self._edits_lists or not servers.lists:
            self._form.draw(servers, browser.lists.lists)
            if servers.lists and widgets.button(ui, "Done", page.GO, main=True):
                self._edits_lists = False
            return None
        self._draw_filters()
        if order := self._table.sorting_headings(browser.order, browser.is_reversed):
            browser.is_reversed = order == browser.order and not browser.is_reversed
            browser.order, self._table.first_row = order, 0
        picked = self._table.draw(len(browser.shown), browser.rows, servers)
        self._draw_state()
        self._edits_lists = widgets.button(ui, "Lists", _LISTS, "Add a server list, or remove one.")
        if widgets.button(ui, "Refresh", _LISTS.across(1, 10), "Read the lists and measure the pings again."):
            browser.close()
        return picked or self._join_best()

    def _draw_filters(self) -> None:
        ui, before = self._ui, self._browser.filter
        text, _ = Form(ui, _SEARCH).field("Search", before.text, TEXT_LENGTH_MAX, empty="name or map")
        modes = {"": "Any", **{name: mode_title(name) for name in MODES}}
        self._browser.filter = ServerFilter(
            text,
            Form(ui, _MODE).choice("Mode", before.mode, modes),
            widgets.check_box(ui, "Not empty", _CHECK, before.hides_empty),
            widgets.check_box(ui, "Not full", _CHECK.across(1, 4), before.hides_full),
            widgets.check_box(ui, "Not locked", _CHECK.across(2, 4), before.hides_locked),
        )

    def _draw_state(self) -> None:
        browser, lists = self._browser, self._browser.lists.lists.values()
        problems = [each.problem for each in lists if each.problem]
        shown, total = len(browser.shown), len(browser.lists.servers)
        if total and not shown:
            self._table.say("No server passes the filters.")
        elif not total and not all(each.is_read for each in lists):
            self._table.say("Reading the lists…")
        elif not total:
            self._table.say(
                f"A list cannot be read. {problems[0]}" if problems else "No server is listed now."
            )
        text = counted(total, "server") if shown == total else f"{shown} of {counted(total, 'server')}"
        text += f"; {counted(len(problems), 'list')} cannot be read" if problems else ""
        colour = AMBER if problems else MUTED
        self._ui.canvas.text(text, _LISTS.x - 20, _LISTS.mid_y, 17, colour, RIGHT, FontFace.BODY)

    def _join_best(self) -> Join | None:
        ui, best = self._ui, None
        is_pressed = widgets.button(ui, "Join the best", page.GO, main=True)
        if ui.focused == "Join the best":
            best = self._browser.best()
            ui.hint = "No open server that passes the filters has answered."
        if best and best.info:
            ui.hint = ui.canvas.fit(f"The best mix of people and ping: {best.info.name}", 17, 700)
        return Join(best.address) if best and is_pressed else None
