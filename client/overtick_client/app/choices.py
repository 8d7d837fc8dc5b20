"""What a player can choose on a screen. Screens show and return these; phases act on them."""

from dataclasses import dataclass
from enum import Enum, auto

PASSWORD_LENGTH_MAX = 128


@dataclass(frozen=True)
class LocalMatch:
    """A match on this machine. The defaults are the quick match."""

    map: str = "foundry"
    mode: str | None = "dm"  # None is the map's own
    bots: int = 5
    skill: int = 3
    instagib: bool = False
    score_limit: int | None = None  # None is the mode's own
    time_limit_minutes: int | None = None
    port: int | None = None  # set to host for friends; None keeps it on loopback
    password: str = ""


@dataclass(frozen=True)
class Join:
    address: str  # HOST[:PORT], as typed
    password: str = ""


@dataclass(frozen=True)
class ChooseSlot:
    slot: int


@dataclass(frozen=True)
class Password:
    text: str


class Button(Enum):
    BACK = auto()  # what Esc does: close the settings, resume, stop connecting
    SETUP = auto()  # open the settings
    RETRY = auto()  # connect again, after a failure or a drop
    TRUST = auto()  # accept a server's changed key
    LEAVE = auto()  # leave the match for the main menu
    QUIT = auto()


Choice = LocalMatch | Join | ChooseSlot | Password | Button
