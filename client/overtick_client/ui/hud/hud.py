"""The HUD as a whole: which of its parts show when, and which events they hear of."""

import math
from collections.abc import Iterable
from typing import Final

from imgui_bundle import imgui

from overtick.geom.angles import to_degrees
from overtick.protocol.poses import DEAD
from overtick.sim.events import Died, Event, Hit
from overtick.sim.kinds import Team
from overtick.sim.registry import MATCH
from overtick.sim.units import TICK_RATE
from overtick_client.connect.status import Invitation
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import Session
from overtick_client.profile.bindings import Action
from overtick_client.profile.settings import Settings
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, Canvas
from overtick_client.ui.common.crosshair import draw_crosshair, draw_scope
from overtick_client.ui.common.menu import Menu
from overtick_client.ui.common.scoreboard import draw_scoreboard
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.common.theme import AMBER, CYAN, RED, from_hex
from overtick_client.ui.common.wording import ordinal
from overtick_client.ui.hud import header, prompts, vitals
from overtick_client.ui.hud.feed import KillFeed
from overtick_client.ui.hud.hits import HitMarks
from overtick_client.ui.hud.notices import Notices

KEY_HELP_S: Final = 10.0


class Hud:
    """Give it every event with `show`, also in frames that are not drawn."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._now_s = 0.0  # Runs only while the HUD is shown, so a pause eats none of a hint.
        self._help_until_s: float | None = None
        self._start(None)

    def show(self, session: Session, events: Iterable[Event]) -> None:
        play, now_s = session.play, self._now_s
        if play is not self._play:
            self._start(play)
        if play is None:
            return
        for event in events:
            self._notices.note(play.world, play.actor, event, now_s)
            if isinstance(event, Died) and event.actor in play.world.players:
                self._feed.add(play.world, event, now_s)
            if isinstance(event, Died) and event.killer == play.actor != event.actor:
                self._marks.killed(now_s)
            elif isinstance(event, Hit) and event.attacker == play.actor != event.actor:
                self._marks.dealt(event.damage, now_s)
            elif (
                isinstance(event, Hit)
                and event.attacker not in (0, event.actor)
                and event.actor == play.actor
            ):
                self._marks.suffered(event.source, now_s)

    def draw(self, session: Session, settings: Settings, show_scores: bool, scoped: bool = False) -> None:
        self._now_s += imgui.get_io().delta_time
        play, canvas, now_s = session.play, self._menu.hud_canvas, self._now_s
        if play is None:
            return
        names = prompts.KeyNames(settings.keys, self._menu.uses_gamepad)
        _draw_header(canvas, play, session.following or play.actor, from_hex(settings.colours.enemy))
        if show_scores:
            draw_scoreboard(canvas, play.world, play.actor)
            return
        if scoped:
            draw_scope(canvas)
        if play.vitals.alive():
            self._draw_living(canvas, play, settings, names, now_s)
        elif play.body.flying:
            _draw_watching(canvas, play, session.following, names)
        elif self._notices.epitaph:
            prompts.draw_plaque(canvas, self._notices.epitaph, "", RED)
        self._feed.draw(canvas, play.world, play.actor, settings.colours, now_s)
        self._notices.draw(canvas, now_s)
        prompts.draw_stage(canvas, play.world, play.actor, names)
        if ballot := play.world.ballots.get(MATCH):
            prompts.draw_ballot(canvas, ballot, play.world.tick, names)
        if session.preparing_percent < 100:
            prompts.draw_preparing(canvas, session.preparing_percent)
        if play.world.tick - play.replica.tick > play.lead.ticks + TICK_RATE:
            canvas.icon(icons.SIGNAL, canvas.width / 2, 140, 24, AMBER)
            canvas.text("Connection interrupted", canvas.width / 2, 168, 18, AMBER, CENTRE, shadow=True)

    def draw_invitation(self, session: Session, invitation: Invitation) -> None:
        """Until the first friend has come."""
        if session.play and sum(not player.bot for player in session.play.world.players.values()) == 1:
            text = f"Friends join at {invitation.local_address}:{invitation.port}"
            self._menu.hud_canvas.text(text, vitals.EDGE, 65, 15, AMBER, shadow=True)

    def _start(self, play: LiveMatch | None) -> None:
        self._play, self._feed, self._marks, self._notices = play, KillFeed(), HitMarks(), Notices()

    def _draw_living(
        self, canvas: Canvas, play: LiveMatch, settings: Settings, names: prompts.KeyNames, now_s: float
    ) -> None:
        draw_crosshair(canvas, settings.crosshair, canvas.width / 2, canvas.height / 2)
        self._marks.draw(canvas, play.body.position, math.radians(to_degrees(play.body.yaw)), now_s)
        if not play.world.rules.traits.one_hit:
            vitals.draw_vitals(canvas, play.vitals)
        vitals.draw_weapons(canvas, play.inventory)
        vitals.draw_power_ups(canvas, play.vitals, play.world.tick)
        self._help_until_s = self._help_until_s or now_s + KEY_HELP_S
        if now_s < self._help_until_s:
            prompts.draw_key_help(canvas, names)


def _draw_header(canvas: Canvas, play: LiveMatch, viewer: int, enemy_colour: int) -> None:
    world = play.world
    header.draw_clock(canvas, world)
    if world.rules.mode == "expedition":
        header.draw_expedition(canvas, world, play.actor)
        return
    header.draw_score(canvas, world, viewer, enemy_colour)
    if world.rules.mode == "elimination":
        alive = {actor for actor, pose in play.remotes.items() if not pose.has(DEAD)}
        header.draw_survivors(canvas, world, alive | {play.actor} if play.vitals.alive() else alive)


def _draw_watching(canvas: Canvas, play: LiveMatch, following: int, names: prompts.KeyNames) -> None:
    world, player = play.world, play.world.players.get(play.actor)
    if player is None or player.team is Team.SPECTATOR:
        standing = (
            f"{ordinal(player.queue)} in the queue" if player and player.queue else "Join from the pause menu"
        )
    else:
        standing = (
            "Back at the next checkpoint" if world.rules.mode == "expedition" else "Back in the next round"
        )
    heading = f"Following {name_of(world, following)}" if following else "Spectating"
    keys = f"{names.first(Action.FIRE)}: follow {'the next' if following else 'a player'}"
    keys += f"  ·  {names.first(Action.JUMP)}: fly" if following else ""
    prompts.draw_plaque(canvas, heading, f"{standing}  ·  {keys}", CYAN)
