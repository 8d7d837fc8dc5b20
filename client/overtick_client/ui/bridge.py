"""Joins ImGui to SDL's events and to the current OpenGL context."""

import string
import sys
from typing import Final

import pygame
from imgui_bundle import ImVec2, imgui, implot
from imgui_bundle.imgui import Key

_KEYS: Final = {
    pygame.K_TAB: Key.tab,
    pygame.K_LEFT: Key.left_arrow,
    pygame.K_RIGHT: Key.right_arrow,
    pygame.K_UP: Key.up_arrow,
    pygame.K_DOWN: Key.down_arrow,
    pygame.K_PAGEUP: Key.page_up,
    pygame.K_PAGEDOWN: Key.page_down,
    pygame.K_HOME: Key.home,
    pygame.K_END: Key.end,
    pygame.K_INSERT: Key.insert,
    pygame.K_DELETE: Key.delete,
    pygame.K_BACKSPACE: Key.backspace,
    pygame.K_SPACE: Key.space,
    pygame.K_RETURN: Key.enter,
    pygame.K_KP_ENTER: Key.enter,
    pygame.K_ESCAPE: Key.escape,
    **{ord(letter): Key[letter] for letter in string.ascii_lowercase},
}
_MODIFIERS: Final = {
    pygame.KMOD_CTRL: Key.mod_ctrl,
    pygame.KMOD_SHIFT: Key.mod_shift,
    pygame.KMOD_ALT: Key.mod_alt,
    pygame.KMOD_GUI: Key.mod_super,
}
_COMMANDING: Final = pygame.KMOD_CTRL | pygame.KMOD_GUI
_MOUSE_BUTTONS: Final = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
_PAD_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_A: Key.gamepad_face_down,
    pygame.CONTROLLER_BUTTON_B: Key.gamepad_face_right,
    pygame.CONTROLLER_BUTTON_X: Key.gamepad_face_left,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Key.gamepad_dpad_up,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Key.gamepad_dpad_down,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Key.gamepad_dpad_left,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Key.gamepad_dpad_right,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Key.gamepad_l1,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Key.gamepad_r1,
}
_PAD_AXES: Final = {
    pygame.CONTROLLER_AXIS_LEFTX: (Key.gamepad_l_stick_left, Key.gamepad_l_stick_right),
    pygame.CONTROLLER_AXIS_LEFTY: (Key.gamepad_l_stick_up, Key.gamepad_l_stick_down),
}
_STICK_PRESSED: Final = 18_000
_TYPED: Final = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)
_POINTED: Final = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def has_character(key: pygame.Event) -> bool:
    return bool(pygame.K_SPACE <= key.key <= sys.maxunicode and key.key != pygame.K_DELETE)


class Bridge:
    """Owns the ImGui and ImPlot contexts. The caller owns the window.

    With `draws` off it needs no OpenGL context: frames are laid out and answer input, and nothing is shown.
    """

    def __init__(self, *, draws: bool = True) -> None:
        self._draws = draws
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename(None)
        self._io.backend_flags |= imgui.BackendFlags_.has_gamepad | imgui.BackendFlags_.renderer_has_textures
        self._io.config_flags |= imgui.ConfigFlags_.no_mouse_cursor_change
        clipboard = imgui.get_platform_io()
        clipboard.platform_get_clipboard_text_fn = lambda _context: pygame.scrap.get_text()
        clipboard.platform_set_clipboard_text_fn = lambda _context, text: pygame.scrap.put_text(text)
        self._early_typing: list[pygame.Event] = []
        self._key_passed_on = False
        self.uses_gamepad = False
        if draws:
            imgui.backends.opengl3_init("#version 330 core")

    def release(self) -> None:
        if self._draws:
            imgui.backends.opengl3_shutdown()
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)

    def event(self, event: pygame.Event, typing: bool) -> bool:
        """Gives an event to ImGui, and says whether it captured it. `typing`: a text box is open."""
        if event.type in _TYPED:
            return self._typed(event, typing)
        if event.type in _POINTED:
            self._pointed(event)
            return self._io.want_capture_mouse
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _PAD_AXES:
            negative, positive = _PAD_AXES[event.axis]
            self._io.add_key_event(negative, event.value < -_STICK_PRESSED)
            self._io.add_key_event(positive, event.value > _STICK_PRESSED)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            self.uses_gamepad = True
            if event.button in _PAD_BUTTONS:
                self._io.add_key_event(_PAD_BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
            return typing
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self._io.add_focus_event(event.type == pygame.WINDOWFOCUSGAINED)
        return False

    def begin(
        self, size: tuple[int, int], pixel_ratio: float, frame_s: float, typing: bool, has_pointer: bool
    ) -> None:
        """Starts a frame for a window of `size` points, which have `pixel_ratio` pixels to a side."""
        flags, no_mouse = self._io.config_flags, imgui.ConfigFlags_.no_mouse
        self._io.config_flags = flags & ~no_mouse if has_pointer else flags | no_mouse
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

    def end(self) -> None:
        imgui.render()
        self.draw()

    def draw(self) -> None:
        """Draws the frame that ended last into the bound framebuffer."""
        if self._draws:
            imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())

    def _typed(self, event: pygame.Event, typing: bool) -> bool:
        captured = typing or self._io.want_text_input
        # The key that opens chat is followed by its own letter, which is no part of the line.
        is_echo = event.type == pygame.TEXTINPUT and self._key_passed_on
        self._key_passed_on = event.type == pygame.KEYDOWN and not captured
        self.uses_gamepad = False
        if is_echo:
            return captured
        if typing and (self._early_typing or not self._io.want_text_input):
            # A new text box takes a few frames to get the keyboard, and a quick typist does not wait.
            self._early_typing.append(event)
        else:
            self._feed_key(event)
        return captured

    def _feed_key(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._io.add_input_characters_utf8(event.text)
            return
        down, key = event.type == pygame.KEYDOWN, _KEYS.get(event.key)
        if key is None and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
            # Copy and paste keep their places on a layout with no Latin letters.
            key = _KEYS[pygame.K_a + event.scancode - pygame.KSCAN_A]
        # ImGui takes a frame for each change between keys and text, and would fall behind a typist.
        # So of the keys that only write, Shift among them, it hears the text alone.
        if down and self._io.want_text_input and has_character(event) and not event.mod & _COMMANDING:
            return
        for mask, modifier in _MODIFIERS.items():
            if mask != pygame.KMOD_SHIFT or (key is not None and down):
                self._io.add_key_event(modifier, bool(event.mod & mask))
        if key is not None:
            self._io.add_key_event(key, down)

    def _pointed(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._io.add_mouse_wheel_event(-event.x, event.y)
            return
        self._io.add_mouse_pos_event(*event.pos)
        if event.type != pygame.MOUSEMOTION and event.button in _MOUSE_BUTTONS:
            self.uses_gamepad = False
            self._io.add_mouse_button_event(
                _MOUSE_BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN
            )
