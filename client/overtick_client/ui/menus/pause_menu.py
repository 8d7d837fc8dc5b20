"""Pause menu: changing teams or the match, inviting friends, muting players and calling votes."""

from typing import Final

from overtick.sim.kinds import Team
from overtick.sim.world import World
from overtick_client.connect.invitation import Invitation
from overtick_client.connect.targets import LocalMatch
from overtick_client.match_view import MatchView
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.choices import MatchChoice, MenuAction, SendChat
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.form import Form
from overtick_client.ui.common.formatting import map_titles
from overtick_client.ui.menus import page
from overtick_client.ui.menus.invitation_panel import InvitationPanel
from overtick_client.ui.menus.leave_dialog import confirms_leaving
from overtick_client.ui.menus.match_page import CHANGE, MatchPage

_ENTRY: Final = Box(page.MARGIN, 156, 370, 46)
_ROW: Final = Box(620, 208, 580, 44)
_HOST_ROW: Final = Box(520, 444, 680, 44)


class PauseMenu:
    def __init__(self, ui: UiContext, muted: set[str]) -> None:
        self._ui, self._muted = ui, muted
        self._person = self._map = ""
        self._invitation = InvitationPanel(ui)
        self._leaving: MenuAction | None = None  # What a host has chosen, and has yet to confirm.
        self._changing: MatchPage | None = None

    def draw(
        self,
        match: MatchView,
        invitation: Invitation | None,
        stopped: bool,
        can_quit: bool = True,
        own: LocalMatch | None = None,
        offers_replay: bool = False,
    ) -> MenuAction | MatchChoice | LocalMatch | None:
        """`own` is the match as it stands, if it runs on this player's own server."""
        ui, world = self._ui, match.world
        if own and self._changing and ui.last_page in ("pause", CHANGE):
            return self._changing.draw_change(self._stay)
        self._changing = None
        if self._leaving and ui.last_page in ("pause", "leaving"):
            friends = sum(not player.bot for player in world.players.values()) - 1
            return self._leaving if confirms_leaving(ui, friends, self._stay) else None
        self._leaving = None
        ui.begin_page("pause", "Resume")
        page.dim_match(ui.canvas)
        where = f"{world.level.title}  ·  {world.traits.title}"
        page.title(ui.canvas, "Paused" if stopped else "The match goes on", where)
        entries: dict[str, MenuAction | Team | SendChat | LocalMatch] = {
            "Resume": MenuAction.BACK,
            **_team_choices(world, match.actor),
            **({"Restart": SendChat("/restart")} if own else {}),
            **({CHANGE: own} if own and not world.traits.campaign else {}),
            **({"Save the last replay": MenuAction.SAVE_REPLAY} if offers_replay else {}),
            "Settings": MenuAction.SETUP,
            "Leave the match": MenuAction.LEAVE,
            **({"Quit": MenuAction.QUIT} if can_quit else {}),
        }
        rows = enumerate(entries.items())
        chosen = [choice for row, (label, choice) in rows if widgets.entry(ui, label, _ENTRY.down(row, 6))]
        if invitation:
            self._invitation.draw(invitation)
        vote = None if stopped else self._draw_votes(world, match.actor, _HOST_ROW if invitation else _ROW)
        page.footer(ui, [(ui.control_label("s"), "Settings")], "Resume")
        choice = next(iter(chosen), vote)
        if isinstance(choice, LocalMatch):
            self._changing = MatchPage(ui, choice)
            return None
        if invitation and (choice is MenuAction.LEAVE or choice is MenuAction.QUIT):
            self._leaving = choice
            return None
        return choice

    def _stay(self) -> None:
        self._leaving = self._changing = None

    def _draw_votes(self, world: World, actor: int, row: Box) -> SendChat | None:
        """The rows for muting and for votes. Returns the chat command that calls a vote."""
        ui, command = self._ui, ""
        if (maps := map_titles(world.traits)) and not world.traits.campaign:
            form = Form(ui, row)
            self._map = form.pick("Map", self._map, maps)
            if form.button("Call a vote for this map"):
                command = f"/vote map {self._map} {world.rules.mode}"
        others = (player.name for other, player in world.players.items() if other != actor and not player.bot)
        if people := {name: ui.canvas.fit(name, 20, 250) for name in others}:
            form = Form(ui, row.down(2))
            self._person = form.pick("Player", self._person, people)
            was_muted = self._person in self._muted
            if form.toggle("Mute their chat", was_muted) != was_muted:
                self._muted ^= {self._person}
            if form.button("Call a vote to kick them"):
                command = f"/vote kick {self._person}"
        return SendChat(command) if command else None


def _team_choices(world: World, actor: int) -> dict[str, Team]:
    team = world.team_of(actor)
    watches = team is Team.SPECTATOR and not world.players[actor].queue
    choices = {"Play": Team.NONE} if watches else {"Spectate": Team.SPECTATOR}
    if world.traits.teams:
        choices |= {f"Join {each.name.lower()}": each for each in (Team.RED, Team.BLUE) if each is not team}
    return choices
