"""Everything that can be pressed, by the name that settings files use, and the SDL events that press it.

Keys are named by scancode, after their place on a US keyboard, so a binding stays under the same
finger with any layout.
"""

import pygame

from overtick_client.platform.desktop import sdl

_KEYS = {
    code: name.removeprefix("KSCAN_").lower()
    for name, code in vars(pygame).items()
    if name.startswith("KSCAN_") and code != pygame.KSCAN_UNKNOWN
}
_SCANCODES = {name: code for code, name in _KEYS.items()}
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
_TRIGGER_PULLED = 10_000  # of 32,767

RESERVED = ("escape", "f1", "f2", "pad_start")
BINDABLE = tuple(
    name
    for names in (_KEYS, _MOUSE_BUTTONS, _PAD_BUTTONS, _PAD_TRIGGERS)
    for name in names.values()
    if name not in RESERVED
)


def change_in(event: pygame.Event) -> tuple[str, bool] | None:
    """The control that an event is about, and whether it is now down."""
    match event.type:
        case pygame.KEYDOWN | pygame.KEYUP:
            name, down = _KEYS.get(event.scancode), event.type == pygame.KEYDOWN
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
            name, down = _MOUSE_BUTTONS.get(event.button), event.type == pygame.MOUSEBUTTONDOWN
        case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
            name, down = _PAD_BUTTONS.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
        case pygame.CONTROLLERAXISMOTION:
            name, down = _PAD_TRIGGERS.get(event.axis), event.value > _TRIGGER_PULLED
        case _:
            return None
    return (name, down) if name else None


def pressed_in(event: pygame.Event) -> str | None:
    """The control that an event presses, if any."""
    change = change_in(event)
    return change[0] if change and change[1] else None


def label(control: str) -> str:
    """What to call a control on screen: for a key, what the player's own layout prints on it."""
    if not control.isdigit() and (printed := sdl.key_character(_SCANCODES.get(control, 0))):
        return printed.upper()
    sided = {"lctrl": "Ctrl", "rctrl": "Right Ctrl", "lshift": "Shift", "rshift": "Right Shift"}
    return sided.get(control) or control.replace("_", " ").title()
