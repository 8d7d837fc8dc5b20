"""Event translation: turns the browser's keys, wheel and gamepads into the game's input events."""

from collections.abc import Iterator
from itertools import zip_longest

from overtick_client.platform import events
from overtick_client.platform.controls import KEYS
from overtick_client.platform.web import dom_events

MOUSE_BUTTONS = dict(enumerate(("mouse_left", "mouse_middle", "mouse_right", "mouse_4", "mouse_5")))
# The DOM's names for positions, where they are not ours with a prefix or in another letter case.
_CONTROLS = {
    "Enter": "return",
    "Quote": "apostrophe",
    "Equal": "equals",
    "Backquote": "grave",
    "BracketLeft": "leftbracket",
    "BracketRight": "rightbracket",
    "IntlBackslash": "nonusbackslash",
    "IntlRo": "international1",
    "IntlYen": "international3",
    "ContextMenu": "menu",
    "Pause": "break",
    "PrintScreen": "print",
    "ScrollLock": "scrollock",
    "NumpadAdd": "kp_plus",
    "NumpadSubtract": "kp_minus",
    "NumpadMultiply": "kp_multiply",
    "NumpadDivide": "kp_divide",
    "NumpadDecimal": "kp_period",
    "NumpadEnter": "kp_enter",
    "NumpadEqual": "kp_equals",
    **{f"Numpad{digit}": f"kp{digit}" for digit in range(10)},
    **{
        dom_name + side: side[0].lower() + name
        for dom_name, name in (("Shift", "shift"), ("Control", "ctrl"), ("Alt", "alt"), ("Meta", "super"))
        for side in ("Left", "Right")
    },
}
_PAD_BUTTONS = (
    *("a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger", "back"),
    *("start", "left_stick", "right_stick", "up", "down", "left", "right"),
)
_PAD_STICKS = ("left_x", "left_y", "right_x", "right_y")
_PRESSED = 0.3


def control_of(code: str) -> str:
    name = _CONTROLS.get(code) or code.removeprefix("Key").removeprefix("Digit").removeprefix("Arrow").lower()
    return name if name in KEYS else ""


class Keyboard:
    """Where the browser does not give the layout, it is learnt from the keys as they are pressed."""

    def __init__(self) -> None:
        self._characters: dict[str, str] = {}

    def key_character(self, control: str) -> str:
        return self._characters.get(control, "").strip()

    def learn(self, characters: dict[str, str]) -> None:
        self._characters |= {control_of(code): character for code, character in characters.items()}

    def translate(self, key: dom_events.Key) -> Iterator[events.InputEvent]:
        has_character = len(key.key) == 1
        if has_character and not (key.modifiers or key.code.startswith("Numpad")):
            self.learn({key.code: key.key})
        if not key.repeat:
            symbol = control_of(key.key.replace(" ", "Space"))
            yield events.KeyEvent(control_of(key.code), key.down, symbol, has_character, key.modifiers)
        if key.down and has_character and not key.modifiers & {"ctrl", "super"}:
            yield events.TextEvent(key.key)


class Wheel:
    """A touchpad scrolls by fractions of a notch, which add up to a press of the wheel's control."""

    def __init__(self) -> None:
        self._notches = 0.0

    def translate(self, wheel: dom_events.Wheel) -> Iterator[events.InputEvent]:
        yield events.WheelEvent(wheel.right, -wheel.down)
        self._notches += wheel.down
        if abs(self._notches) > 0.5:
            control, self._notches = "wheel_down" if self._notches > 0 else "wheel_up", 0.0
            yield from (events.ButtonEvent(control, down) for down in (True, False))


class Gamepads:
    """A browser gives a gamepad's whole state, so the events are its changes."""

    def __init__(self) -> None:
        self._last: dict[int, dom_events.Pad] = {}

    def translate(self, pad: dom_events.Pad) -> Iterator[events.InputEvent]:
        last = self._last.get(pad.index) or dom_events.Pad(pad.index, [], [])
        self._last[pad.index] = pad
        if not pad.buttons:
            yield events.PadRemovedEvent()
        buttons = zip_longest(last.buttons, pad.buttons, fillvalue=0.0)
        for name, (before, now) in zip(_PAD_BUTTONS, buttons, strict=False):
            if (before > _PRESSED) != (now > _PRESSED):
                kind = events.ButtonEvent if name.endswith("trigger") else events.PadButtonEvent
                yield kind(f"pad_{name}", now > _PRESSED)
        axes = zip_longest(last.axes, pad.axes, fillvalue=0.0)
        for name, (before, now) in zip(_PAD_STICKS, axes, strict=False):
            if before != now:
                yield events.StickEvent(name, now)
