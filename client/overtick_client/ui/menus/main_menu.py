"""Main menu: the first screen, which opens the pages for starting or joining a match."""

from typing import Final

from overtick.text import plain
from overtick.version import describe
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.platform.interface import Platform
from overtick_client.profile.profiles import Profile, Profiles
from overtick_client.profile.saves import WORLDS
from overtick_client.ui.common import icons, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.choices import Choice, ChooseSlot, MenuAction
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.formatting import clock
from overtick_client.ui.common.theme import AMBER, CYAN, LINE, MUTED, RED, WHITE, FontFace
from overtick_client.ui.menus import page
from overtick_client.ui.menus.expedition_page import draw_expedition_page
from overtick_client.ui.menus.first_match_page import FirstMatchPage
from overtick_client.ui.menus.join_page import JoinPage
from overtick_client.ui.menus.match_page import MatchPage
from overtick_client.ui.menus.records_page import draw_records_page
from overtick_client.ui.menus.replays_page import ReplaysPage

_QUICK: Final = "Quick match"
_HOST: Final = "Host for friends"
_JOIN: Final = "Join a server"
_ENTRIES: Final = {
    _QUICK: "A deathmatch against bots, at once.",
    "Expedition": "Five worlds of running and jumping, alone or together.",
    "Custom match": "Choose the arena, the mode and the bots.",
    _HOST: "Play here, and let others join.",
    _JOIN: "By invitation or address, on the local network, or from a server list.",
    "Replays": "Watch your matches again, from any player's eyes.",
    "Records": "This profile's totals, bests and medals.",
    "Settings": "Name, aim, keys, video and sound.",
    "Quit": "",
}
_DIRECT_CHOICES: Final[dict[str, Choice]] = {
    "Settings": MenuAction.SETUP,
    "Quit": MenuAction.QUIT,
}
_SERVER_NAME_LENGTH_MAX: Final = 64
_ENTRY: Final = Box(page.MARGIN, 206, 370, 42)
_SLOT: Final = Box(594, 506, 194, 122)


class MainMenu:
    def __init__(self, ui: UiContext, platform: Platform) -> None:
        self._ui = ui
        self._match = MatchPage(ui, LocalMatch())
        self._first_match = FirstMatchPage(ui)
        self._replays = ReplaysPage(ui, platform)
        self._join = JoinPage(ui, platform) if platform.has_sockets else None
        self.can_quit = platform.can_quit
        hidden = [*([] if platform.has_sockets else [_HOST, _JOIN]), *([] if self.can_quit else ["Quit"])]
        self._entries = {label: hint for label, hint in _ENTRIES.items() if label not in hidden}
        self._direct_choices = _DIRECT_CHOICES
        if own := platform.own_server:
            label = f"Join {plain(own.name, _SERVER_NAME_LENGTH_MAX)}"
            self._entries = {label: "Play on the server that this page comes from."} | self._entries
            self._direct_choices = {label: Join(own.address)} | _DIRECT_CHOICES
        self._open = ""  # the entry whose page is shown

    def draw(self, profiles: Profiles) -> Choice | None:
        if not self._open:
            return self._draw_entries(profiles)
        ui, profile = self._ui, profiles.current
        choice: Choice | None = None
        if self._open == _QUICK:
            profile.career.value.quick_skill = self._first_match.draw(profile, self.close_page)
            choice = _quick_match(profile)
        elif self._open == "Replays":
            choice = self._replays.draw(self.close_page)
        elif self._open == "Records":
            draw_records_page(ui, profile, self.close_page)
        elif self._open == "Expedition":
            choice = draw_expedition_page(ui, profile, self.close_page)
        elif self._open == _JOIN and self._join:
            choice = self._join.draw(profile.servers.value, self.close_page)
        else:
            choice = self._match.draw(self._open, profile.progress.value, self.close_page)
        if widgets.button(ui, "Back", page.BACK):
            self.close_page()
        page.footer(ui)
        if choice:
            self.close_page()
        return choice

    def close_page(self) -> None:
        self._open = ""
        if self._join:
            self._join.close()

    def _draw_entries(self, profiles: Profiles) -> Choice | None:
        ui, canvas = self._ui, self._ui.canvas
        ui.begin_page("main")
        page.backdrop(ui, bright=True)
        page.emblem(canvas, page.MARGIN + 62, 128, 56)
        canvas.text("128", page.MARGIN + 62, 128, 34, CYAN, 0.5, slant=True)
        page.logo(canvas, page.MARGIN + 144, 116, 60)
        widgets.caption(canvas, "The arena shooter that ticks 128 times a second", page.MARGIN + 138, 168)
        choice: Choice | None = None
        for index, (label, hint) in enumerate(self._entries.items()):
            if widgets.entry(ui, label, _ENTRY.down(index, 6), hint):
                choice = (
                    _quick_match(profiles.current) if label == _QUICK else self._direct_choices.get(label)
                )
                self._open = "" if choice else label
        for index, profile in enumerate(profiles.all):
            if self._slot(profile, _SLOT.across(index, 12), profile is profiles.current):
                choice = ChooseSlot(profile.slot)
        canvas.text(describe(), page.CONTENT.right, 486, 14, WHITE, RIGHT, FontFace.BODY, shadow=True)
        keys = [("1 2 3", "Profile"), (ui.control_label("s"), "Settings")]
        page.footer(ui, keys, "Quit" if self.can_quit else "")
        return choice

    def _slot(self, profile: Profile, box: Box, current: bool) -> bool:
        canvas, progress = self._ui.canvas, profile.progress.value
        hint = "Each profile keeps its own settings, servers, best times and treasure."
        state = widgets.card(self._ui, f"slot {profile.slot}", box, hint, chosen=current)
        left, right = box.x + 16, box.right - 16
        widgets.caption(canvas, f"Profile {profile.slot}", left, box.y + 20, AMBER if current else MUTED)
        canvas.text(canvas.fit(profile.settings.value.player.name, 24, box.w - 32), left, box.y + 45, 24)
        if profile.progress.read_error or profile.settings.read_error:
            canvas.text("A file is damaged", left, box.y + 88, 17, RED)
            return state.accepted
        for index, world in enumerate(WORLDS):
            colour = CYAN if world in progress.records else AMBER if index + 1 == progress.world else LINE
            canvas.slanted_box(left + index * 33, box.y + 68, 30, 6, colour)
        y, treasure = box.y + 96, sum(record.treasure for record in progress.records.values())
        if best_s := sum(record.time_s for record in progress.records.values()):
            canvas.text(clock(best_s), right, box.y + 20, 15, MUTED, RIGHT)
        canvas.text(f"World {progress.world}", left, y, 16, MUTED, face=FontFace.BODY)
        width = canvas.text(str(treasure), right, y, 16, align=RIGHT)
        canvas.icon(icons.GEM, right - 9 - width, y, 12, AMBER)
        canvas.icon(icons.HEART, left + 76, y, 12, RED)
        canvas.text(str(progress.lives), left + 86, y, 16)
        return state.accepted


def _quick_match(profile: Profile) -> LocalMatch | None:
    """It is None until the player has chosen a level."""
    skill = profile.career.value.quick_skill
    return None if skill is None else LocalMatch(skill=skill)
