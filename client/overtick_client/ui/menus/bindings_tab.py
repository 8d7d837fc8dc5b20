"""Key bindings: the tab of the settings on which the player rebinds controls."""

from typing import Final

from overtick.sim.weapons import WEAPONS
from overtick_client.platform.controls import RESERVED
from overtick_client.profile.bindings import WEAPON_ACTIONS, Action, Bindings, bind, default_bindings
from overtick_client.profile.settings import Settings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import AMBER, CYAN, INK, LINE, MUTED, ROW, WHITE, FontFace
from overtick_client.ui.menus import page

_ROWS_PER_COLUMN: Final = 15
_SLOTS: Final = 3
_ROW: Final = Box(page.MARGIN, 188, 550, 25)
_HINT: Final = "Select a place, then press a key or a button. Delete clears it."


class BindingsTab:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._listening: tuple[Action, str | None] | None = None  # the action, and the control to replace

    def draw(self, settings: Settings) -> None:
        ui = self._ui
        for index, action in enumerate(Action):
            column, line = divmod(index, _ROWS_PER_COLUMN)
            self._row(settings.keys, action, _ROW.down(line, 2).across(column, 20))
        if widgets.button(ui, "Reset keys", page.GO, "Puts every key and button back."):
            settings.keys = default_bindings()
        if self._listening:
            ui.hint = f"Press a key or a button for {_name(self._listening[0])}. Esc cancels."
            ui.intercept = lambda control: self._on_control(settings.keys, control)
            ui.hold_focus()

    def _row(self, keys: Bindings, action: Action, box: Box) -> None:
        ui, canvas = self._ui, self._ui.canvas
        canvas.rect(*box, ROW)
        controls = keys[action][:]
        colour = WHITE if controls else AMBER
        canvas.text(_name(action), box.x + 12, box.mid_y, 17, colour, face=FontFace.BODY)
        for slot in range(_SLOTS):
            control = controls[slot] if slot < len(controls) else None
            cell = Box(box.x + 150, box.y + 2, 128, box.h - 4).across(slot, 5)
            state = ui.interact(f"{action} {slot}", cell, _HINT)
            if state.accepted:
                self._listening = (action, control)
            elif state.focused and control and ui.delete_pressed:
                keys[action].remove(control)
            label = ui.control_label(control) if control else "·"
            text = "Press…" if state.focused and self._listening else label
            background = (AMBER if self._listening else CYAN) if state.focused else LINE if control else ROW
            canvas.slanted_box(*cell, background)
            ink = INK if state.focused else WHITE if control else MUTED
            canvas.text(text, cell.mid_x, cell.mid_y, 14, ink, CENTRE, width_max=cell.w - 6)

    def _on_control(self, keys: Bindings, control: str) -> bool:
        if self._listening and control not in RESERVED:
            action, replacing = self._listening
            bind(keys, action, control, replacing)
        self._listening = None
        return True


def _name(action: Action) -> str:
    if action in WEAPON_ACTIONS:
        return WEAPONS[WEAPON_ACTIONS.index(action)].name.title()
    return action.replace("order_", "bots: ").replace("_", " ").capitalize()
