"""The GUI: the one object that owns every screen, and through which the game draws them."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from imgui_bundle import imgui

from overtick.text import plain
from overtick_client.platform.controls import label
from overtick_client.platform.events import CompositionEvent, InputEvent, KeyEvent, pressed_control
from overtick_client.platform.interface import Platform, Rectangle
from overtick_client.profile.settings import Settings
from overtick_client.ui.common import theme
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.context import MENU_HEIGHT, MENU_WIDTH, UiContext, UiSound
from overtick_client.ui.common.palette import Palette
from overtick_client.ui.common.text_entry import draw_composition
from overtick_client.ui.hud.chat import ChatBox
from overtick_client.ui.hud.hud import Hud
from overtick_client.ui.imgui_backend import ImGuiBackend
from overtick_client.ui.lab.lab import Lab
from overtick_client.ui.menus.connecting_screen import ConnectingScreen
from overtick_client.ui.menus.main_menu import MainMenu
from overtick_client.ui.menus.pause_menu import PauseMenu
from overtick_client.ui.menus.result_screen import ResultScreen
from overtick_client.ui.menus.settings_screen import SettingsScreen

# However large the UI scale, the HUD keeps this much room, so that its parts stay apart.
_HUD_WIDTH_MIN: Final = 850
_HUD_HEIGHT_MIN: Final = 480
_PROBLEM_SHOWN_S: Final = 15.0
_PROBLEMS_MAX: Final = 3
_PROBLEM_LENGTH_MAX: Final = 600
_UNPLACED_CARET: Final = (0, 0, 1, 1)


class Gui:
    """Make it after the OpenGL context. Draw its screens between `begin` and `end`.

    Screens show things and return what the player chose; acting on that is the caller's part.
    """

    def __init__(self, platform: Platform, *, draws: bool = True) -> None:
        self._backend = ImGuiBackend(platform, draws=draws)
        self._fonts = theme.load_fonts()
        theme.style_widgets()
        self.context = context = UiContext(partial(label, platform.key_character))
        self._problems_since_s: dict[str, float] = {}
        self.main = MainMenu(context, platform)
        self.settings = SettingsScreen(context, platform)
        self.connecting = ConnectingScreen(context)
        self.hud = Hud(context)
        self.chat = ChatBox(context)
        self.pause = PauseMenu(context, self.chat.muted)
        self.result = ResultScreen(context)
        self.lab = Lab(context, platform)

    def release(self) -> None:
        self.main.close_page()
        self._backend.release()

    @property
    def is_typing(self) -> bool:
        return self.context.editing is not None or self.chat.is_open

    @property
    def caret(self) -> Rectangle | None:
        """Where typed text would appear, or None while the keys are not for text."""
        expects_text = self.is_typing or self.context.awaits_text
        return self._backend.caret() or (_UNPLACED_CARET if expects_text else None)

    def take(self, event: InputEvent) -> bool:
        """Gives an event to the screens, and says whether they captured it."""
        control, intercept = pressed_control(event), self.context.intercept
        if control and intercept and not self.is_typing and intercept(control):
            return True
        writes = isinstance(event, KeyEvent) and event.down and event.has_character and control != "space"
        composes = isinstance(event, CompositionEvent) and bool(event.text)
        if (writes or composes) and self.context.awaits_text:
            self.context.editing = self.context.awaits_text
        return self._backend.event(event, self.is_typing)

    def take_sounds(self) -> list[UiSound]:
        sounds, self.context.sounds = self.context.sounds, []
        return sounds

    def begin(
        self,
        points: tuple[int, int],
        pixels: tuple[int, int],
        frame_s: float,
        settings: Settings,
        interactive: bool,
    ) -> None:
        """Starts a frame. While the mouse aims it is not `interactive`, and no widget answers."""
        width, height = max(points[0], 1), max(points[1], 1)
        fit = min(width / MENU_WIDTH, height / MENU_HEIGHT)
        wanted = height / MENU_HEIGHT * settings.video.ui_scale
        scale = min(wanted, width / _HUD_WIDTH_MIN, height / _HUD_HEIGHT_MIN)
        imgui.get_style().font_scale_main = scale
        self._backend.begin(points, max(pixels[0], 1) / width, frame_s, self.is_typing, interactive)
        palette = self.context.palette = Palette(settings.colours)
        menu_canvas = UiCanvas(self._fonts, palette, (width, height), fit, MENU_WIDTH, MENU_HEIGHT)
        hud_canvas = UiCanvas(self._fonts, palette, (width, height), scale, width / scale, height / scale)
        self.context.begin(menu_canvas, hud_canvas, interactive, self._backend.uses_gamepad)

    def end(self) -> None:
        self.chat.close_unless_drawn()
        if self._backend.composition and (caret := self._backend.caret()) and caret[3]:
            x, y, _, height = caret
            draw_composition(self._fonts[theme.FontFace.BOLD], self._backend.composition, x, y, height)
        self._backend.end()

    def draw_problems(self, problems: Sequence[str]) -> None:
        """Shows each problem for a while after it first appears in the list."""
        now_s, canvas, y = imgui.get_time(), self.context.canvas, 14.0
        self._problems_since_s = {each: self._problems_since_s.get(each, now_s) for each in problems}
        problems_since_s = self._problems_since_s.items()
        fresh = [each for each, since_s in problems_since_s if now_s < since_s + _PROBLEM_SHOWN_S]
        for problem in fresh[-_PROBLEMS_MAX:]:
            text = plain(problem, _PROBLEM_LENGTH_MAX)
            box = Box(760, y, 480, canvas.paragraph_size(text, 440, 17)[1] + 28)
            canvas.panel(box, theme.INK, theme.AMBER)
            canvas.paragraph(text, box.x + 20, y + 14, 440, 17, theme.AMBER)
            y = box.bottom + 8
