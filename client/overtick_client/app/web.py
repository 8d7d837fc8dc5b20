"""The driver in a browser. The page makes a `WebApp`, and calls `frame` from requestAnimationFrame."""

import logging
from functools import partial
from pathlib import Path

from msgspec import Struct, json

from overtick.text import NAME_LENGTH_MAX, plain
from overtick_client.app import driver
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options, Subsystems
from overtick_client.connect.targets import Join, Watch
from overtick_client.phases.phase import PhaseName
from overtick_client.platform.interface import OwnServer
from overtick_client.platform.web.background import Background
from overtick_client.platform.web.clock import FrameClock
from overtick_client.platform.web.page import Page
from overtick_client.platform.web.system import web_platform
from overtick_client.profile.bindings import Action, default_bindings
from overtick_client.profile.profiles import Profiles
from overtick_client.render.renderer import Renderer


class Visit(Struct):
    """What the page knows before the game starts."""

    server: OwnServer | None = None  # None on a plain file server.
    name: str = ""
    replay: str = ""  # The path to which the page has downloaded the replay that its link names.


class WebApp:
    def __init__(self, page: Page, visit_json: str) -> None:
        logging.basicConfig(format="%(message)s")
        visit = json.decode(visit_json, type=Visit)
        self._clock, self._background = FrameClock(), Background(page)
        platform = web_platform(page, self._clock, self._background, visit.server)
        name = plain(visit.name, NAME_LENGTH_MAX)
        profiles = Profiles([f"player.name={name}"] if name else [], platform.flush_storage)
        _leave_ctrl_unbound(profiles)
        renderer = partial(Renderer, fetch=self._background.fetch)
        options = Options(Join(visit.server.address) if visit.server else None)
        options = Options(replay=Watch(Path(visit.replay))) if visit.replay else options
        self.game = Game(options, platform, Subsystems(profiles=lambda *_: profiles, renderer=renderer))
        self._result = driver.start(self.game)

    def frame(self) -> bool:
        """Returns False once the game has stopped. Its last log line says why."""
        if self._result is AppResult.CONTINUE and not self._clock.is_asleep:
            self._result = driver.frame(self.game)
            self._background.update(is_joining=self.game.phase.name is PhaseName.CONNECTING)
        return self._result is AppResult.CONTINUE

    def close(self) -> None:
        """Says goodbye to the server, and saves."""
        self._result = AppResult.SUCCESS
        driver.stop(self.game)


def _leave_ctrl_unbound(profiles: Profiles) -> None:
    """Crouching with Ctrl while running with W would close the tab, which no page can prevent."""
    for profile in profiles.all:
        crouch = profile.settings.value.keys[Action.CROUCH]
        if crouch == default_bindings()[Action.CROUCH]:
            crouch.remove("lctrl")
            profile.settings.forget_changes()
