"""ImGui backend: feeds ImGui the platform's input events, and draws it with the current OpenGL context."""

import string
import sys
from typing import Final

from imgui_bundle import ImVec2, imgui, implot
from imgui_bundle.imgui import Key

from overtick_client.platform import events
from overtick_client.platform.interface import Platform, Rectangle

_GLSL_VERSION: Final = "#version 300 es" if sys.platform == "emscripten" else "#version 330 core"
_LETTERS: Final = {letter: Key[letter] for letter in string.ascii_lowercase}
_KEYS: Final = {
    **_LETTERS,
    **{
        name: Key[name] for name in ("tab", "home", "end", "insert", "delete", "backspace", "space", "escape")
    },
    **{name: Key[f"{name}_arrow"] for name in ("left", "right", "up", "down")},
    "pageup": Key.page_up,
    "pagedown": Key.page_down,
    "return": Key.enter,
    "kp_enter": Key.enter,
}
_MODIFIERS: Final = {"ctrl": Key.mod_ctrl, "shift": Key.mod_shift, "alt": Key.mod_alt, "super": Key.mod_super}
_SHORTCUT_MODIFIERS: Final = frozenset(("ctrl", "super"))
_MOUSE_BUTTONS: Final = {"mouse_left": 0, "mouse_right": 1, "mouse_middle": 2}
_PAD_BUTTONS: Final = {
    "pad_a": Key.gamepad_face_down,
    "pad_b": Key.gamepad_face_right,
    "pad_x": Key.gamepad_face_left,
    **{f"pad_{name}": Key[f"gamepad_dpad_{name}"] for name in ("up", "down", "left", "right")},
    "pad_left_shoulder": Key.gamepad_l1,
    "pad_right_shoulder": Key.gamepad_r1,
}
_PAD_AXES: Final = {
    "left_x": (Key.gamepad_l_stick_left, Key.gamepad_l_stick_right),
    "left_y": (Key.gamepad_l_stick_up, Key.gamepad_l_stick_down),
}
_NO_MOUSE: Final = imgui.ConfigFlags_.no_mouse.value
_STICK_PRESSED: Final = 18_000 / 32_767


