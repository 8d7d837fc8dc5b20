"""What `overtick` does with no arguments and no display: a short bot match, watched off screen."""

from pathlib import Path

import pygame
from rich.console import Console
from rich.table import Table
from rich.text import Text

from overtick.protocol.messages import ChooseTeam
from overtick.sim.kinds import Stage, Team
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.app.choices import LocalMatch
from overtick_client.app.driver import run
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options
from overtick_client.play.play import Play
from overtick_client.ui.standings import ranked, score_of

MATCH_S = 10
SCREENSHOT = Path("overtick.png")


def run_demo() -> AppResult:
    game = Game(Options(LocalMatch(bots=12, skill=5), screenshot=SCREENSHOT))
    watched: list[Play] = []

    def watch() -> None:
        session, play = game.network.session, game.network.play
        if session is None or play is None:
            return
        if not watched:
            watched.append(play)
            session.send(ChooseTeam(Team.SPECTATOR))
        world = play.world
        leader = next((actor for actor in ranked(world) if actor in play.remotes), 0)
        if play.body.flying and session.following != leader:
            session.follow(leader)
        if world.match.stage is Stage.LIVE and world.tick - world.match.started_tick >= MATCH_S * TICK_RATE:
            game.renderer.wait_for_light()
            pygame.event.post(pygame.Event(pygame.QUIT))

    result = run(game, watch)
    if result is AppResult.SUCCESS and watched:
        Console().print(_scoreboard(watched[0].world))
        print(f"Saved a screenshot as {SCREENSHOT.resolve()}")
    return result


def _scoreboard(world: World) -> Table:
    table = Table("Player", "Score", "Deaths", "Accuracy", title=Text(f"Scoreboard: {world.level.title}"))
    for actor in ranked(world):
        score = score_of(world, actor)
        table.add_row(
            Text(world.players[actor].name),
            str(score.points),
            str(score.deaths),
            f"{score.accuracy_percent}%",
        )
    return table
