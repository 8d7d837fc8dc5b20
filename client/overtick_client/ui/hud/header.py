"""The top of the HUD: the clock, the score and the flags, or an expedition's progress."""

import math
from typing import Final

from overtick.sim.components import BLUE_KEY, GREEN_KEY, RED_KEY
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.registry import MATCH
from overtick.sim.replicated import Collectibles, Flag, Survivors
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.profile.saves import WORLDS
from overtick_client.ui.common import icons
from overtick_client.ui.common.canvas import CENTRE, LEFT, RIGHT, UiCanvas
from overtick_client.ui.common.formatting import clock
from overtick_client.ui.common.standings import name_of, ranked, score_of
from overtick_client.ui.common.theme import AMBER, BLUE, CYAN, GLASS, GREEN, INK, LINE, RED, WHITE, FontFace
from overtick_client.ui.hud.vitals import EDGE

_TOP: Final = 14
_HEIGHT: Final = 38
_MIDDLE: Final = _TOP + _HEIGHT / 2
_HURRY_S: Final = 30


def draw_clock(canvas: UiCanvas, world: World, earlier_s: float) -> None:
    """`earlier_s` is the time that a resumed run had taken before."""
    match, x = world.match, canvas.width / 2
    left_s = math.ceil((match.ends_tick - world.tick) / TICK_RATE)
    text, colour = clock(earlier_s + (world.tick - match.started_tick) / TICK_RATE), WHITE
    if match.stage is not MatchStage.LIVE or match.ends_tick:
        text = clock(left_s) if match.ends_tick else "-:--"
        colour = AMBER if match.stage is not MatchStage.LIVE or left_s <= _HURRY_S else WHITE
    canvas.slanted_box(x - 50, _TOP, 100, _HEIGHT, GLASS)
    canvas.text(text, x, _MIDDLE, 30, colour, CENTRE, slant=True)
    if match.overtime:
        canvas.text("OVERTIME", x, _TOP + _HEIGHT + 12, 13, AMBER, CENTRE, FontFace.LABEL, shadow=True)


def draw_score(canvas: UiCanvas, world: World, actor: int, following: int) -> None:
    """Draws the red and blue scores, or without teams those of the player and their best rival."""
    if world.traits.teams:
        for side, team, points in ((-1, Team.RED, world.match.red), (1, Team.BLUE, world.match.blue)):
            label = "YOUR TEAM" if team is world.team_of(actor) else ""
            _points(canvas, side, points, canvas.palette.team(team), label)
        for flag in world.flags.values():
            _flag(canvas, world, flag)
        return
    order = ranked(world)
    pair = sorted(order, key=lambda each: each != (following or actor))[:2]
    for side, shown, colour in zip((-1, 1), pair, (CYAN, canvas.palette.enemy), strict=False):
        label = canvas.fit(name_of(world, shown), 13, 120)
        _points(canvas, side, score_of(world, shown).points, colour, label)


def _points(canvas: UiCanvas, side: int, points: int, colour: int, label: str) -> None:
    x = canvas.width / 2 + side * 86
    canvas.slanted_box(x - 33, _TOP, 66, _HEIGHT, colour)
    canvas.text(str(points), x, _MIDDLE, 32, INK, CENTRE, slant=True)
    if label:
        align = LEFT if side > 0 else RIGHT
        canvas.text(label, x - side * 30 - 5, _TOP + _HEIGHT + 11, 13, WHITE, align, shadow=True)


def _flag(canvas: UiCanvas, world: World, flag: Flag) -> None:
    side = -1 if flag.team is Team.RED else 1
    x = canvas.width / 2 + side * 143
    alarm = not flag.at_home and world.tick % 96 < 48
    canvas.slanted_box(x - 21, _TOP, 42, _HEIGHT, AMBER if alarm else GLASS)
    canvas.icon(icons.FLAG, x, _MIDDLE, 22, INK if alarm else canvas.palette.team(flag.team))
    if not flag.at_home:
        lying = f"Dropped {max(flag.return_tick - world.tick, 0) // TICK_RATE}"
        state = canvas.fit(name_of(world, flag.carrier), 16, 110) if flag.carrier else lying
        canvas.text(state, x + side * 30, _MIDDLE, 16, AMBER, LEFT if side > 0 else RIGHT, shadow=True)


def draw_survivors(canvas: UiCanvas, survivors: Survivors) -> None:
    """Draws how many players of each team are still alive in this round."""
    for side, team, count in ((-1, Team.RED, survivors.red), (1, Team.BLUE, survivors.blue)):
        x = canvas.width / 2 + side * 150
        canvas.slanted_box(x - 28, _TOP, 56, _HEIGHT, GLASS)
        canvas.icon(icons.HEART, x - 11, _MIDDLE, 14, canvas.palette.team(team))
        canvas.text(str(count), x + 10, _MIDDLE, 22, align=CENTRE)


def draw_expedition(canvas: UiCanvas, world: World, actor: int) -> None:
    name, collected = world.level.name, world.collectibles.get(MATCH, Collectibles())
    label = f"WORLD {WORLDS.index(name) + 1}" if name in WORLDS else "EXPEDITION"
    title = canvas.fit(world.level.title.upper(), 20, 300)
    canvas.slanted_box(EDGE, _TOP, max(canvas.measure(title, 20), 90.0) + 34, _HEIGHT, GLASS)
    canvas.text(label, EDGE + 18, _TOP + 10, 12, CYAN, face=FontFace.LABEL)
    canvas.text(title, EDGE + 16, _TOP + 26, 20, slant=True)
    y = canvas.height - EDGE - 25
    lives = world.explorers[actor].lives if actor in world.explorers else 0
    canvas.slanted_box(EDGE, y - 25, 96, 50, GLASS)
    canvas.icon(icons.HEART, EDGE + 26, y, 24, RED)
    canvas.text(str(lives), EDGE + 52, y - 1, 48, slant=True)
    canvas.slanted_box(EDGE + 102, y - 25, 146, 50, GLASS)
    canvas.icon(icons.GEM, EDGE + 128, y, 24, AMBER)
    found = canvas.text(str(collected.treasure), EDGE + 148, y - 1, 44, slant=True)
    canvas.text(f"/{collected.treasure_total}", EDGE + 150 + found, y + 5, 24, AMBER, slant=True)
    keys = world.vitals[actor].keys if actor in world.vitals else 0
    canvas.slanted_box(EDGE + 254, y - 25, 44, 50, GLASS)
    for place, (key, colour) in enumerate(((RED_KEY, RED), (GREEN_KEY, GREEN), (BLUE_KEY, BLUE)), -1):
        canvas.icon(icons.KEY, EDGE + 276 - 3 * place, y + 15 * place, 21, colour if keys & key else LINE)
