"""Replays page: the recordings on this machine, the newest first."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Final

from overtick.errors import UserError
from overtick.files.replays import newest_first, own_replays_folder
from overtick.replay.reader import Recording
from overtick.text import plain
from overtick_client.connect.targets import Watch
from overtick_client.platform.interface import Platform
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import clock
from overtick_client.ui.common.theme import AMBER, MUTED, WHITE, FontFace
from overtick_client.ui.menus import page

_ROW: Final = Box(page.MARGIN, 150, 960, 50)
_ROWS: Final = 8
_EMPTY: Final = "Your own matches are recorded here. On a server that records, save a match from its results."


class ReplaysPage:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        self._ui, self._export = ui, platform.export_file
        self._paths: list[Path] = []
        self._first = 0
        self._opened = cache(_open)
        self._outcome = ""

    def draw(self, back: Callable[[], None]) -> Watch | None:
        ui = self._ui
        ui.begin_page("replays", "replay 0", back)
        if ui.just_opened:
            self._paths, self._first = [path for path, _ in newest_first(own_replays_folder())], 0
            self._opened, self._outcome = cache(_open), ""
        page.backdrop(ui)
        page.title(ui.canvas, "Replays", "Or drop a file on the window")
        if not self._paths:
            ui.canvas.paragraph(_EMPTY, page.MARGIN, _ROW.y + 20, 900, 22, MUTED)
        shown = enumerate(self._paths[self._first : self._first + _ROWS])
        chosen = [path for row, path in shown if self._row(row, path)]
        for label, step, box in (("Newer", -_ROWS, page.GO.across(-1)), ("Older", _ROWS, page.GO)):
            if 0 <= self._first + step < len(self._paths) and widgets.button(ui, label, box):
                self._first += step
        ui.canvas.text(self._outcome, page.BACK.right + 24, page.BACK.mid_y, 15, AMBER, width_max=440)
        return Watch(chosen[0]) if chosen else None

    def _row(self, row: int, path: Path) -> bool:
        ui, canvas, box, recording = self._ui, self._ui.canvas, _ROW.down(row), self._opened(path)
        state, y = ui.interact(f"replay {row}", box, plain(path.name, 80)), box.mid_y
        widgets.row_background(canvas, box, state.focused)
        if isinstance(recording, str):
            canvas.text(recording, box.x + 18, y, 17, AMBER, face=FontFace.BODY, width_max=box.w - 36)
            return False
        header, picture = recording.header, Box(box.x + 8, box.y + 4, 76, box.h - 8)
        canvas.picture(ui.picture(header.map, small=True), picture)
        canvas.text(plain(header.title, 64).upper(), box.x + 98, y, 22, slant=True, width_max=230)
        mode = plain(header.rules.traits.title if header.rules.traits else "", 64)
        for text, x, width in ((mode, 340, 170), (plain(header.server, 64), 520, 170)):
            canvas.text(text, box.x + x, y, 18, WHITE, face=FontFace.BODY, width_max=width)
        canvas.text(f"{datetime.fromtimestamp(header.started):%Y-%m-%d %H:%M}", box.x + 700, y, 17, MUTED)
        canvas.text(
            clock(recording.duration_s),
            box.right - 16,
            y,
            20,
            WHITE if recording.is_complete else AMBER,
            RIGHT,
        )
        copy = Box(box.right + 12, box.y + 6, 144, box.h - 12)
        copy_state = ui.interact(f"copy {row}", copy, "Saves a copy, which is never deleted to make room.")
        widgets.button_face(canvas, "Keep", copy, copy_state.focused)
        if copy_state.accepted:
            self._keep(path)
        return state.accepted

    def _keep(self, path: Path) -> None:
        try:
            self._outcome = f"Saved to {self._export(path.name, path.read_bytes())}"
        except (UserError, OSError) as error:
            self._outcome = str(error)


def _open(path: Path) -> Recording | str:
    try:
        return Recording(path)
    except UserError as error:
        return plain(str(error).replace(str(path), path.name), 200)
