"""The server table: the scrolling rows of the join page, each with its star."""

from collections.abc import Callable
from typing import Final

from imgui_bundle import imgui

from overtick_client.connect.ranking import ServerRow, is_full, people
from overtick_client.connect.targets import Join
from overtick_client.profile.saves import Servers
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import mode_title
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, WHITE, FontFace, ping_colour
from overtick_client.ui.menus import page

_COLUMNS: Final = {"Server": 18, "Map": 440, "Mode": 600, "People": 780, "Bots": 880, "Ping": 956}
_ROW: Final = Box(page.MARGIN, 0, 1070, 40)
_BOTTOM: Final = 586
_THUMB_HEIGHT_MIN: Final = 12


class ServerTable:
    """It fills the page from `top` down to the buttons."""

    def __init__(self, ui: UiContext, top: float) -> None:
        self.first_row = 0
        self._ui = ui
        self._row = _ROW._replace(y=top)
        self._row_count = int((_BOTTOM - top) // (_ROW.h + 4))

    def headings(self) -> None:
        for heading, x in _COLUMNS.items():
            widgets.caption(self._ui.canvas, heading, _ROW.x + x, self._row.y - 16)

    def sorting_headings(self, order: str, is_reversed: bool) -> str | None:
        """Returns the heading that the player has picked."""
        ui, y, picked = self._ui, self._row.y - 16, None
        for heading, x in _COLUMNS.items():
            state = ui.interact(f"by {heading}", Box(_ROW.x + x - 6, y - 12, 72, 24), "Sort by this column.")
            colour = CYAN if state.focused else WHITE if heading == order else MUTED
            width = widgets.caption(ui.canvas, heading, _ROW.x + x, y, colour)
            if heading == order:
                arrow = icons.ARROW_UP if is_reversed else icons.ARROW_DOWN
                ui.canvas.icon(arrow, _ROW.x + x + width + 9, y, 9, colour)
            picked = heading if state.accepted else picked
        return picked

    def say(self, text: str) -> None:
        """Shows a line in place of the rows."""
        self._ui.canvas.text(text, 640, 410, 20, MUTED, CENTRE, FontFace.BODY, width_max=page.CONTENT.w)

    def draw(self, total: int, rows: Callable[[int, int], list[ServerRow]], servers: Servers) -> Join | None:
        """`rows` takes the first row's index and a count."""
        ui, canvas, picked = self._ui, self._ui.canvas, None
        self._scroll(total, rows)
        for place, row in enumerate(rows(self.first_row, self._row_count)):
            box, address = self._row.down(place), row.address
            state = ui.interact(f"server {address}", box, canvas.fit(address, 17, 700))
            widgets.row_background(canvas, box, state.focused)
            self._describe(row, box)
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

    def _scroll(self, total: int, rows: Callable[[int, int], list[ServerRow]]) -> None:
        """The wheel scrolls the rows, and so does a highlight that reaches an end."""
        ui, count = self._ui, self._row_count
        first = self.first_row - round(imgui.get_io().mouse_wheel)
        in_view = [row.address for row in rows(self.first_row, count)] if ui.moved else []
        if (highlighted := ui.focused.partition(" ")[2]) in in_view:
            index = self.first_row + in_view.index(highlighted)
            first = min(max(first, index + 2 - count), index - 1)
        self.first_row = first = max(min(first, total - count), 0)
        if total > count:
            height = count * (_ROW.h + 4) - 4
            thumb = max(height * count / total, _THUMB_HEIGHT_MIN)
            top = self._row.y + (height - thumb) * first / (total - count)
            ui.canvas.rect(page.CONTENT.right + 6, top, 4, thumb, CYAN)

    def _describe(self, row: ServerRow, box: Box) -> None:
        canvas, info = self._ui.canvas, row.info
        cells = [(row.address, MUTED), ("No answer" if row.is_silent else "Asking…", MUTED)]
        if info:
            cells = [(text, WHITE) for text in (info.name, info.map, mode_title(info.mode))]
            cells.append((f"{people(info)}/{info.max_players}", AMBER if is_full(info) else WHITE))
            cells.append((str(info.bots), WHITE if info.bots else MUTED))
            if row.ping_ms is None:
                cells.append(("No answer" if row.is_silent else "…", MUTED))
            else:
                cells.append((f"{row.ping_ms} ms", ping_colour(row.ping_ms)))
            if info.locked:
                canvas.icon(icons.LOCK, box.x + _COLUMNS["Map"] - 22, box.mid_y, 16, AMBER)
        edges = [*_COLUMNS.values(), box.w + 30]
        for (text, colour), x, end in zip(cells, edges, edges[1:], strict=False):
            canvas.text(text, box.x + x, box.mid_y, 19, colour, face=FontFace.BODY, width_max=end - x - 32)
