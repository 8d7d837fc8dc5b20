"""What the page reports, nearly as the DOM gave it."""

from msgspec import Struct, json


class _Event(Struct, tag=str.lower):
    pass


class Key(_Event):
    code: str  # The key's position.
    key: str  # Its meaning.
    down: bool
    repeat: bool
    modifiers: frozenset[str]


class Layout(_Event):
    """What the keyboard prints on each key, by its position. Only some browsers say."""

    characters: dict[str, str]


class Text(_Event):
    text: str
    composing: bool = False


class Paste(_Event):
    text: str


class Button(_Event):
    button: int
    down: bool
    x: float
    y: float


class Motion(_Event):
    x: float
    y: float
    right: float
    down: float
    locked: bool


class Wheel(_Event):
    """In notches."""

    right: float
    down: float


class Pad(_Event):
    """The state of a gamepad, in the standard mapping. Both lists are empty once it is unplugged."""

    index: int
    buttons: list[float]
    axes: list[float]


class Size(_Event):
    points: tuple[int, int]
    pixels: tuple[int, int]


class Focus(_Event):
    focused: bool
    hidden: bool


class Drop(_Event):
    """The page has copied a dropped file to this path."""

    path: str


class Unlock(_Event):
    """The browser has ended the pointer lock, as it does for Esc, and has kept the key to itself."""


DomEvent = Key | Layout | Text | Paste | Button | Motion | Wheel | Pad | Size | Focus | Drop | Unlock
decode = json.Decoder(list[DomEvent]).decode
