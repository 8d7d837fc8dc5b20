"""Match set-up page: the mode, map and rules of a match on this machine, played alone or with friends."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Final

from overtick.files.listings import listings
from overtick.files.maps import map_name, maps_in, own_maps_folder
from overtick.net.address import DEFAULT_PORT
from overtick.sim.modes.catalogue import MODES, traits_of
from overtick.sim.rules import DEFAULT_MODE
from overtick_client.connect.targets import PASSWORD_LENGTH_MAX, LocalMatch
from overtick_client.profile.career import SKILL_NAMES
from overtick_client.profile.saves import WORLDS, Progress
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import RIGHT
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.formatting import map_titles
from overtick_client.ui.common.theme import AMBER, INK, LINE, WHITE, fade
from overtick_client.ui.menus import page

CHANGE: Final = "Change the match"

_ROW: Final = Box(page.MARGIN, 150, 560, 44)
_PICTURE: Final = Box(670, 150, 530, 332)
_WAYS_IN: Final = Box(_PICTURE.x, _ROW.down(7).y, _PICTURE.w, _ROW.h)
_SKILLS: Final = dict(enumerate(SKILL_NAMES))
_BOTS: Final = {count: str(count or "None") for count in (*range(12), 15, 23, 31, 47, 63)}
_SCORES: Final[dict[int | None, str]] = {
    None: "Usual",
    **{n: str(n) for n in (1, 3, 5, 10, 15, 20, 30, 50, 100)},
    0: "None",
}
_MINUTES: Final[dict[int | None, str]] = {
    None: "Usual",
    **{n: f"{n} min" for n in (1, 3, 5, 10, 15, 20, 30)},
    0: "None",
}


class MatchPage:
    def __init__(self, ui: UiContext, match: LocalMatch) -> None:
        self._ui = ui
        self._match = match
        self._mode = match.mode or DEFAULT_MODE
        self._port = str(DEFAULT_PORT)
        self._password = ""
        self._web, self._upnp = True, False  # The router is asked only once the host has said so.

    def draw(self, title: str, progress: Progress, back: Callable[[], None]) -> LocalMatch | None:
        ui, hosting = self._ui, title.startswith("Host")
        ui.begin_page(title, "Start", back)
        page.backdrop(ui, self._match.map)
        page.title(ui.canvas, title, "On this machine")
        form = Form(ui, _ROW)
        self._choose_map(form, progress, hosting)
        is_campaign = traits_of(self._mode).campaign
        match = LocalMatch(self._match.map, self._mode, bots=0) if is_campaign else self._choose_rules(form)
        self._show_map(_PICTURE._replace(h=236) if hosting else _PICTURE)
        if not hosting:
            return match if widgets.button(ui, "Start", page.GO, main=True) else None
        port = self._choose_access(form)
        hint = "The match waits for your friends. The pause menu has their invitation."
        if widgets.button(ui, "Start", page.GO, hint, main=True) and port:
            return replace(match, port=port, password=self._password, web=self._web, upnp=self._upnp)
        return None

    def draw_change(self, back: Callable[[], None]) -> LocalMatch | None:
        """The page over a match that is running. Its other rules stay as they are."""
        ui = self._ui
        ui.begin_page(CHANGE, "Mode", back)
        page.dim_match(ui.canvas)
        page.title(ui.canvas, CHANGE, "On this machine")
        form = Form(ui, _ROW)
        self._choose_map(form, Progress(), hosting=False)
        self._choose_bots(form)
        self._show_map(_PICTURE)
        if widgets.button(ui, "Back", page.BACK):
            back()
        starts = widgets.button(ui, "Start", page.GO, "Ends this match, and starts the new one.", main=True)
        page.footer(ui)
        return self._match if starts else None

    @cached_property
    def _own_maps(self) -> dict[str, str]:
        """Listing opens every pack, so it waits until the page is shown."""
        return {name: name for name in map(map_name, maps_in(own_maps_folder()))}

    def _choose_map(self, form: Form, progress: Progress, hosting: bool) -> None:
        modes = {name: traits_of(name).title for name in MODES if hosting or not traits_of(name).campaign}
        mode = self._mode = form.choice("Mode", self._mode if self._mode in modes else DEFAULT_MODE, modes)
        locked = WORLDS[progress.world :]
        maps = {name: title for name, title in map_titles(traits_of(mode)).items() if name not in locked}
        maps |= {} if traits_of(mode).campaign else self._own_maps
        self._match = replace(self._match, mode=mode, map=form.pick("Map", self._match.map, maps))

    def _choose_bots(self, form: Form) -> None:
        bots = form.choice("Bots", self._match.bots, _BOTS)
        skill = form.choice(
            "Bot skill", self._match.skill, _SKILLS, "How fast they react, and how well they aim."
        )
        self._match = replace(self._match, bots=bots, skill=skill)

    def _choose_rules(self, form: Form) -> LocalMatch:
        self._choose_bots(form)
        match = self._match
        self._match = replace(
            match,
            instagib=form.toggle("Instagib", match.instagib, "Only the lance, and one hit kills."),
            score_limit=form.choice("Score limit", match.score_limit, _SCORES),
            time_limit_minutes=form.choice("Time limit", match.time_limit_minutes, _MINUTES),
        )
        return self._match

    def _choose_access(self, form: Form) -> int | None:
        """Draws the rows for who can get in. Returns the port, or None if the typed text is not a port."""
        ways_in = Form(self._ui, _WAYS_IN)
        self._web = ways_in.toggle(
            "Let browsers in", self._web, "Friends can play from a link, with nothing installed."
        )
        hint = "Asks your router, by UPnP, to let the internet reach this match until you leave."
        self._upnp = ways_in.toggle("Open the router", self._upnp, hint)
        self._port, _ = form.field(
            "UDP port", self._port, 5, "Change it if another host on your network uses it."
        )
        self._password, _ = form.field("Password", self._password, PASSWORD_LENGTH_MAX, empty="None")
        if self._port.isdecimal() and 0 < int(self._port) < 65536:
            return int(self._port)
        error = "A port is a number from 1 to 65535."
        self._ui.canvas.text(error, page.GO.x - 20, page.GO.mid_y, 17, AMBER, RIGHT)
        return None

    def _show_map(self, box: Box) -> None:
        canvas, listing = self._ui.canvas, listings().get(self._match.map)
        canvas.rect(box.x - 1, box.y - 1, box.w + 2, box.h + 2, LINE)
        canvas.picture(self._ui.picture(self._match.map, small=False), box)
        canvas.gradient(Box(box.x, box.bottom - 110, box.w, 110), fade(INK, 0), fade(INK, 0.9))
        title = listing.title if listing else self._match.map
        canvas.text(title.upper(), box.x + 22, box.bottom - 34, 40, slant=True, width_max=box.w - 170)
        size = f"For {listing.players} players" if listing else "Your map"
        widgets.caption(canvas, size, box.right - 20, box.bottom - 28, WHITE, RIGHT)
        canvas.paragraph(traits_of(self._mode).blurb, box.x, box.bottom + 18, box.w, 20)
