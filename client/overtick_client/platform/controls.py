"""Control names: every key and button, as input events and settings files call it.

Keys are named by scancode, after their position on a US keyboard, so a binding stays under the same
finger with any layout.
"""

from collections.abc import Callable

_KEYS = """
    ac_back backspace tab clear return break escape space apostrophe comma minus period slash
    0 1 2 3 4 5 6 7 8 9 semicolon equals leftbracket backslash rightbracket grave
    a b c d e f g h i j k l m n o p q r s t u v w x y z delete kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9
    kp_period kp_divide kp_multiply kp_minus kp_plus kp_enter kp_equals
    up down right left insert home end pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15
    numlock capslock scrollock rshift lshift rctrl lctrl ralt lalt rsuper lsuper
    mode help print sysreq menu power euro currencysubunit
    international1 international2 international3 international4 international5
    international6 international7 international8 international9
    lang1 lang2 lang3 lang4 lang5 lang6 lang7 lang8 lang9 nonusbackslash nonushash
"""
_BUTTONS = """
    mouse_left mouse_right mouse_middle wheel_up wheel_down mouse_4 mouse_5
    pad_a pad_b pad_x pad_y pad_back pad_start pad_left_stick pad_right_stick pad_left_shoulder
    pad_right_shoulder pad_up pad_down pad_left pad_right pad_left_trigger pad_right_trigger
"""

KEYS = _KEYS.split()
RESERVED = ("escape", "f1", "f2", "pad_start")
BINDABLE = tuple(name for name in (*KEYS, *_BUTTONS.split()) if name not in RESERVED)


def label(key_character: Callable[[str], str], control: str) -> str:
    """Returns the name to show for a control. For a key, that is what the player's layout prints on it."""
    if not control.isdigit() and (printed := key_character(control)):
        return printed.upper()
    sided = {"lctrl": "Ctrl", "rctrl": "Right Ctrl", "lshift": "Shift", "rshift": "Right Shift"}
    return sided.get(control) or control.replace("_", " ").title()
