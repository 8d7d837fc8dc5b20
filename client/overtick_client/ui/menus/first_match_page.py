"""The page before a profile's first quick match: it asks for a name and a level."""

from collections.abc import Callable
from typing import Final

from overtick.text import NAME_LENGTH_MAX
from overtick_client.profile.career import SKILL_NAMES
from overtick_client.profile.profiles import Profile
from overtick_client.profile.settings import PlayerSettings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED
from overtick_client.ui.menus import page

_NAME: Final = Box(page.MARGIN, 170, 560, 44)
_CARD: Final = Box(page.MARGIN, 300, 176, 220)
_DESCRIPTIONS: Final = (
    "I am new to games like this.",
    "I know how to move and aim.",
    "I play shooters now and then.",
    "I play shooters often.",
    "I know arena shooters well.",
    "Show me no mercy.",
)


class FirstMatchPage:
    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._typed_name = ""

    def draw(self, profile: Profile, back: Callable[[], None]) -> int | None:
        """Returns the level, once it is chosen."""
        ui, canvas, settings = self._ui, self._ui.canvas, profile.settings.value
        ui.begin_page("first match", "Your name", back)
        page.backdrop(ui)
        page.title(canvas, "Quick match", "Before your first")
        name = self._typed_name if ui.editing else settings.player.name
        self._typed_name, is_named = Form(ui, _NAME).field("Your name", name, NAME_LENGTH_MAX, "Type it.")
        settings.player = PlayerSettings(self._typed_name)
        widgets.caption(canvas, "How good should the bots be?", page.MARGIN, _CARD.y - 24, CYAN)
        chosen = [skill for skill in range(len(SKILL_NAMES)) if self._card(skill)]
        if is_named:
            ui.focus(SKILL_NAMES[0])
        return next(iter(chosen), None)

    def _card(self, skill: int) -> bool:
        canvas, box = self._ui.canvas, _CARD.across(skill, 12.8)
        hint = "Starts the match. Afterwards the game suggests a level from how you did."
        state = widgets.card(self._ui, SKILL_NAMES[skill], box, hint)
        for bar in range(len(SKILL_NAMES)):
            height = 14 + 9 * bar
            canvas.rect(
                box.x + 18 + 23 * bar, box.y + 84 - height, 17, height, AMBER if bar <= skill else LINE
            )
        canvas.text(SKILL_NAMES[skill].upper(), box.x + 18, box.y + 114, 26, slant=True)
        canvas.paragraph(_DESCRIPTIONS[skill], box.x + 18, box.y + 142, box.w - 32, 18, MUTED)
        return state.accepted
