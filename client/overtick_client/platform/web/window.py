"""The canvas as a window. Its native events are the game's own `InputEvent`s."""

from collections.abc import Iterator
from pathlib import Path

from overtick_client.platform import events
from overtick_client.platform.interface import Rectangle
from overtick_client.platform.web import dom_events
from overtick_client.platform.web.input import MOUSE_BUTTONS, Gamepads, Keyboard, Wheel
from overtick_client.platform.web.page import Screen


class CanvasWindow:
    """`mouse_captured` is what the game wants. The browser may withhold the lock until the next click."""

    def __init__(self, screen: Screen) -> None:
        self.size_points = self.size_pixels = (1, 1)
        self.refresh_hz = 60  # A browser does not say. It only paces a hidden tab.
        self.has_display = self.focused = self.vsync_is_real = True
        self.minimised = self.mouse_captured = False
        self.keyboard = Keyboard()
        self.pasted = ""  # A page may read the clipboard only as the player pastes.
        self._screen = screen
        self._wheel, self._gamepads = Wheel(), Gamepads()
        self._full_screen = False
        self._caret: Rectangle | None = None
        self.poll_events()  # The first ones give the size.

    def poll_events(self) -> list[events.InputEvent]:
        return [event for each in dom_events.decode(self._screen.poll()) for event in self._translate(each)]

    def read_event(self, event: events.InputEvent) -> events.InputEvent:
        return event

    def set_vsync(self, on: bool) -> None:
        """Does nothing, as a browser always waits for the display."""

    def set_layout(self, full_screen: bool, display: int, size: tuple[int, int] | None) -> None:
        if full_screen != self._full_screen:
            self._full_screen = full_screen
            self._screen.fullscreen(full_screen)

    def set_mouse_captured(self, on: bool) -> None:
        if on != self.mouse_captured:
            self.mouse_captured = on
            self._screen.capture(on)

    def set_text_input(self, caret: Rectangle | None) -> None:
        if caret != self._caret:
            self._caret = caret
            self._screen.caret(*caret or ())

    def flip(self) -> None:
        """Does nothing, as the browser shows the canvas when the frame's callback returns."""

    def release(self) -> None:
        self.set_mouse_captured(False)

    def _translate(self, event: dom_events.DomEvent) -> Iterator[events.InputEvent]:
        match event:
            case dom_events.Motion(x, y, right, down, locked) if locked == self.mouse_captured:
                yield events.MouseMotionEvent((round(x), round(y)), (round(right), round(down)))
            case dom_events.Button(button, down, x, y):
                yield events.MouseButtonEvent(MOUSE_BUTTONS.get(button, ""), down, (round(x), round(y)))
            case dom_events.Key():
                yield from self.keyboard.translate(event)
            case dom_events.Wheel():
                yield from self._wheel.translate(event)
            case dom_events.Pad():
                yield from self._gamepads.translate(event)
            case dom_events.Text(text, composing):
                yield events.CompositionEvent(text) if composing else events.TextEvent(text)
            case dom_events.Unlock() if self.mouse_captured:
                for down in (True, False):
                    yield events.KeyEvent("escape", down, "escape", False, frozenset())
            case dom_events.Focus(focused, hidden):
                self.focused, self.minimised = focused and not hidden, hidden
                yield events.FocusEvent(self.focused)
            case dom_events.Size(points, pixels):
                self.size_points, self.size_pixels = points, pixels
            case dom_events.Layout(characters):
                self.keyboard.learn(characters)
            case dom_events.Drop(path):
                yield events.DropEvent(Path(path))
            case dom_events.Paste(text):
                self.pasted = text
