"""The arguments of a `Game`: the command line's options, and the factories of its subsystems."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from overtick.sim.registry import Registry
from overtick_client.audio.sound import Sound
from overtick_client.connect.network import NetworkClient
from overtick_client.connect.targets import Join, LocalMatch, Watch
from overtick_client.platform.interface import Platform, StartSubprogram
from overtick_client.profile.profiles import Profiles
from overtick_client.render.renderer import Renderer
from overtick_client.ui.gui import Gui


@dataclass(frozen=True)
class Options:
    """The choices that the command line makes."""

    match: LocalMatch | Join | None = None  # None opens the menu.
    window_size: tuple[int, int] = (1280, 720)
    overrides: tuple[str, ...] = ()
    trace: Path | None = None
    screenshot: Path | None = None
    quit_after_s: float = float("inf")
    replay: Watch | None = None


@dataclass(frozen=True)
class Subsystems:
    """The factories of the subsystems that are the same on every platform.

    Tests and benchmarks replace some of them, to run the real loop without drawing or sound.
    """

    profiles: Callable[[Sequence[str], Callable[[], None]], Profiles] = Profiles
    network: Callable[[Platform, Registry, int, Profiles], NetworkClient] = NetworkClient
    renderer: Callable[[StartSubprogram, tuple[int, int], str, float], Renderer] = Renderer
    gui: Callable[[Platform], Gui] = Gui
    sound: Callable[[Platform], Sound] = Sound
