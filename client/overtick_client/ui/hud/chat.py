"""Chat box: the newest chat lines, and the field in which to type one."""

from collections.abc import Sequence
from typing import Final

from imgui_bundle import imgui

from overtick.text import CHAT_LENGTH_MAX
from overtick_client.match_view import ChatLine
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.choices import SendChat
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.text_entry import text_box
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, GREEN, PANEL, WHITE
from overtick_client.ui.hud.vitals import EDGE

SHOWN_S: Final = 10.0
_LINES_SHOWN: Final = 5
_LINES_WHILE_OPEN: Final = 14
_WIDTH: Final = 460
_SIZE: Final = 17


class ChatBox:
    def __init__(self, ui: UiContext) -> None:
        self.is_open = False
        self.muted: set[str] = set()  # Muted by name, since a player's entity changes with the map.
        self._ui = ui
        self._team_only = self._drawn = False
        self._text = ""
        self._lines_back = 0
        self._newest: ChatLine | None = None

    def open(self, team: bool) -> None:
        self.is_open, self._team_only, self._text, self._lines_back = True, team, "", 0

    def close_unless_drawn(self) -> None:
        """Closes the box if this frame did not draw it, since a hidden box must not keep the keyboard."""
        self.is_open, self._drawn = self.is_open and self._drawn, False

    def draw(self, log: Sequence[ChatLine], now_s: float, at_foot: bool = False) -> SendChat | None:
        """Draws the newest lines, above the gauges or `at_foot`. Returns what the player has just entered."""
        canvas, self._drawn = self._ui.hud_canvas, True
        bottom = canvas.height - ((44 if self.is_open else 6) if at_foot else 132)
        entered = self._type(canvas, Box(EDGE, bottom + 4, _WIDTH, 32)) if self.is_open else None
        lines = self._visible(log, now_s - SHOWN_S)
        if log and log[-1] is not self._newest:
            self._newest = log[-1]
            if self._newest in lines:
                self._ui.sounds.append("chat")
        for line in reversed(lines[-3:] if at_foot and not self.is_open else lines):
            bottom = _draw_line(canvas, line, bottom)
            if bottom < canvas.height * 0.25:
                break
        return entered

    def _visible(self, log: Sequence[ChatLine], oldest_s: float) -> list[ChatLine]:
        """The lines to show: the recent ones, or a page of the history while the box is open."""
        if not (self.is_open or (log and log[-1].time_s > oldest_s)):
            return []
        heard = [line for line in log if not (line.actor and line.name in self.muted)]
        if self.is_open:
            self._lines_back = max(min(self._lines_back, len(heard) - _LINES_SHOWN), 0)
            return heard[: len(heard) - self._lines_back][-_LINES_WHILE_OPEN:]
        return [line for line in heard[-_LINES_SHOWN:] if line.time_s > oldest_s]

    def _type(self, canvas: UiCanvas, box: Box) -> SendChat | None:
        colour = GREEN if self._team_only else CYAN
        canvas.rect(*box, PANEL)
        canvas.rect(box.x, box.bottom - 2, box.w, 2, colour)
        audience = "Team" if self._team_only else "All"
        indent = 22 + widgets.caption(canvas, audience, box.x + 10, box.mid_y, colour)
        inside = Box(box.x + indent, box.y, box.w - indent - 8, box.h)
        self._text, entered = text_box(canvas, "chat", inside, self._text, CHAT_LENGTH_MAX)
        pages = imgui.is_key_pressed(imgui.Key.page_up) - imgui.is_key_pressed(imgui.Key.page_down)
        self._lines_back += pages * _LINES_SHOWN
        self.is_open = entered is None and not self._ui.uses_gamepad
        return SendChat(self._text, self._team_only) if entered and self._text.strip() else None


def _draw_line(canvas: UiCanvas, line: ChatLine, bottom: float) -> float:
    """Draws one chat line above `bottom`, and returns the y of its top."""
    suffix = " (team):" if line.team_only else ":"
    speaker = canvas.fit(line.name, _SIZE, 170) + suffix if line.actor else ""
    indent = canvas.measure(speaker, _SIZE) + (14 if speaker else 8)
    width, height = canvas.paragraph_size(line.text, _WIDTH - indent - 8, _SIZE)
    top = bottom - height - 5
    canvas.rect(EDGE, top, indent + width + 8, height + 4, GLASS)
    canvas.text(speaker, EDGE + 8, top + 2 + _SIZE / 2, _SIZE, GREEN if line.team_only else CYAN)
    colour = WHITE if line.actor else AMBER
    canvas.paragraph(line.text, EDGE + indent, top + 2, _WIDTH - indent - 8, _SIZE, colour)
    return top
