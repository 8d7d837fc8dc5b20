"""Text entry: ImGui's text box in the game's style, and letter-by-letter entry for a gamepad."""

import string
from typing import Final

from imgui_bundle import ImVec2, imgui

from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.theme import CYAN, INK, WHITE, FontFace

_BARE_WINDOW: Final = (
    imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_move
)
_PAD_LETTERS: Final = string.ascii_lowercase + string.digits + ".:/#-_ " + string.ascii_uppercase


def text_box(
    canvas: UiCanvas, name: str, box: Box, text: str, length_max: int, *, secret: bool = False
) -> tuple[str, bool | None]:
    """A box that takes the keyboard as it appears.

    Returns its text and its state: None while typing goes on, True on Enter, and False if it was left in
    another way.
    """
    imgui.set_next_window_pos(canvas.at(box.x, box.mid_y - 10))
    imgui.set_next_window_size(ImVec2(box.w * canvas.scale, box.h * canvas.scale))
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(0, 0))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 0))
    imgui.push_style_color(imgui.Col_.frame_bg, 0)
    imgui.push_style_color(imgui.Col_.nav_cursor, 0)
    imgui.push_font(canvas.fonts[FontFace.BOLD], 20 * canvas.scale / imgui.get_style().font_scale_main)
    imgui.begin(name, flags=_BARE_WINDOW)
    if imgui.is_window_appearing():
        imgui.set_keyboard_focus_here()
    imgui.set_next_item_width(-1)
    flags = imgui.InputTextFlags_.auto_select_all | (imgui.InputTextFlags_.password if secret else 0)
    _, text = imgui.input_text("##text", text, flags)
    if len(text) > length_max and (state := imgui.internal.get_input_text_state(imgui.get_item_id())):
        state.reload_user_buf_and_move_to_end()
    entered = imgui.is_key_pressed(imgui.Key.enter) if imgui.is_item_deactivated() else None
    imgui.end()
    imgui.pop_font()
    imgui.pop_style_color(2)
    imgui.pop_style_var(2)
    return text[:length_max], entered


def draw_composition(font: imgui.ImFont, text: str, x: float, y: float, height: float) -> None:
    """Draws an input method's unfinished text at the caret, underlined and over the text box."""
    imgui.push_font(font, height / imgui.get_style().font_scale_main)
    width = imgui.calc_text_size(text, hide_text_after_double_hash=False).x
    imgui.pop_font()
    layer, corner = imgui.get_foreground_draw_list(), ImVec2(x + width, y + height)
    layer.add_rect_filled(ImVec2(x, y), corner, INK)
    layer.add_text(font, height, ImVec2(x, y), WHITE, text)
    layer.add_rect_filled(ImVec2(x, y + height - 1), corner, CYAN)


def edit_with_gamepad(text: str, dx: int, dy: int) -> str:
    """Right adds a letter, left removes one, and up and down change the last."""
    if dx < 0:
        return text[:-1]
    if dx > 0 or (dy and not text):
        return text + (text[-1:] or _PAD_LETTERS[0])
    if dy:
        return text[:-1] + _PAD_LETTERS[(_PAD_LETTERS.find(text[-1]) + dy) % len(_PAD_LETTERS)]
    return text
