"""HUD prompts: the match's stage, a running vote, the player's status, and which keys to press."""

import math
from typing import Final

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.replicated import Ballot
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.profile.bindings import Action, Bindings
from overtick_client.ui.common import widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT, UiCanvas
from overtick_client.ui.common.context import UiContext
from overtick_client.ui.common.theme import AMBER, CYAN, GLASS, INK, WHITE, FontFace
from overtick_client.ui.hud.vitals import EDGE

_GO_TICKS: Final = 96
_HELP: Final = {
    "Move": (Action.FORWARD, Action.LEFT, Action.BACK, Action.RIGHT),
    "Turn": (Action.TURN_LEFT, Action.TURN_RIGHT),
    "Jump": (Action.JUMP,),
    "Crouch": (Action.CROUCH,),
    "Fire": (Action.FIRE,),
    "Next weapon": (Action.NEXT_WEAPON,),
    "Weapons": (Action.WEAPON_1, Action.WEAPON_8),
    "Scores": (Action.SCORES,),
    "Chat": (Action.CHAT,),
}

_TEAM_HELP: Final = _HELP | {
    "Ping": (Action.PING,),
    "Bots: attack": (Action.ORDER_ATTACK,),
    "Bots: defend": (Action.ORDER_DEFEND,),
    "Bots: follow": (Action.ORDER_FOLLOW,),
}


class KeyNames:
    """The names of the player's own controls, on the device that they last used."""

    def __init__(self, keys: Bindings, ui: UiContext) -> None:
        self._keys, self._gamepad, self._label = keys, ui.uses_gamepad, ui.control_label

    def all(self, action: Action) -> list[str]:
        return [self._label(each) for each in self._keys[action] if each.startswith("pad_") == self._gamepad]

    def first(self, action: Action) -> str:
        return next(iter(self.all(action)), "Unbound")


def draw_key_help(canvas: UiCanvas, names: KeyNames, has_team: bool) -> None:
    lines = []
    for title, actions in (_TEAM_HELP if has_team else _HELP).items():
        # The actions' first controls form one set, such as W A S D, and their second controls another.
        key_sets = zip(*(names.all(action) for action in actions), strict=False)
        separator = "-" if title == "Weapons" else " "
        keys = [separator.join(key_set).replace("Up Left Down Right", "Arrows") for key_set in key_sets]
        lines += [(title, keys[:2])] if keys else []
    box = Box(EDGE, 88, 280, 14 + 22 * len(lines))
    canvas.panel(box, GLASS)
    for index, (title, keys) in enumerate(lines):
        x, y = box.x + 112, box.y + 18 + 22 * index
        canvas.text(title, box.x + 16, y, 15, face=FontFace.BODY)
        for key in keys:
            x += widgets.key_cap(canvas, key, x, y) + 5


def draw_match_stage(canvas: UiCanvas, world: World, actor: int, names: KeyNames, awaits_bots: bool) -> None:
    match, x, y = world.match, canvas.width / 2, canvas.height * 0.36
    if match.stage is MatchStage.WARMUP and actor in world.players:
        canvas.slanted_box(x - 50, 54, 92, 18, AMBER)
        canvas.text("WARM-UP", x - 3, 63, 13, INK, CENTRE, FontFace.LABEL)
        if match.ends_tick and not world.players[actor].ready:
            widgets.key_hints(canvas, [(names.first(Action.READY), "Ready")], x, 92, CENTRE)
        else:
            awaited = "the bots" if awaits_bots and not match.ends_tick else "other players"
            canvas.text(f"Waiting for {awaited}", x, 92, 16, WHITE, CENTRE, shadow=True)
    elif match.stage is MatchStage.COUNTDOWN:
        count = max(math.ceil((match.ends_tick - world.tick) / TICK_RATE), 1)
        canvas.text(str(count), x, y, 110, AMBER, CENTRE, slant=True, shadow=True)
    elif match.stage is MatchStage.ROUND_OVER:
        team = match.winning_team
        text = "A DRAW" if team is Team.NONE else f"{team.name} TAKES THE ROUND"
        canvas.text(text, x, y, 48, canvas.palette.team(team), CENTRE, slant=True, shadow=True)
    elif match.stage is MatchStage.LIVE and 0 <= world.tick - match.started_tick < _GO_TICKS:
        canvas.text("GO", x, y, 110, CYAN, CENTRE, slant=True, shadow=True)


def draw_ballot(canvas: UiCanvas, ballot: Ballot, tick: int, names: KeyNames) -> None:
    """Draws a yes-or-no vote that a player has called."""
    box = Box(EDGE, canvas.height * 0.44, 300, 86)
    canvas.panel(box, GLASS, AMBER)
    left_s = max(ballot.ends_tick - tick, 0) // TICK_RATE
    widgets.caption(canvas, f"Vote  {left_s} s", box.x + 16, box.y + 17, AMBER)
    canvas.text(ballot.question, box.x + 16, box.y + 39, 18, width_max=box.w - 32)
    answers = zip((Action.VOTE_YES, Action.VOTE_NO), ballot.options, ballot.tallies, strict=False)
    hints = [(names.first(action), f"{option.capitalize()} ({tally})") for action, option, tally in answers]
    widgets.key_hints(canvas, hints, box.x + 16, box.y + 66)


def draw_preparing(canvas: UiCanvas, percent: int) -> None:
    """Explains why the bots stand still the first time that a map is played."""
    box = Box(canvas.width / 2 - 150, canvas.height * 0.7, 300, 52)
    canvas.panel(box, GLASS)
    canvas.text("The bots are learning the map", box.x + 16, box.y + 19, 16)
    canvas.text(f"{percent}%", box.right - 16, box.y + 19, 16, CYAN, RIGHT)
    widgets.progress(canvas, Box(box.x + 16, box.y + 35, box.w - 32, 5), percent / 100)


def draw_status_banner(canvas: UiCanvas, heading: str, detail: str, colour: int) -> None:
    """Draws a banner for a player who is dead or spectating. In a narrow window it clears the gauges."""
    x, y = canvas.width / 2, canvas.height - (76 if canvas.width > 1220 else 146)
    width = canvas.measure(heading.upper(), 30) + 56
    canvas.slanted_box(x - width / 2, y - 22, width, 44, GLASS)
    canvas.slanted_box(x - width / 2 - 8, y - 22, 5, 44, colour)
    canvas.text(heading.upper(), x, y, 30, WHITE, CENTRE, slant=True)
    if detail:
        width = canvas.measure(detail, 16) + 32
        canvas.slanted_box(x - width / 2, y + 27, width, 26, GLASS)
        canvas.text(detail, x, y + 40, 16, WHITE, CENTRE)
