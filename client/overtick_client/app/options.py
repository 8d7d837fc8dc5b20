"""What a Game is started with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from overtick.sim.registry import Registry
from overtick_client.audio.sound import Sound
from overtick_client.connect.network import NetworkClient
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.platform.desktop.clock import SystemClock
from overtick_client.platform.desktop.gamepads import Gamepads
from overtick_client.platform.desktop.window import Window
from overtick_client.profile.profiles import Profiles
from overtick_client.render.renderer import Renderer
from overtick_client.ui.gui import Gui


@dataclass(frozen=True)
class Options:
    """The command line's part."""

    match: LocalMatch | Join | None = None  # None opens the menu.
    window_size: tuple[int, int] = (1280, 720)
    overrides: tuple[str, ...] = ()
    trace: Path | None = None
    screenshot: Path | None = None
    quit_after_s: float = float("inf")


@dataclass(frozen=True)
class Subsystems:
    """How each subsystem is made. Tests swap these, to run the real loop on a stepped clock."""

    clock: SystemClock = field(default_factory=SystemClock)
    profiles: Callable[[Sequence[str]], Profiles] = Profiles
    network: Callable[[Registry, int, Profiles], NetworkClient] = NetworkClient
    window: Callable[[tuple[int, int]], Window] = Window
    renderer: Callable[[tuple[int, int], str, float], Renderer] = Renderer
    gui: Callable[[], Gui] = Gui
    sound: Callable[[], Sound] = Sound
    gamepads: Callable[[], Gamepads] = Gamepads
