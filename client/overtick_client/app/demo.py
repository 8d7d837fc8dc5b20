"""Headless demo: with no arguments and no display, `overtick` watches a short bot match off screen."""

import logging
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from overtick.protocol.messages import ChooseTeam
from overtick.protocol.poses import DEAD
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.app.driver import run
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options
from overtick_client.connect.targets import LocalMatch
from overtick_client.play.live_match import LiveMatch
from overtick_client.ui.common.standings import ranked, score_of

MATCH = LocalMatch(bots=12, skill=5, warmup_s=0)
MATCH_S = 10
_BAKING_FRAME_S = 0.2
SCREENSHOT = Path("overtick.png")

log = logging.getLogger(__name__)


def run_demo() -> int:
    """Returns the exit status."""
    log.warning("There is no display, so here is a %d-second bot match, played off screen.", MATCH_S)
    game = Game(Options(MATCH, screenshot=SCREENSHOT))
    watched: list[LiveMatch] = []

    def watch() -> None:
        session, match = game.network.session, game.network.match
        if session is None or match is None:
            return
        if not watched:
            watched.append(match)
            session.send(ChooseTeam(Team.SPECTATOR))
        if game.renderer.is_baking:  # Nobody sees these frames, and the screenshot is better for the light.
            game.clock.sleep_until(game.report.start_s + _BAKING_FRAME_S)
        alive = {actor for actor, pose in match.remote_poses.items() if not pose.has(DEAD)}
        living = (actor for actor in ranked(match.world) if actor in alive)
        leader = next(living, 0)
        if not match.body.flying or match.world.match.stage is MatchStage.WARMUP:
            return
        if match.following != leader:
            session.follow(leader)
        elif match.world.tick - match.world.match.started_tick >= MATCH_S * TICK_RATE:
            game.quit_at_s = game.clock.now_s()

    result = run(game, watch)
    if result is AppResult.SUCCESS and watched:
        Console().print(_scoreboard(watched[0].world))
        print(f"Saved a screenshot as {SCREENSHOT.resolve()}")
    return int(result is AppResult.FAILURE)


def _scoreboard(world: World) -> Table:
    table = Table("Player", "Score", "Deaths", "Accuracy", title=Text(f"Scoreboard: {world.level.title}"))
    for actor in ranked(world):
        score = score_of(world, actor)
        name = Text(world.players[actor].name)
        table.add_row(name, str(score.points), str(score.deaths), f"{score.accuracy_percent}%")
    return table
