"""Input events, in types that do not depend on the platform. `controls.py` lists the controls' names."""

from pathlib import Path

from msgspec import Struct


class InputEvent(Struct, frozen=True):
    """The base class. A plain instance stands for a native event that the game has no use for."""


class QuitEvent(InputEvent, frozen=True):
    """The player has closed the window, or the system has asked the program to end."""


class DropEvent(InputEvent, frozen=True):
    """A file has been dropped on the window."""

    path: Path


class FocusEvent(InputEvent, frozen=True):
    focused: bool


class ButtonEvent(InputEvent, frozen=True):
    """A control has gone down or up. A plain instance is about a gamepad's trigger."""

    control: str  # Empty for a key or button that has no name.
    down: bool


class KeyEvent(ButtonEvent, frozen=True):
    """`control` names the key by its position, and `symbol` by its meaning in the keyboard layout."""

    symbol: str  # Such as "a", "left" or "return". Empty for a letter that is not Latin.
    has_character: bool  # Whether the key types a character.
    modifiers: frozenset[str]  # Those of "ctrl", "shift", "alt" and "super" that are held.


class TextEvent(InputEvent, frozen=True):
    text: str


class CompositionEvent(InputEvent, frozen=True):
    """The text that an input method is composing. It ends with an empty one, or with a `TextEvent`."""

    text: str


class MouseButtonEvent(ButtonEvent, frozen=True):
    position: tuple[int, int]


class MouseMotionEvent(InputEvent, frozen=True):
    position: tuple[int, int]
    counts: tuple[int, int]  # Raw motion, to the right and down.


class WheelEvent(InputEvent, frozen=True):
    """Scrolling, for the menus. Each notch also presses the control `wheel_up` or `wheel_down`."""

    right: float
    up: float


class PadButtonEvent(ButtonEvent, frozen=True):
    """A gamepad's button."""


class StickEvent(InputEvent, frozen=True):
    axis: str  # "left_x", "left_y", "right_x" or "right_y".
    value: float  # From -1 to 1, to the right or down.


class PadRemovedEvent(InputEvent, frozen=True):
    """A gamepad has been unplugged, so its buttons will never be released."""


def pressed_control(event: InputEvent) -> str:
    """Returns the name of the control that the event presses, or "" if it presses none."""
    return event.control if isinstance(event, ButtonEvent) and event.down else ""
