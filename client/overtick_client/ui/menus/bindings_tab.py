"""The settings' tab on which controls are rebound."""

from typing import Final

from overtick_client.platform.controls import RESERVED
from overtick_client.profile.bindings import Action, Bindings, bind, default_bindings
from overtick_client.profile.settings import Settings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.canvas import CENTRE, Box
from overtick_client.ui.common.menu import Menu
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, ROW, WHITE, Face
from overtick_client.ui.menus import page

_ROWS_PER_COLUMN: Final = 13
_SLOTS: Final = 3
_ROW: Final = Box(page.MARGIN, 190, 550, 28)
_HINT: Final = "Select a place, then press a key or a button. Delete clears it."


class BindingsTab:
    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._listening: tuple[Action, str | None] | None = None  # the action, and the control to replace

    def draw(self, settings: Settings) -> None:
        menu = self._menu
        for index, action in enumerate(Action):
            column, line = divmod(index, _ROWS_PER_COLUMN)
            self._row(settings.keys, action, _ROW.down(line, 2).across(column, 20))
        if widgets.button(menu, "Reset keys", page.GO, "Puts every key and button back."):
            settings.keys = default_bindings()
        if self._listening:
            menu.hint = f"Press a key or a button for {_name(self._listening[0])}. Esc cancels."
            menu.intercept = lambda control: self._hear(settings.keys, control)
            menu.hold()

    def _row(self, keys: Bindings, action: Action, box: Box) -> None:
        menu, canvas = self._menu, self._menu.canvas
        canvas.rect(*box, ROW)
        controls = keys[action][:]
        canvas.text(_name(action), box.x + 12, box.mid_y, 17, WHITE if controls else AMBER, face=Face.BODY)
        for slot in range(_SLOTS):
            control = controls[slot] if slot < len(controls) else None
            cell = Box(box.x + 150, box.y + 3, 128, box.h - 6).across(slot, 5)
            touch = menu.touch(f"{action} {slot}", cell, _HINT)
            if touch.accepted:
                self._listening = (action, control)
            elif touch.focused and control and menu.clears:
                keys[action].remove(control)
            label = menu.control_label(control) if control else "·"
            text = "Press…" if touch.focused and self._listening else label
            ground = (AMBER if self._listening else CYAN) if touch.focused else LINE if control else ROW
            canvas.plate(*cell, ground)
            ink = INK if touch.focused else WHITE if control else MUTED
            canvas.text(text, cell.mid_x, cell.mid_y, 14, ink, CENTRE, width_max=cell.w - 6)

    def _hear(self, keys: Bindings, control: str) -> bool:
        if self._listening and control not in RESERVED:
            action, replacing = self._listening
            bind(keys, action, control, replacing)
        self._listening = None
        return True


def _name(action: Action) -> str:
    return action.replace("_", " ").capitalize()
