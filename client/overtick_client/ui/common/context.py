"""Focus navigation: which widget is highlighted, and what the keyboard, mouse and gamepad do to it."""

from collections.abc import Callable
from functools import cache
from typing import Final, Literal, NamedTuple

from imgui_bundle import imgui
from imgui_bundle.imgui import Key

from overtick_client.profile.settings import ColourSettings
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.palette import Palette
from overtick_client.ui.common.pictures import load_picture

MENU_WIDTH: Final = 1280
MENU_HEIGHT: Final = 720

UiSound = Literal["move", "accept", "back", "chat"]

_UP: Final = (Key.up_arrow, Key.gamepad_dpad_up, Key.gamepad_l_stick_up)
_DOWN: Final = (Key.down_arrow, Key.gamepad_dpad_down, Key.gamepad_l_stick_down)
_LEFT: Final = (Key.left_arrow, Key.gamepad_dpad_left, Key.gamepad_l_stick_left)
_RIGHT: Final = (Key.right_arrow, Key.gamepad_dpad_right, Key.gamepad_l_stick_right)
_ACCEPT: Final = (Key.enter, Key.space, Key.gamepad_face_down)
_CLEAR: Final = (Key.delete, Key.backspace, Key.gamepad_face_left)


class WidgetInput(NamedTuple):
    """What the player did to one widget in this frame."""

    focused: bool = False
    accepted: bool = False
    clicked: bool = False
    adjustment: int = 0  # -1 or 1, for a widget that left and right adjust


