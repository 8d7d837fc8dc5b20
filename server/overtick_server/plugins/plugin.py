"""The classes that a plug-in's author subclasses."""

import logging
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Protocol, TypeVar

from overtick.sim.kinds import Team
from overtick_server.plugins.match import Match
from overtick_server.plugins.player import Player
from overtick_server.plugins.storage import Storage
from overtick_server.plugins.values import Controls, Settings, Standing, Visitor, WeaponName, WeaponValues

Result = TypeVar("Result")


class Scheduler(Protocol):
    def add_timer(self, seconds: float, callback: Callable[[], object], repeats: bool) -> None: ...
    def add_job(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None: ...
    def set_driver(self, bot: Player, driver: Callable[[], Controls] | None) -> None: ...


class Plugin:
    """Override the `on_` hooks that you need. The server sets the attributes before `on_load`."""

    settings: Settings = Settings()  # Set it to your own class's defaults. The server fills it from its file.
    match: Match
    data: Storage
    log: logging.Logger
    _scheduler: Scheduler

    def after(self, seconds: float, callback: Callable[[], object]) -> None:
        self._scheduler.add_timer(seconds, callback, repeats=False)

    def every(self, seconds: float, callback: Callable[[], object]) -> None:
        self._scheduler.add_timer(seconds, callback, repeats=True)

    def in_background(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        """Runs `work` in a thread, where it must not touch the match, and then gives its result to `then`."""
        self._scheduler.add_job(work, then)

    def drive(self, bot: Player, driver: Callable[[], Controls] | None) -> None:
        """Asks `driver` for the bot's input in every tick. None gives the bot its own mind back."""
        self._scheduler.set_driver(bot, driver)

    def on_load(self) -> None:
        """Once, when the server starts."""

    def on_map(self) -> None:
        """A map has started, with its warm-up."""

    def on_match_start(self) -> None:
        """The countdown is over."""

    def on_match_end(self, standings: list[Standing]) -> None:
        """The standings have the most points first, and include a player who forfeited by leaving."""

    def on_connect(self, visitor: Visitor) -> None:
        """May refuse. It is not asked about admins."""

    def on_join(self, player: Player) -> None:
        """A person has been let in, and is loading the map."""

    def on_leave(self, player: Player) -> None:
        """A person has left."""

    def on_chat(self, player: Player, text: str) -> None:
        """May refuse. A line that starts with a slash is a command."""

    def on_side_change(self, player: Player, team: Team) -> None:
        """May refuse. A person asks for a team, for SPECTATOR, or with NONE to play."""

    def on_spawn(self, player: Player) -> None:
        """A life has begun."""

    def on_damage(self, victim: Player, attacker: Player | None, damage: int, cause: str) -> int | None:
        """May refuse, or return another amount. Falls out of the map and telefrags are not asked about."""

    def on_death(self, victim: Player, killer: Player | None, cause: str) -> None:
        """In a suicide or an accident there is no killer."""

    def on_pickup(self, player: Player, item: str) -> None:
        """`item` is its class in the map, such as item_health_mega."""


class Mode(Plugin):
    """A game mode, which is named like its plug-in. Nothing scores until its hooks give points.

    But for `on_load`, its hooks and commands work only while it is played. Its timers count the match's
    time, and end with the map, so set them in `on_map`.
    """

    title: ClassVar[str] = ""
    teams: ClassVar[bool] = False
    score_limit: ClassVar[int] = 20
    players_min: ClassVar[int] = 2
    respawn_s: ClassVar[float] = 2.0
    items: ClassVar[bool] = True
    self_damage: ClassVar[bool] = True
    weapons: ClassVar[Mapping[WeaponName, WeaponValues]] = {}
