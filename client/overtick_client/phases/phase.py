"""The base class of the phases, their names, and the context that they share."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import ClassVar

from overtick_client.connect.network import NetworkClient
from overtick_client.connect.targets import Watch
from overtick_client.phases.run_keeper import RunKeeper
from overtick_client.platform.interface import Clock
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.player_input import PlayerInput
from overtick_client.profile.bindings import Action
from overtick_client.profile.profiles import Profiles
from overtick_client.profile.settings import Settings
from overtick_client.replay.playback import Playback
from overtick_client.replay.replay_match import ReplayMatch
from overtick_client.ui.gui import Gui

BACK = ("escape", "pad_b")
MENU = ("escape", "pad_start")


class PhaseName(StrEnum):
    INIT = auto()
    CONNECTING = auto()
    PLAY = auto()
    PAUSE = auto()
    WIN = auto()
    LOST = auto()
    REPLAY = auto()
    MAIN_SETUP = auto()
    PLAY_SETUP = auto()
    EXIT = auto()  # Never entered: asking for it ends the program.


@dataclass
class PhaseContext:
    profiles: Profiles
    network: NetworkClient
    gui: Gui
    input: PlayerInput
    clock: Clock
    has_display: bool
    started_by_flags: bool  # The command line chose the match, and nobody has played or pressed anything yet.
    watch: Watch | None = None  # What the replay phase opens.
    playback: Playback | None = None

    def __post_init__(self) -> None:
        self.runs = RunKeeper(self.profiles, self.network)

    @property
    def settings(self) -> Settings:
        return self.profiles.current.settings.value

    @property
    def match(self) -> LiveMatch | ReplayMatch | None:
        """The match that is shown."""
        return self.playback.match if self.playback else self.network.match


class Phase:
    """A state of the client. A new instance is made on each entry.

    Its methods return the phase to go to, or None to stay.
    """

    name: ClassVar[PhaseName]
    controls_player: ClassVar[bool] = False  # Whether the controls move the player.
    pauses_match: ClassVar[bool] = False
    failed = False  # Whether ending the program here is a failure.

    def __init__(self, context: PhaseContext) -> None:
        self.context = context

    @property
    def captures_mouse(self) -> bool:
        return self.controls_player

    def drop(self, path: Path) -> PhaseName | None:
        """Handles a file that was dropped on the window."""
        if self.context.network.session:
            self.context.profiles.report("Leave the match first, and then drop the replay.")
            return None
        self.context.watch = Watch(path)
        return PhaseName.REPLAY

    def update(self) -> PhaseName | None:
        """Checks the connection and the match. It is called in every `iterate`."""
        return None

    def press(self, control: str) -> PhaseName | None:
        """Handles a key or button that ImGui did not capture."""
        return None

    def act(self, action: Action) -> None:
        """Handles a bound action. It is called only if the phase has `controls_player` set."""

    def draw(self) -> PhaseName | None:
        """Draws the phase's screen, and acts on what the player chose there."""
        raise NotImplementedError
