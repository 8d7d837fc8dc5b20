"""The Python names that docs/architecture.md offers to other programs."""

from pathlib import Path

from overtick_client.app.choices import Join, LocalMatch
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options


def test_the_offered_classes_keep_their_fields_in_order():
    match = LocalMatch("spire", "duel", 1, 2, True, 7, 4, 4000, "sesame")
    options = Options(Join("arena.example", "sesame"), (640, 360), ("a.b=1",), Path("t"), Path("s"), 2.0)

    assert (match.map, match.mode, match.bots, match.skill, match.instagib) == ("spire", "duel", 1, 2, True)
    assert (match.score_limit, match.time_limit_minutes, match.port, match.password) == (7, 4, 4000, "sesame")
    assert (options.match.address, options.match.password) == ("arena.example", "sesame")
    assert (options.window_size, options.overrides, options.quit_after_s) == ((640, 360), ("a.b=1",), 2.0)
    assert (options.trace, options.screenshot) == (Path("t"), Path("s"))


def test_a_game_keeps_its_calls_and_results():
    game = Game(Options())
    assert all(map(callable, (game.init, game.event, game.iterate, game.refresh_remote_player_renderables)))
    assert {"CONTINUE", "SUCCESS", "FAILURE"} <= AppResult.__members__.keys()
    game.quit()
