"""The HUD as a whole: it decides which of its parts are shown, and passes the match's events to them."""

import math
from collections.abc import Iterable
from typing import Final

from imgui_bundle import imgui

from overtick.geom.angles import to_degrees
from overtick.protocol.poses import DEAD
from overtick.sim.events import Died, Event
from overtick.sim.kinds import Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Survivors
from overtick.sim.traits import Objective
from overtick_client.match_view import MatchView
from overtick_client.profile.bindings import Action
from overtick_client.profile.settings import Settings
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, UiCanvas
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.crosshair import draw_crosshair, draw_scope
from overtick_client.ui.common.formatting import ordinal
from overtick_client.ui.common.scoreboard import draw_scoreboard
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.common.theme import AMBER, CYAN, RED, from_hex
from overtick_client.ui.hud import header, prompts, vitals
from overtick_client.ui.hud.hit_markers import HitMarkers
from overtick_client.ui.hud.kill_feed import KillFeed
from overtick_client.ui.hud.notices import Notices

KEY_HELP_S: Final = 10.0
LAG_SHOWN_MS: Final = 6  # A runner covers less than the hit margin in a shorter time.


class Hud:
    """Pass it every event with `on_events`, also in frames that are not drawn."""

    def __init__(self, ui: UiContext) -> None:
        self._ui = ui
        self._now_s = 0.0  # This clock runs only while the HUD is shown, so no hint expires in a pause.
        self._help_until_s: float | None = None
        self._start(None)

    def on_events(self, match: MatchView, events: Iterable[Event]) -> None:
        if match is not self._match:
            self._start(match)
        for event in events:
            self._notices.on_event(match.world, match.actor, event, self._now_s)
            if isinstance(event, Died) and event.actor in match.world.players:
                self._feed.add(match.world, event, self._now_s)
            self._markers.on_event(event, match.actor, self._now_s)

    def draw(
        self,
        match: MatchView,
        settings: Settings,
        show_scores: bool,
        scoped: bool = False,
        awaits_bots: bool = False,
    ) -> None:
        self._now_s += imgui.get_io().delta_time
        canvas, now_s = self._ui.hud_canvas, self._now_s
        names = prompts.KeyNames(settings.keys, self._ui)
        _draw_header(canvas, match, from_hex(settings.colours.enemy))
        if show_scores:
            draw_scoreboard(canvas, match.world, match.actor)
            return
        if scoped:
            draw_scope(canvas)
        if match.vitals.alive():
            self._draw_living(match, settings, names)
        elif match.body.flying:
            _draw_spectator_banner(canvas, match, names)
        elif self._notices.death_message:
            prompts.draw_status_banner(canvas, self._notices.death_message, "", RED)
        self._feed.draw(canvas, match.world, match.actor, settings.colours, now_s)
        self._notices.draw(canvas, now_s)
        prompts.draw_match_stage(canvas, match.world, match.actor, names, awaits_bots)
        if ballot := match.world.ballots.get(MATCH):
            prompts.draw_ballot(canvas, ballot, match.world.tick, names)

    def draw_server_status(
        self,
        preparing_percent: int,
        is_interrupted: bool,
        uncompensated_ms: int = 0,
        overloaded_rate: int = 0,
    ) -> None:
        """Tells the player when a server's bots are not ready, or it is silent, far or overloaded."""
        canvas = self._ui.hud_canvas
        if preparing_percent < 100:
            prompts.draw_preparing(canvas, preparing_percent)
        if is_interrupted:
            canvas.icon(icons.SIGNAL, canvas.width / 2, 140, 24, AMBER)
            canvas.text("Connection interrupted", canvas.width / 2, 168, 18, AMBER, CENTRE, shadow=True)
        elif uncompensated_ms >= LAG_SHOWN_MS:
            _draw_warning(
                canvas, f"Lag is {round(uncompensated_ms, -1)} ms past the server's limit: aim ahead"
            )
        elif overloaded_rate:
            _draw_warning(canvas, f"The server is overloaded: {overloaded_rate} updates a second")

    def _start(self, match: MatchView | None) -> None:
        self._match, self._feed, self._markers, self._notices = match, KillFeed(), HitMarkers(), Notices()

    def _draw_living(self, match: MatchView, settings: Settings, names: prompts.KeyNames) -> None:
        canvas, now_s = self._ui.hud_canvas, self._now_s
        draw_crosshair(canvas, settings.crosshair, canvas.width / 2, canvas.height / 2)
        self._markers.draw(canvas, match.body.position, math.radians(to_degrees(match.body.yaw)), now_s)
        if not match.world.traits.one_hit:
            vitals.draw_vitals(canvas, match.vitals)
        vitals.draw_weapons(canvas, match.inventory)
        vitals.draw_power_ups(canvas, match.vitals, match.world.tick)
        self._help_until_s = self._help_until_s or now_s + KEY_HELP_S
        if now_s < self._help_until_s:
            prompts.draw_key_help(canvas, names)


def _draw_warning(canvas: UiCanvas, text: str) -> None:
    canvas.icon(icons.SIGNAL, vitals.EDGE + 9, 64, 16, AMBER)
    canvas.text(text, vitals.EDGE + 24, 64, 15, AMBER, shadow=True)


def _draw_header(canvas: UiCanvas, match: MatchView, enemy_colour: int) -> None:
    world = match.world
    header.draw_clock(canvas, world)
    if world.traits.objective is Objective.EXIT:
        header.draw_expedition(canvas, world, match.actor)
        return
    header.draw_score(canvas, world, match.following or match.actor, enemy_colour)
    if world.traits.shows_survivors:
        header.draw_survivors(canvas, world.survivors.get(MATCH) or _survivors_in_sight(match))


def _survivors_in_sight(match: MatchView) -> Survivors:
    """A server that is too old to count the survivors has no fog either, and sends every pose."""
    alive = [actor for actor, pose in match.remote_poses.items() if not pose.has(DEAD)]
    teams = [match.world.team_of(actor) for actor in alive + [match.actor] * match.vitals.alive()]
    return Survivors(teams.count(Team.RED), teams.count(Team.BLUE))


def _draw_spectator_banner(canvas: UiCanvas, match: MatchView, names: prompts.KeyNames) -> None:
    world, following, player = match.world, match.following, match.world.players.get(match.actor)
    if player is None or player.team is Team.SPECTATOR:
        place = player.queue if player else 0
        standing = f"{ordinal(place)} in the queue" if place else "Join from the pause menu"
    else:
        standing = world.traits.waiting_text
    heading = f"Following {name_of(world, following)}" if following else "Spectating"
    keys = f"{names.first(Action.FIRE)}: follow {'the next' if following else 'a player'}"
    keys += f"  ·  {names.first(Action.JUMP)}: fly" if following else ""
    prompts.draw_status_banner(canvas, heading, f"{standing}  ·  {keys}", CYAN)
