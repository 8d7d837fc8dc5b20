"""The few SDL calls that pygame does not offer, made on the library that pygame has loaded."""

import ctypes
import os
import sys
from contextlib import nullcontext

import pygame

from overtick_client.platform.desktop.console import muted_stderr

_sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
_sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p

_INIT_AUDIO = 0x10
_HINTS = (
    b"SDL_WINDOWS_DPI_SCALING",  # Sizes and the mouse are in points, and the picture has every pixel.
    b"SDL_IME_SHOW_UI",  # An input method shows its own list of candidates.
)


def init_display() -> None:
    """Starts SDL's video. It reads the hints as it starts, and a variable of the same name overrides one."""
    for hint in _HINTS:
        _sdl.SDL_SetHint(hint, b"1")
    # With no desktop, Wayland's library complains. What X11 says of a display that it was given is of use.
    with nullcontext() if os.environ.get("DISPLAY") else muted_stderr():
        pygame.display.init()


def lists_no_audio_device() -> bool:
    if _sdl.SDL_InitSubSystem(_INIT_AUDIO):
        return False  # Opening the mixer fails too, and says why.
    count: int = _sdl.SDL_GetNumAudioDevices(False)
    _sdl.SDL_QuitSubSystem(_INIT_AUDIO)
    return count == 0


def pump_events() -> None:
    """Fills the event queue. Unlike pygame's pump, it releases the GIL, so other threads run if it blocks."""
    _sdl.SDL_PumpEvents()


def set_swap_interval(interval: int) -> bool:
    """Sets vsync, and returns False if the driver refuses. pygame's `set_mode` would destroy GL objects."""
    return bool(_sdl.SDL_GL_SetSwapInterval(interval) == 0)


def set_relative_mouse(relative: bool) -> None:
    _sdl.SDL_SetRelativeMouseMode(relative)


def key_character(scancode: int) -> str:
    """Returns the character that the layout has at this position, or "" for a key such as Shift."""
    code: int = _sdl.SDL_GetKeyFromScancode(scancode)
    return chr(code) if 32 < code <= sys.maxunicode and chr(code).isprintable() else ""


def drawable_size() -> tuple[int, int]:
    """Returns the size of the current GL window in pixels. On a HiDPI display that is more than in points."""
    width, height = ctypes.c_int(), ctypes.c_int()
    _sdl.SDL_GL_GetDrawableSize(_current_window(), ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


def refresh_rate() -> int:
    """Returns the refresh rate of the display that the window is on, or 0 if it is unknown."""
    rates = pygame.display.get_desktop_refresh_rates()
    index: int = _sdl.SDL_GetWindowDisplayIndex(_current_window())
    return rates[index] if 0 <= index < len(rates) else 0


def _current_window() -> ctypes.c_void_p:
    return ctypes.c_void_p(_sdl.SDL_GL_GetCurrentWindow())
