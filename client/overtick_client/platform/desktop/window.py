"""The SDL window, with its OpenGL context and its event queue."""

import pygame

import overtick_assets
from overtick.errors import UserError
from overtick_client.platform.desktop import sdl
from overtick_client.platform.desktop.console import quit_when_console_closes
from overtick_client.platform.desktop.gamepads import Gamepads
from overtick_client.platform.desktop.input import translate, with_typed_text
from overtick_client.platform.events import InputEvent
from overtick_client.platform.interface import Rectangle

_SIZE_MIN = (320, 200)
_USUAL_SIZES = [(640, 360), (960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440)]
_USUAL_REFRESH_HZ = 60
_GL_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,
    pygame.GL_DEPTH_SIZE: 24,
}


def has_display() -> bool:
    """Returns False where SDL falls back to its offscreen driver, whose picture nobody sees."""
    try:
        sdl.init_display()
    except pygame.error as error:
        raise UserError(f"Cannot open a display: {error}") from error
    return pygame.display.get_driver() not in ("offscreen", "dummy")


def list_displays() -> list[list[tuple[int, int]]]:
    """Each display's own modes, and the usual sizes of a window that fit on it."""
    sdl.init_display()
    displays = []
    for index, (width, height) in enumerate(pygame.display.get_desktop_sizes()):
        modes = pygame.display.list_modes(display=index)
        sizes = {*_USUAL_SIZES, *(modes if isinstance(modes, list) else [])}
        displays.append(sorted(((w, h) for w, h in sizes if 640 <= w <= width and h <= height), reverse=True))
    return displays


class SdlWindow:
    def __init__(self, size: tuple[int, int]) -> None:
        try:
            self._window = _open(size)
        except pygame.error as error:
            pygame.display.quit()
            raise UserError(f"Cannot open a window with OpenGL 3.3, which Overtick needs: {error}") from error
        self.minimised = False
        self.has_display = has_display()
        self.focused = True
        self.mouse_captured = False
        self.vsync_is_real = False
        self._vsync: bool | None = None
        self._layout: tuple[bool, int, tuple[int, int] | None] = False, 0, None
        self._caret: Rectangle | None = None
        pygame.key.stop_text_input()  # SDL starts with it on.
        self._gamepads = Gamepads()
        self._measure()
        quit_when_console_closes()

    def poll_events(self) -> list[pygame.Event]:
        sdl.pump_events()
        events = pygame.event.get(pump=False)
        return events if self._caret else with_typed_text(events)

    def read_event(self, event: pygame.Event) -> InputEvent:
        self._gamepads.handle(event)
        match event.type:
            case pygame.WINDOWMINIMIZED:
                self.minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self.minimised = False
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                self.focused = event.type == pygame.WINDOWFOCUSGAINED
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWDISPLAYCHANGED:
                self._measure()
        return translate(event)

    def set_vsync(self, on: bool) -> None:
        if on != self._vsync:
            self._vsync = on
            self.vsync_is_real = sdl.set_swap_interval(int(on)) and on

    def set_layout(self, full_screen: bool, display: int, size: tuple[int, int] | None) -> None:
        if (full_screen, display, size) == self._layout:
            return
        (_, last_display, last_size), self._layout = self._layout, (full_screen, display, size)
        window = self._window
        window.set_windowed()
        if size and size != last_size:
            window.size = size
        if (display, size) != (last_display, last_size):
            centred = pygame.WINDOWPOS_CENTERED | (display if display < len(list_displays()) else 0)
            window.position = centred, centred
        if full_screen:
            window.set_fullscreen(desktop=size is None)
        self._measure()

    def set_mouse_captured(self, on: bool) -> None:
        if on != self.mouse_captured:
            self.mouse_captured = on
            sdl.set_relative_mouse(on)
            # Motion from before the change, and the pointer's own jump, must not turn the view.
            pygame.event.clear(pygame.MOUSEMOTION)

    def set_text_input(self, caret: Rectangle | None) -> None:
        if caret != self._caret:
            if caret is None:
                pygame.key.stop_text_input()
            else:
                pygame.key.set_text_input_rect(caret)
                if self._caret is None:
                    pygame.key.start_text_input()
            self._caret = caret

    def flip(self) -> None:
        self._window.flip()

    def release(self) -> None:
        self._gamepads.release()
        self._window.destroy()
        pygame.display.quit()

    def _measure(self) -> None:
        self.size_points = self._window.size
        self.size_pixels = sdl.drawable_size()
        self.refresh_hz = sdl.refresh_rate() or _USUAL_REFRESH_HZ


def _open(size: tuple[int, int]) -> pygame.Window:
    sdl.init_display()
    for attribute, value in _GL_ATTRIBUTES.items():
        pygame.display.gl_set_attribute(attribute, value)
    window = pygame.Window("Overtick", size, opengl=True, allow_high_dpi=True, resizable=True)
    window.minimum_size = _SIZE_MIN
    window.set_icon(pygame.image.load(overtick_assets.ROOT / "icon.png"))
    return window
