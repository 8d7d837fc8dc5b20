"""The HUD as a whole: it decides which of its parts are shown, and passes the match's events to them."""

import math
from collections.abc import Iterable
from typing import Final

from imgui_bundle import imgui

from overtick.protocol.poses import DEAD
from overtick.sim.components import Inventory, Vitals
from overtick.sim.events import Event
from overtick.sim.kinds import Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Survivors
from overtick.sim.traits import Objective
from overtick.sim.world import World
from overtick_client.match_view import MatchView
from overtick_client.profile.bindings import Action
from overtick_client.profile.settings import Settings
from overtick_client.ui.common.canvas import UiCanvas
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.crosshair import draw_crosshair, draw_scope
from overtick_client.ui.common.formatting import ordinal
from overtick_client.ui.common.scoreboard import draw_scoreboard
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.common.theme import CYAN, RED
from overtick_client.ui.hud import header, prompts, vitals
from overtick_client.ui.hud.hit_markers import HitMarkers
from overtick_client.ui.hud.item_timers import draw_item_timers
from overtick_client.ui.hud.kill_feed import KillFeed
from overtick_client.ui.hud.link_status import LinkStatus, draw_link_status, draw_readouts
from overtick_client.ui.hud.notices import Notices
from overtick_client.ui.hud.plugin_pieces import draw_pieces
from overtick_client.ui.hud.world_markers import WorldMarkers
from overtick_client.view.scene import Camera

KEY_HELP_S: Final = 10.0


class Hud:
    """Call `on_frame` in every frame, also in those that are not drawn."""

    def __init__(self, ui: UiContext) -> None:
        self.earlier_s = 0.0  # The time that a resumed run had taken before.
        self._ui = ui
        self._now_s = 0.0  # This clock runs only while the HUD is shown, so no hint expires in a pause.
        self._help_until_s: dict[bool, float] = {}  # With a team and without, the keys are shown once each.
        self.camera = Camera()
        self._start(None)

    def on_frame(self, match: MatchView, events: Iterable[Event], camera: Camera) -> None:
        if match is not self._match:
            self._start(match)
        world, palette, now_s, self.camera = match.world, self._ui.palette, self._now_s, camera
        for event in events:
            self._notices.on_event(world, match.actor, event, palette, now_s)
            self._feed.on_event(world, match.actor, event, palette, now_s)
            self._hit_markers.on_event(event, match.following or match.actor, now_s)
            self._world_markers.on_event(event, now_s)

    def draw(
        self,
        match: MatchView,
        settings: Settings,
        show_scores: bool,
        scoped: bool = False,
        link: LinkStatus | None = None,
    ) -> None:
        """Without a `link` it is a replay, where no key of play applies."""
        self._now_s += imgui.get_io().delta_time
        canvas, world, now_s = self._ui.hud_canvas, match.world, self._now_s
        _draw_header(canvas, match, self.earlier_s)
        if show_scores:
            draw_scoreboard(canvas, world, match.actor)
            return
        if scoped:
            draw_scope(canvas)
        if world.hud_pieces:
            draw_pieces(canvas, match, self.camera)
        self._world_markers.draw(canvas, match, self.camera, now_s)
        self._draw_subject(match, settings)
        if world.team_of(match.actor) is Team.SPECTATOR or match.actor not in world.players:
            draw_item_timers(canvas, world)
        self._feed.draw(canvas, now_s)
        self._notices.draw(canvas, now_s)
        names = prompts.KeyNames(settings.keys, self._ui)
        awaits_bots = link is not None and link.preparing_percent < 100
        prompts.draw_match_stage(canvas, world, match.actor if link else 0, names, awaits_bots)
        followed = match.remote_poses.get(match.following)
        velocity = match.body.velocity if followed is None else followed.velocity
        draw_readouts(canvas, settings.hud, link.ping_ms if link else 0, math.hypot(velocity.x, velocity.y))
        if link is not None:
            draw_link_status(canvas, link)
            self._draw_prompts(match, names)

    def _start(self, match: MatchView | None) -> None:
        self._match, self._feed, self._notices = match, KillFeed(), Notices()
        self._hit_markers, self._world_markers = HitMarkers(), WorldMarkers()

    def _draw_subject(self, match: MatchView, settings: Settings) -> None:
        """Draws the state of the player through whose eyes the match is seen."""
        status, notices = match.statuses.get(match.following), self._notices
        if match.vitals.alive():
            self._draw_living(match.world, match.vitals, match.inventory, settings)
        elif status is not None and status.health > 0 and status.owned:
            self._draw_living(match.world, status.vitals(), status.inventory(), settings)
        elif notices.death_message and not match.body.flying:
            prompts.draw_status_banner(self._ui.hud_canvas, notices.death_message, notices.killer_status, RED)

    def _draw_living(self, world: World, health: Vitals, inventory: Inventory, settings: Settings) -> None:
        canvas, camera = self._ui.hud_canvas, self.camera
        draw_crosshair(canvas, settings.crosshair, canvas.width / 2, canvas.height / 2)
        self._hit_markers.draw(canvas, camera.eye, math.radians(camera.yaw), self._now_s)
        if not world.traits.one_hit:
            vitals.draw_vitals(canvas, health)
        vitals.draw_weapons(canvas, inventory)
        vitals.draw_power_ups(canvas, health, world.tick)

    def _draw_prompts(self, match: MatchView, names: prompts.KeyNames) -> None:
        canvas, world, has_team = self._ui.hud_canvas, match.world, match.world.traits.teams
        if match.vitals.alive():
            if self._now_s < self._help_until_s.setdefault(has_team, self._now_s + KEY_HELP_S):
                prompts.draw_key_help(canvas, names, has_team)
        elif match.body.flying:
            _draw_spectator_banner(canvas, match, names)
        if ballot := world.ballots.get(MATCH):
            prompts.draw_ballot(canvas, ballot, world.tick, names)


def _draw_header(canvas: UiCanvas, match: MatchView, earlier_s: float) -> None:
    world = match.world
    header.draw_clock(canvas, world, earlier_s)
    if world.traits.objective is Objective.EXIT:
        header.draw_expedition(canvas, world, match.actor)
        return
    header.draw_score(canvas, world, match.actor, match.following)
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