class ImGuiBackend:
    """Owns the ImGui and ImPlot contexts. The caller owns the window.

    With `draws` off it needs no OpenGL context: frames are laid out and answer input, and nothing is shown.
    """

    def __init__(self, platform: Platform, *, draws: bool = True) -> None:
        self._draws = draws
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename(None)
        self._io.backend_flags |= imgui.BackendFlags_.has_gamepad | imgui.BackendFlags_.renderer_has_textures
        self._io.config_flags |= imgui.ConfigFlags_.no_mouse_cursor_change
        clipboard = imgui.get_platform_io()
        clipboard.platform_get_clipboard_text_fn = lambda _context: platform.read_clipboard()
        clipboard.platform_set_clipboard_text_fn = lambda _context, text: platform.write_clipboard(text)
        self._early_typing: list[events.KeyEvent | events.TextEvent] = []
        self._key_passed_on = False
        self._atlas_id = -1
        self.uses_gamepad = False
        self.composition = ""  # What an input method is composing, which is not yet in the text box.
        if draws:
            imgui.backends.opengl3_init(_GLSL_VERSION)

    def release(self) -> None:
        if self._draws:
            imgui.backends.opengl3_shutdown()
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)

    def event(self, event: events.InputEvent, typing: bool) -> bool:
        """Gives ImGui an event, and says whether it was captured. `typing` means a text box is open."""
        match event:
            case events.MouseMotionEvent() | events.MouseButtonEvent() | events.WheelEvent():
                self._feed_mouse(event)
                return self._io.want_capture_mouse
            case events.CompositionEvent(text):
                self.composition, self._key_passed_on = text, False
                return True
            case events.KeyEvent(down=True) if self.composition:
                return True  # Enter, Esc and the rest belong to the input method.
            case events.KeyEvent() | events.TextEvent():
                if isinstance(event, events.TextEvent):
                    self.composition = ""
                return self._keyboard_event(event, typing)
            case events.StickEvent(axis, value) if axis in _PAD_AXES:
                negative, positive = _PAD_AXES[axis]
                self._io.add_key_event(negative, value < -_STICK_PRESSED)
                self._io.add_key_event(positive, value > _STICK_PRESSED)
            case events.PadButtonEvent(control, down):
                self.uses_gamepad = True
                if control in _PAD_BUTTONS:
                    self._io.add_key_event(_PAD_BUTTONS[control], down)
                return typing
            case events.FocusEvent(focused):
                self.composition = ""
                self._io.add_focus_event(focused)
        return False

    def begin(
        self, size: tuple[int, int], pixel_ratio: float, frame_s: float, typing: bool, has_pointer: bool
    ) -> None:
        """Starts a frame for a window of `size` points, which have `pixel_ratio` pixels to a side."""
        flags = self._io.config_flags
        self._io.config_flags = flags & ~_NO_MOUSE if has_pointer else flags | _NO_MOUSE
        if not (typing or self._io.want_text_input):
            self.composition = ""
        if self._io.want_text_input or not typing:
            for event in self._early_typing:
                self._feed_key(event)
            self._early_typing.clear()
        self._io.display_size = ImVec2(max(size[0], 1), max(size[1], 1))
        self._io.display_framebuffer_scale = ImVec2(pixel_ratio, pixel_ratio)
        self._io.delta_time = max(frame_s, 1e-6)
        if self._draws:
            imgui.backends.opengl3_new_frame()
        imgui.new_frame()
        if self._atlas_id != self._io.fonts.tex_data.unique_id:
            self._atlas_id = self._io.fonts.tex_data.unique_id
            self._reset_font_sizes()

    def _reset_font_sizes(self) -> None:
        """Repacking the atlas moves each size of a font in memory, and ImGui's FreeType loader remembers the
        active one by its address. Until it loads a glyph of a new size, it may draw glyphs at a wrong one.
        """
        for font in self._io.fonts.fonts:
            font.get_font_baked(2 + self._atlas_id % 3).find_glyph(ord("0"))

    def caret(self) -> Rectangle | None:
        """Where the caret is once the frame is laid out, or None if no text box has the keyboard."""
        if not self._io.want_text_input:
            return None
        place = self._context.platform_ime_data
        return round(place.input_pos.x), round(place.input_pos.y), 1, round(place.input_line_height)

    def end(self) -> None:
        """Draws the frame into the bound framebuffer."""
        imgui.render()
        if self._draws:
            imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())

    def _keyboard_event(self, event: events.KeyEvent | events.TextEvent, typing: bool) -> bool:
        captured = typing or self._io.want_text_input
        # The key that opens chat is followed by its own letter, which must not be typed into the line.
        is_echo = isinstance(event, events.TextEvent) and self._key_passed_on
        self._key_passed_on = isinstance(event, events.KeyEvent) and event.down and not captured
        self.uses_gamepad = False
        if is_echo:
            return captured
        if typing and (self._early_typing or not self._io.want_text_input):
            # A new text box takes a few frames to get the keyboard, and a quick typist does not wait.
            self._early_typing.append(event)
        else:
            self._feed_key(event)
        return captured

    def _feed_key(self, event: events.KeyEvent | events.TextEvent) -> None:
        if isinstance(event, events.TextEvent):
            self._io.add_input_characters_utf8(event.text)
            return
        # Falling back to the key's position keeps copy and paste working on a layout with no Latin letters.
        down, key = event.down, _KEYS.get(event.symbol, _LETTERS.get(event.control))
        # ImGui takes a frame for each change between key events and text events, and would fall behind a
        # typist. So for the keys that only type, Shift among them, it is given the text alone.
        is_shortcut = event.modifiers & _SHORTCUT_MODIFIERS
        if down and self._io.want_text_input and event.has_character and not is_shortcut:
            return
        for name, modifier in _MODIFIERS.items():
            if name != "shift" or (key is not None and down):
                self._io.add_key_event(modifier, name in event.modifiers)
        if key is not None:
            self._io.add_key_event(key, down)

    def _feed_mouse(
        self, event: events.MouseMotionEvent | events.MouseButtonEvent | events.WheelEvent
    ) -> None:
        if isinstance(event, events.WheelEvent):
            self._io.add_mouse_wheel_event(-event.right, event.up)
            return
        self._io.add_mouse_pos_event(*event.position)
        if isinstance(event, events.MouseButtonEvent) and event.control in _MOUSE_BUTTONS:
            self.uses_gamepad = False
            self._io.add_mouse_button_event(_MOUSE_BUTTONS[event.control], event.down)
