"""The real screens without a window: SDL events in, and the words on show out."""

from dataclasses import replace

import pygame
import pytest
from imgui_bundle import imgui

from overtick_client.platform.desktop.input import translate
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.profile.settings import Settings
from overtick_client.ui.gui import Gui


class Screen:
    """Draws `show()` in every frame. `words` has each text of the last frame and where its middle is."""

    def __init__(self, **platform_changes):
        self.copied = []
        platform = replace(DESKTOP, write_clipboard=self.copied.append, **platform_changes)
        self.gui, self.settings = Gui(platform, draws=False), Settings()
        self.size, self.pixel_ratio = (1280, 720), 1
        self.show, self.choices, self.words = lambda: None, [], {}

    def frames(self, count=3, seconds=1 / 60):
        pixels = (self.size[0] * self.pixel_ratio, self.size[1] * self.pixel_ratio)
        for _ in range(count):
            self.words = {}
            self.gui.begin(self.size, pixels, seconds, self.settings, True)
            choice = self.show()
            self.gui.end()
            if choice is not None:
                self.choices.append(choice)

    def open(self, show):
        self.show = show
        self.frames()

    def shows(self, part):
        return any(part.casefold() in text.casefold() for text in self.words)

    def send(self, kind, **fields):
        return self.gui.take(translate(pygame.Event(kind, fields)))

    def key_events(self, name, mod=0, key=None):
        """Returns whether the press was captured."""
        fields = {"scancode": getattr(pygame, f"KSCAN_{name.upper()}"), "mod": mod}
        fields["key"] = key or getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
        captured = self.send(pygame.KEYDOWN, **fields)
        self.send(pygame.KEYUP, **fields)
        return captured

    def press(self, *names):
        """Keys, or gamepad buttons such as `pad_dpad_up`. Returns whether the last was captured."""
        for name in names:
            if name.startswith("pad_"):
                button = getattr(pygame, f"CONTROLLER_BUTTON_{name[4:].upper()}")
                captured = self.send(pygame.CONTROLLERBUTTONDOWN, button=button)
                self.send(pygame.CONTROLLERBUTTONUP, button=button)
            else:
                captured = self.key_events(name)
            self.frames()
        return captured

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.frames()

    def click(self, target):
        """On a text that is shown, or at a point."""
        position = self.words[target] if isinstance(target, str) else target
        self.send(pygame.MOUSEMOTION, pos=position, rel=(0, 0))
        self.frames(2)
        captured = self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT)
        self.send(pygame.MOUSEBUTTONUP, pos=position, button=pygame.BUTTON_LEFT)
        self.frames()
        return captured


@pytest.fixture
def screen(monkeypatch, request):
    """A test changes the platform by giving this fixture a dict as an indirect parameter."""
    screen, add_text = Screen(**getattr(request, "param", {})), imgui.ImDrawList.add_text

    def noted_text(draw_list, *arguments):
        add_text(draw_list, *arguments)
        if isinstance(arguments[0], imgui.ImFont):
            note(*arguments)

    def note(font, points, corner, colour, words, *wrap_width):
        imgui.push_font(font, points / imgui.get_style().font_scale_main)
        width = imgui.calc_text_size(words, hide_text_after_double_hash=False).x
        imgui.pop_font()
        screen.words[words] = tuple(corner) if wrap_width else (corner[0] + width / 2, corner[1] + points / 2)

    def noting(widget):
        def noted(label, *more):
            result = widget(label, *more)
            screen.words[label] = tuple((imgui.get_item_rect_min() + imgui.get_item_rect_max()) / 2)
            return result

        return noted

    monkeypatch.setattr(imgui.ImDrawList, "add_text", noted_text)
    for name in ("checkbox", "button", "begin_tab_item"):
        monkeypatch.setattr(imgui, name, noting(getattr(imgui, name)))
    yield screen
    screen.gui.release()