class UiContext:
    """The state that all screens share. It is an immediate-mode UI's context.

    In each frame a screen calls `begin_page`, and then `interact` for each of its widgets. The highlight
    moves to the nearest widget of the frame before, so no screen has to list an order.
    """

    canvas: UiCanvas  # the menus' fixed area, scaled to fit the window
    hud_canvas: UiCanvas  # the whole window, at the player's UI scale

    def __init__(self, control_label: Callable[[str], str]) -> None:
        self.control_label = control_label  # the name to show for a key or button
        self.picture = cache(load_picture)
        self.palette = Palette(ColourSettings())
        self.uses_gamepad = False
        self.sounds: list[UiSound] = []
        self.hint = ""  # the help text of the highlighted widget
        self.editing: str | None = None  # the text field that has the keyboard
        self.awaits_text: str | None = None  # the highlighted text field, which typing opens
        self.dragging: str | None = None
        self.intercept: Callable[[str], bool] | None = None  # may take a control before the phase does
        self.delete_pressed = self.moved = False  # whether Delete was pressed, and the highlight moved
        self.tab_step = 0
        self.edit_direction = (0, 0)  # the direction that is pressed while a gamepad edits text
        self._page = self.last_page = ""
        self._focus: dict[str, str] = {}
        self._boxes: dict[str, Box] = {}
        self._adjustable: set[str] = set()
        self._accept_pressed = self._clicked = self._mouse_moved = self._focus_locked = False
        self._adjustment = 0

    def begin(self, canvas: UiCanvas, hud_canvas: UiCanvas, interactive: bool, uses_gamepad: bool) -> None:
        self.canvas, self.hud_canvas, self.uses_gamepad = canvas, hud_canvas, uses_gamepad
        self._accept_pressed = self._clicked = self._mouse_moved = self.delete_pressed = self.moved = False
        self._adjustment, self.tab_step, self.edit_direction = 0, 0, (0, 0)
        if not self._page:
            self.editing = None
        elif interactive and not self._focus_locked:
            self._read_mouse()
            if not imgui.get_io().want_text_input:
                self._read_keys()
        self.last_page, self._page, self.hint, self.intercept = self._page, "", "", None
        self._boxes, self._adjustable, self._focus_locked, self.awaits_text = {}, set(), False, None

    def begin_page(self, name: str, first: str = "", back: Callable[[], None] | None = None) -> None:
        """Starts a page. The highlight is on `first` whenever the page opens, if given, or where it was left.

        With `back`, Esc calls that instead of reaching the phase.
        """
        self._page = name
        if self.just_opened:
            # The press that opened this page must not also press a widget on it.
            self._accept_pressed = self._clicked = self._mouse_moved = False
            self._adjustment, self.editing = 0, None
            if first:
                self.focus(first)
        if back:
            self.intercept = lambda control: self._go_back(control, back)

    def hold_focus(self) -> None:
        """Keeps the highlight where it is for the next frame."""
        self._focus_locked = True

    def focus(self, name: str) -> None:
        self._focus[self._page] = name

    @property
    def just_opened(self) -> bool:
        return self._page != self.last_page

    @property
    def focused(self) -> str:
        return self._focus.get(self._page, "")

    def interact(self, name: str, box: Box, hint: str = "", *, adjustable: bool = False) -> WidgetInput:
        self._boxes[name] = box
        if adjustable:
            self._adjustable.add(name)
        hovered = (self._mouse_moved or self._clicked) and box.contains(self.canvas.mouse())
        if hovered and self.focused != name:
            self.sounds.append("move")
        if hovered or not self.focused:
            self.focus(name)
        if self.focused != name:
            return WidgetInput()
        self.hint = hint
        clicked = hovered and self._clicked
        state = WidgetInput(True, self._accept_pressed or clicked, clicked, self._adjustment)
        if state.accepted or state.adjustment:
            self.sounds.append("accept" if state.accepted else "move")
            self._accept_pressed = self._clicked = False
        return state

    def _go_back(self, control: str, back: Callable[[], None]) -> bool:
        if control not in ("escape", "pad_b"):
            return False
        self.sounds.append("back")
        back()
        return True

    def _read_mouse(self) -> None:
        io = imgui.get_io()
        if not imgui.is_mouse_down(0):
            self.dragging = None
        if not io.want_capture_mouse and self.dragging is None:
            self._clicked = imgui.is_mouse_clicked(0)
            self._mouse_moved = bool(io.mouse_delta.x or io.mouse_delta.y) and self.editing is None

    def _read_keys(self) -> None:
        self._accept_pressed = any(imgui.is_key_pressed(key, repeat=False) for key in _ACCEPT)
        self.delete_pressed = _pressed(*_CLEAR)
        tab_turn = _pressed(Key.tab) * (-1 if imgui.get_io().key_shift else 1)
        self.tab_step = tab_turn + _pressed(Key.gamepad_r1) - _pressed(Key.gamepad_l1)
        dx, dy = _pressed(*_RIGHT) - _pressed(*_LEFT), _pressed(*_DOWN) - _pressed(*_UP)
        if self.editing:
            self.edit_direction = (dx, dy)
        elif self._boxes and self.focused not in self._boxes:
            self.focus(next(iter(self._boxes)))
        elif dx and self.focused in self._adjustable:
            self._adjustment = dx
        elif self._boxes and (dx or dy):
            self._move(0 if dy else dx, dy)

    def _move(self, dx: int, dy: int) -> None:
        """Moves the highlight to the nearest widget in that direction. Up and down wrap around."""
        here = self._boxes[self.focused]

        def cost(name: str) -> float:
            box = self._boxes[name]
            ahead = (box.mid_x - here.mid_x) * dx + (box.mid_y - here.mid_y) * dy
            gap_x = max(box.x - here.right, here.x - box.right, 0)
            gap_y = max(box.y - here.bottom, here.y - box.bottom, 0)
            if dx:
                return ahead + 4 * gap_y if ahead > 0 and gap_x else float("inf")
            return (ahead if ahead > 1 else ahead + MENU_HEIGHT) + (MENU_HEIGHT + gap_x if gap_x else 0)

        nearest = min((name for name in self._boxes if name != self.focused), key=cost, default="")
        if nearest and cost(nearest) < float("inf"):
            self.focus(nearest)
            self.moved = True
            self.sounds.append("move")


def _pressed(*keys: Key) -> bool:
    return any(imgui.is_key_pressed(key) for key in keys)
