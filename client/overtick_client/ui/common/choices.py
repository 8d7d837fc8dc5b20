"""Menu choices: what a player can choose on a screen. Screens return these, and phases act on them."""

from dataclasses import dataclass
from enum import Enum, auto

from overtick.sim.kinds import Team
from overtick_client.connect.targets import Join, LocalMatch, Watch


@dataclass(frozen=True)
class ChooseSlot:
    slot: int


@dataclass(frozen=True)
class Password:
    text: str


@dataclass(frozen=True)
class SendChat:
    text: str
    team_only: bool = False


@dataclass(frozen=True)
class CastVote:
    option: int


class MenuAction(Enum):
    BACK = auto()  # what Esc does: close the settings, resume, stop connecting
    SETUP = auto()  # open the settings
    RETRY = auto()  # connect again, after a failure or a drop
    TRUST = auto()  # accept a server's changed key
    SAVE_REPLAY = auto()  # fetch the recording of the last match
    LEAVE = auto()  # leave the match for the main menu
    QUIT = auto()


Choice = LocalMatch | Join | Watch | ChooseSlot | Password | MenuAction
MatchChoice = SendChat | CastVote | Team  # The choices that a phase sends to the server.
