"""The Python names that docs/architecture.md offers to other programs."""

from dataclasses import asdict
from pathlib import Path

from overtick_client.app.choices import Join, LocalMatch
from overtick_client.app.game import AppResult, Game
from overtick_client.app.options import Options


def test_the_offered_classes_keep_their_fields_in_order():
    match = LocalMatch("spire", "duel", 1, 2, True, 7, 4, 4000, "sesame")
    options = Options(Join("arena.example", "sesame"), (640, 360), ("a.b=1",), Path("t"), Path("s"), 2.0)

    assert (
        asdict(match).items()
        >= {
            "map": "spire",
            "mode": "duel",
            "bots": 1,
            "skill": 2,
            "instagib": True,
            "score_limit": 7,
            "time_limit_minutes": 4,
            "port": 4000,
            "password": "sesame",
        }.items()
    )
    assert (options.match.address, options.match.password) == ("arena.example", "sesame")
    assert (options.window_size, options.overrides, options.quit_after_s) == ((640, 360), ("a.b=1",), 2.0)
    assert (options.trace, options.screenshot) == (Path("t"), Path("s"))


def test_a_game_keeps_its_calls_and_results():
    game = Game(Options())
    assert all(map(callable, (game.init, game.event, game.iterate, game.refresh_remote_player_renderables)))
    assert {"CONTINUE", "SUCCESS", "FAILURE"} <= AppResult.__members__.keys()
    game.quit()
