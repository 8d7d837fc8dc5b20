"""What the page's JavaScript gives to Python. Each class here describes an object that is made in web/."""

from typing import Any, Protocol


class Screen(Protocol):
    """web/screen.js: the canvas and the input devices."""

    def poll(self) -> str:
        """Returns what has happened since the last call, as a JSON array of `dom_events`."""

    def capture(self, on: bool) -> None: ...
    def fullscreen(self, on: bool) -> None: ...
    def caret(self, *rectangle: int) -> None:
        """Starts text input at a rectangle, or with no arguments ends it."""

    def copy(self, text: str) -> None: ...


class Speakers(Protocol):
    """web/speakers.js: WebAudio."""

    def load(self, samples: memoryview, rate_hz: int) -> Any: ...
    def play(self, channel: int, clip: Any, loops: bool) -> None: ...
    def volume(self, channel: int, left: float, right: float) -> None: ...
    def stop(self, channel: int) -> None: ...


class Link(Protocol):
    """web/links.js: messages to and from the page's gateway, or a Web Worker."""

    open: bool
    failure: str

    def send(self, message: bytes) -> None: ...
    def receive(self) -> Any:
        """Returns an array of the messages that have arrived."""

    def close(self) -> None: ...


class Page(Protocol):
    """web/page.js."""

    screen: Screen

    def speakers(self) -> Speakers: ...
    def connect(self) -> Link: ...
    def spawn(self, module: str, argument: bytes, *packs: str) -> Link:
        """Calls the module's `main(argument, send)` in a Web Worker that has unpacked these packs."""

    def fetch(self, path: str) -> bool:
        """Starts to download a shipped file, and returns True once there is nothing more to wait for."""

    def stored(self) -> str:
        """Returns the stored files, as a JSON object of their texts by path."""

    def store(self, path: str, text: str) -> str:
        """Returns why the file could not be stored, or ""."""

    def save(self, name: str, content: bytes) -> str:
        """Has the browser download a file, and returns what to call the place."""

    def alarm(self, interval_ms: float) -> None:
        """Raises SIGALRM in running Python code at this interval. 0 ends that."""
