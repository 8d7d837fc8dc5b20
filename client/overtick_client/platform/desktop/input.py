"""Event translation: turns SDL's events, as pygame gives them, into the game's input events."""

import sys
from pathlib import Path

import pygame

from overtick_client.platform import events
from overtick_client.platform.controls import KEYS
from overtick_client.platform.desktop import sdl

_SCANCODES = {name: getattr(pygame, f"KSCAN_{name.upper()}") for name in KEYS}
_KEYS = {code: name for name, code in _SCANCODES.items()}
_SYMBOLS = {code: name[2:].lower() for name, code in vars(pygame).items() if name.startswith("K_")}
_MODIFIERS = {
    "ctrl": pygame.KMOD_CTRL,
    "shift": pygame.KMOD_SHIFT,
    "alt": pygame.KMOD_ALT,
    "super": pygame.KMOD_GUI,
}
_MOUSE_BUTTONS = {
    pygame.BUTTON_LEFT: "mouse_left",
    pygame.BUTTON_RIGHT: "mouse_right",
    pygame.BUTTON_MIDDLE: "mouse_middle",
    pygame.BUTTON_WHEELUP: "wheel_up",
    pygame.BUTTON_WHEELDOWN: "wheel_down",
    pygame.BUTTON_X1: "mouse_4",
    pygame.BUTTON_X2: "mouse_5",
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad_a",
    pygame.CONTROLLER_BUTTON_B: "pad_b",
    pygame.CONTROLLER_BUTTON_X: "pad_x",
    pygame.CONTROLLER_BUTTON_Y: "pad_y",
    pygame.CONTROLLER_BUTTON_BACK: "pad_back",
    pygame.CONTROLLER_BUTTON_START: "pad_start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "pad_left_stick",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "pad_right_stick",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad_left_shoulder",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad_right_shoulder",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad_up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad_down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad_left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad_right",
}
_PAD_TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad_left_trigger",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad_right_trigger",
}
_PAD_STICKS = {
    pygame.CONTROLLER_AXIS_LEFTX: "left_x",
    pygame.CONTROLLER_AXIS_LEFTY: "left_y",
    pygame.CONTROLLER_AXIS_RIGHTX: "right_x",
    pygame.CONTROLLER_AXIS_RIGHTY: "right_y",
}
_AXIS_MAX = 32_767
_TRIGGER_PULLED = 10_000


def translate(event: pygame.Event) -> events.InputEvent:
    down = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
    match event.type:
        case pygame.MOUSEMOTION:
            return events.MouseMotionEvent(event.pos, event.rel)
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
            return events.MouseButtonEvent(_MOUSE_BUTTONS.get(event.button, ""), down, event.pos)
        case pygame.MOUSEWHEEL:
            return events.WheelEvent(event.x, event.y)
        case pygame.KEYDOWN | pygame.KEYUP:
            control, symbol = _KEYS.get(event.scancode, ""), _SYMBOLS.get(event.key, "")
            has_character = pygame.K_SPACE <= event.key <= sys.maxunicode and event.key != pygame.K_DELETE
            held = frozenset(name for name, mask in _MODIFIERS.items() if event.mod & mask)
            return events.KeyEvent(control, down, symbol, has_character, held)
        case pygame.TEXTINPUT:
            return events.TextEvent(event.text)
        case pygame.TEXTEDITING:
            return events.CompositionEvent(event.text)
        case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
            return events.PadButtonEvent(_PAD_BUTTONS.get(event.button, ""), down)
        case pygame.CONTROLLERAXISMOTION if event.axis in _PAD_STICKS:
            return events.StickEvent(_PAD_STICKS[event.axis], event.value / _AXIS_MAX)
        case pygame.CONTROLLERAXISMOTION:
            return events.ButtonEvent(_PAD_TRIGGERS.get(event.axis, ""), event.value > _TRIGGER_PULLED)
        case pygame.CONTROLLERDEVICEREMOVED:
            return events.PadRemovedEvent()
        case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
            return events.FocusEvent(event.type == pygame.WINDOWFOCUSGAINED)
        case pygame.DROPFILE:
            return events.DropEvent(Path(event.file))
        case pygame.QUIT | pygame.WINDOWCLOSE:
            return events.QuitEvent()
    return events.InputEvent()


def with_typed_text(batch: list[pygame.Event]) -> list[pygame.Event]:
    """Follows each key with its text, which SDL leaves out while text input is off.

    A key in the batch may open a text box, and a quick typist's next keys are then in the same batch.
    """
    completed = []
    for event in batch:
        completed.append(event)
        if event.type == pygame.KEYDOWN and (text := _text_of(event)):
            completed.append(pygame.Event(pygame.TEXTINPUT, text=text))
    return completed


def _text_of(key: pygame.Event) -> str:
    if key.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI):
        return ""
    text: str = key.unicode  # With text input off, pygame knows only ASCII.
    if pygame.K_DELETE < key.key <= sys.maxunicode:
        is_capital = bool(key.mod & pygame.KMOD_SHIFT) != bool(key.mod & pygame.KMOD_CAPS)
        text = chr(key.key).upper() if is_capital else chr(key.key)
    return text if text.isprintable() else ""


def key_character(control: str) -> str:
    return sdl.key_character(_SCANCODES.get(control, 0))
