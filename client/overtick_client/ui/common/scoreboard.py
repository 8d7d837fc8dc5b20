"""Scoreboard: the table of scores, shown while Tab is held and at the end of a match."""

import math
from typing import Final

from overtick.sim.kinds import MatchStage, Team
from overtick.sim.world import World
from overtick_client.ui.common import icons, theme, widgets
from overtick_client.ui.common.box import Box
from overtick_client.ui.common.canvas import CENTRE, RIGHT, UiCanvas
from overtick_client.ui.common.standings import ranked, score_of

_HEAD: Final = 32
_ROW_MAX: Final = 32
_ROW_MIN: Final = 13
_COLUMNS: Final = ("Score", "Kills", "Deaths", "Acc.", "Ping")


def draw_scoreboard(canvas: UiCanvas, world: World, viewer: int) -> None:
    """Draws the scoreboard over a match, under the map's title and the rules."""
    width = min(canvas.width - 60, 1060 if world.traits.teams or len(world.players) > 16 else 760)
    x, y, rules = (canvas.width - width) / 2, max(canvas.height * 0.12, 72), world.rules
    canvas.panel(Box(x, y, width, 54), theme.PANEL)
    canvas.text(world.level.title.upper(), x + 20, y + 27, 30, slant=True, width_max=width - 400)
    goal = world.score_to_win
    terms = [world.traits.title, "Instagib" * rules.instagib, f"To {goal}" * bool(goal)]
    widgets.caption(canvas, "  ·  ".join(filter(None, terms)), x + width - 22, y + 27, theme.CYAN, RIGHT)
    draw_tables(canvas, world, viewer, Box(x, y + 60, width, canvas.height - y - 76))


def draw_tables(canvas: UiCanvas, world: World, viewer: int, space: Box) -> None:
    """Draws one table, or two side by side for teams or many players, with the spectators below."""
    order = ranked(world)
    tables = [("Players", theme.CYAN, order)]
    if world.traits.teams:
        tables = []
        for team, points in ((Team.RED, world.match.red), (Team.BLUE, world.match.blue)):
            members = [actor for actor in order if world.team_of(actor) is team]
            tables.append((f"{team.name}  {points}", canvas.palette.team(team), members))
    elif len(order) * 22 > space.h - _HEAD - 24:
        half = math.ceil(len(order) / 2)
        tables = [("Players", theme.CYAN, order[:half]), ("", theme.CYAN, order[half:])]
    room = space.h - _HEAD - 30
    rows = min(max(len(actors) for _, _, actors in tables), int(room / _ROW_MIN))
    row_height = min(room / max(rows, 1), _ROW_MAX)
    first = Box(space.x, space.y, (space.w + 8) / len(tables) - 8, _HEAD + rows * row_height + 6)
    for column, (title, colour, actors) in enumerate(tables):
        box = first.across(column)
        _head(canvas, box, title, colour)
        top_row = Box(box.x, box.y + _HEAD + 3, box.w, row_height)
        for index, actor in enumerate(_visible(actors, viewer, rows)):
            place = (actors if world.traits.teams else order).index(actor) + 1
            _row(canvas, world, actor, place, top_row.down(index, 0), viewer)
    _spectators(canvas, world, Box(space.x, first.bottom + 3, space.w, 22))


def _visible(actors: list[int], viewer: int, rows: int) -> list[int]:
    """The players who fit in the table. A viewer who would be cut off takes the last row."""
    return [*actors[: rows - 1], viewer] if viewer in actors[rows:] else actors[:rows]


def _column_x(box: Box, column: int) -> float:
    return box.right - 16 - (len(_COLUMNS) - 1 - column) * min(box.w * 0.11, 76)


def _head(canvas: UiCanvas, box: Box, title: str, colour: int) -> None:
    y = box.y + _HEAD / 2
    canvas.rect(*box, theme.PANEL)
    canvas.gradient(
        Box(box.x, box.y, box.w, _HEAD), theme.fade(colour, 0.55), theme.fade(colour, 0.05), sideways=True
    )
    canvas.rect(box.x, box.y, box.w, 2, colour)
    canvas.text(title.upper(), box.x + 16, y + 1, 22, slant=True)
    for column, label in enumerate(_COLUMNS):
        canvas.text(label.upper(), _column_x(box, column), y + 1, 12, theme.WHITE, RIGHT)


def _row(canvas: UiCanvas, world: World, actor: int, place: int, box: Box, viewer: int) -> None:
    player, score, y, size = world.players[actor], score_of(world, actor), box.mid_y, min(box.h * 0.5 + 5, 20)
    if actor == viewer or place % 2 == 0:
        canvas.rect(*box, theme.fade(theme.CYAN, 0.25) if actor == viewer else theme.ROW)
    canvas.text(str(place), box.x + 22, y, size * 0.85, theme.AMBER if place == 1 else theme.MUTED, CENTRE)
    left = box.x + 44
    left += canvas.text(player.name, left, y, size, width_max=_column_x(box, 0) - left - 64) + 16
    if player.ready and not player.bot and world.match.stage in (MatchStage.WARMUP, MatchStage.OVER):
        canvas.icon(icons.TICK, left, y, size * 0.7, theme.GREEN)
    for flag in world.flags.values():
        if flag.carrier == actor:
            canvas.icon(icons.FLAG, left, y, size * 0.8, canvas.palette.team(flag.team))
    canvas.text(str(score.points), _column_x(box, 0), y, size * 1.1, theme.WHITE, RIGHT)
    ping = ("Bot", theme.MUTED) if player.bot else (str(score.ping_ms), theme.ping_colour(score.ping_ms))
    figures = str(score.kills), str(score.deaths), f"{score.accuracy_percent}%"
    cells = [*((figure, theme.MUTED) for figure in figures), ping]
    for column, (text, colour) in enumerate(cells, 1):
        canvas.text(text, _column_x(box, column), y, size * 0.9, colour, RIGHT, theme.FontFace.BODY)


def _spectators(canvas: UiCanvas, world: World, box: Box) -> None:
    watching = [player for player in world.players.values() if player.team is Team.SPECTATOR]
    watching.sort(key=lambda player: player.queue or math.inf)
    if watching:
        names = (f"{each.name} (queue {each.queue})" if each.queue else each.name for each in watching[:12])
        text = f"Watching: {', '.join(names)}"
        canvas.rect(*box, theme.PANEL)
        canvas.text(
            text, box.x + 16, box.mid_y, 15, theme.MUTED, face=theme.FontFace.BODY, width_max=box.w - 32
        )
