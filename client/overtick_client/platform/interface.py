"""Platform abstraction: the interface through which the client reaches the machine that it runs on.

`desktop/` implements it with SDL, sockets, threads and child processes. The rest of the client uses
none of those, so it can run wherever these few things can be provided.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from overtick.net.reachability import Reachability
from overtick.net.wire import Address
from overtick_client.platform.events import InputEvent

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Rectangle = tuple[int, int, int, int]  # Left, top, width and height, in points.


class Clock(Protocol):
    def now_s(self) -> float:
        """Returns the monotonic time."""

    def sleep_until(self, deadline_s: float) -> None:
        """Waits for the deadline. A platform that schedules the frames itself may return at once."""


class Window(Protocol):
    """The window, its OpenGL context and its input devices.

    The `set_` methods do nothing unless the value is new, so they can be called in every frame.
    """

    size_points: tuple[int, int]
    size_pixels: tuple[int, int]  # More than the points on a HiDPI display.
    refresh_hz: int
    has_display: bool  # False when the window is off screen, where nobody sees it.
    minimised: bool
    focused: bool
    mouse_captured: bool
    vsync_is_real: bool  # Vsync was asked for and granted. Where it is not, the loop paces its frames.

    def poll_events(self) -> Sequence[object]:
        """Returns the platform's native events that have arrived since the last call.

        On Windows this blocks for as long as the window is dragged, while other threads run.
        """

    def read_event(self, native_event: Any, /) -> InputEvent:
        """Updates the window's state from a native event, and translates the event."""

    def set_vsync(self, on: bool) -> None: ...
    def set_layout(self, full_screen: bool, display: int, size: tuple[int, int] | None) -> None:
        """Displays count from 0. With no size, a window keeps its own and full screen takes the desktop's."""

    def set_mouse_captured(self, on: bool) -> None: ...
    def set_text_input(self, caret: Rectangle | None) -> None:
        """Turns the input method on, with its candidates beside the caret, or off, to free the keys."""

    def flip(self) -> None: ...
    def release(self) -> None: ...


class AudioDevice(Protocol):
    """Sound output: numbered channels, each of which plays one clip with a volume for each ear."""

    def load(self, samples: memoryview) -> object:
        """Makes a clip from interleaved 16-bit stereo samples."""

    def play(self, channel: int, clip: Any, loops: bool, left: float, right: float) -> None: ...
    def set_volume(self, channel: int, left: float, right: float) -> None: ...
    def is_playing(self, channel: int) -> bool: ...
    def stop(self, channel: int) -> None: ...
    def close(self) -> None: ...


class PendingServer(Protocol):
    """A server that is being looked up or started, in the background."""

    @property
    def addresses(self) -> list[Address]:
        """Numeric, best first. Empty until the server has been found."""

    @property
    def failure(self) -> str:
        """Why it cannot be reached, as a message for the player. Empty while all is well."""

    def stop(self) -> None: ...


class HostedServer(PendingServer, Protocol):
    """A local server that friends can reach."""

    reachability: Reachability | None  # Its latest report.


class Download(Protocol[T_co]):
    """An HTTP document that is being fetched and parsed in the background, within a time limit."""

    failure: str  # A message for the player. Empty while all is well.

    @property
    def result(self) -> T_co | None: ...
    def stop(self) -> None: ...


class StartDownload(Protocol):
    def __call__(self, url: str, bytes_max: int, parse: Callable[[bytes, str], T], /) -> Download[T]:
        """`parse` gets the document and the numeric address of its sender, and may raise UserError."""


class DatagramSocket(Protocol):
    """Unreliable datagrams to and from one server. No method blocks."""

    def send(self, datagram: bytes) -> None: ...
    def receive(self) -> list[bytes]: ...
    def close(self) -> None: ...


class QuerySocket(Protocol):
    """Unreliable datagrams to and from any number of servers, for the server browser. No method blocks."""

    def send(self, datagram: bytes, address: Address) -> None: ...
    def broadcast(self, datagram: bytes, ports: range) -> None: ...
    def receive(self) -> list[tuple[bytes, Address, float]]:
        """Returns each datagram, its sender, and how many seconds ago it arrived."""

    def close(self) -> None:
        """Drops the answers that are still to come. The socket can be used again afterwards."""


class Worker(Protocol):
    """A queue of short tasks that run in the background, in order."""

    def submit(self, task: Callable[[T], Any], argument: T) -> Callable[[], Any]:
        """Returns a function that gives the task's result, and waits for it if it must.

        The task, its argument and its result must be fit to pickle.
        """

    def close(self) -> None:
        """Drops the tasks that have not begun."""


class Subprogram(Protocol):
    """A Python module that runs as a program beside the game, for work that takes many seconds."""

    def is_running(self) -> bool: ...
    def wait(self) -> None: ...
    def cancel(self) -> None: ...


# Takes the module's name and its standard input. The first callback gets each value that the module
# pickles to its standard output, and the second gets its exit status and its standard error.
StartSubprogram = Callable[[str, bytes, Callable[[Any], None], Callable[[int, str], None]], Subprogram]

# Calls back once a shipped file is on the disk, or is known to be absent. A web page has to download it.
Fetch = Callable[[Path, Callable[[], None]], None]


def already_there(_path: Path, use: Callable[[], None]) -> None:
    use()


@dataclass(frozen=True)
class OwnServer:
    """The one server that comes with a platform, as a web page's does. `look_up` reaches it."""

    name: str
    address: str  # HOST:PORT, or an invitation.


@dataclass(frozen=True)
class Platform:
    """All that a `Game` needs from the machine. The `open_` functions raise UserError if they fail."""

    clock: Clock

    open_window: Callable[[tuple[int, int]], Window]
    # What the keyboard layout prints on the key with this control's name, or "" for a key such as Shift.
    key_character: Callable[[str], str]
    read_clipboard: Callable[[], str]
    write_clipboard: Callable[[str], None]

    open_audio: Callable[[int, int], AudioDevice]  # Takes the sample rate and the number of channels.

    # Stored data is ordinary files, in the folders that `overtick.files.home` names. The client calls
    # this whenever it has saved, so that a platform whose files live in memory can make them last.
    # It raises UserError if it cannot.
    flush_storage: Callable[[], None]
    # Hands the player a file of this name, and returns where it went. It raises UserError if it cannot.
    export_file: Callable[[str, bytes], str]

    look_up: Callable[[Address], PendingServer]
    start_server: Callable[[list[str], str], PendingServer]  # Takes the server's flags and its password.
    open_socket: Callable[[list[Address]], DatagramSocket]

    start_worker: Callable[[], Worker]
    start_subprogram: StartSubprogram
    # While the `with` block holds up the loop, the callback is called at this interval, in seconds,
    # with the time waited so far. It never runs outside the block, which is cheap enough for every frame.
    call_periodically: Callable[[float, Callable[[float], None]], AbstractContextManager[None]]

    # These are None without UDP sockets. The player can then neither host for friends nor choose a server.
    open_query_socket: Callable[[], QuerySocket] | None = None
    local_address: Callable[[], str] | None = None  # Where friends on the local network reach this machine.
    host_server: Callable[[list[str], str], HostedServer] | None = None  # Takes what `start_server` does.
    start_download: StartDownload | None = None

    # The sizes that each display can show, the largest first. None where the player has no such choice.
    list_displays: Callable[[], list[list[tuple[int, int]]]] | None = None
    own_server: OwnServer | None = None
    vsync_is_forced: bool = False  # True where the platform times every frame, as a browser does.
    can_quit: bool = True  # False where the player closes the game from outside, as with a browser's tab.

    @property
    def has_sockets(self) -> bool:
        return self.open_query_socket is not None
