import json
import logging
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.hosting import Hosted, play_out, with_players, write_map
from harness.maps import box
from overtick.files.maps import SHIPPED_FOLDER, find_map
from overtick.sim.kinds import MatchStage
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.config import Config
from overtick_server.maps.rotation import LoadedMap, Rotation

ROTATION = 'score_limit = 1\nrotation = [{ map = "one" }, { map = "two", mode = "duel" }, { map = "three" }]'


def test_the_rotation_goes_round_with_each_maps_mode_unless_players_vote_ahead():
    server, *clients = with_players("Ann", "Bob", settings=ROTATION)
    played = [play_out(server, clients, choice) for choice in (0, 0, 0, 1, 0)]
    assert played == [("two", "duel"), ("three", "dm"), ("one", "dm"), ("three", "dm"), ("one", "dm")]


def test_a_map_that_broke_since_the_start_is_passed_over():
    server, *clients = with_players("Ann", "Bob", settings=ROTATION)
    write_map("two").write_text("{ broken")
    assert [play_out(server, clients) for _ in range(2)] == [("one", "dm"), ("three", "dm")]


@pytest.mark.parametrize("by_forfeit", [False, True])
def test_each_match_ends_in_one_line_of_json(caplog, by_forfeit):
    caplog.set_level(logging.INFO)
    server, ann, bob = with_players('Ann "%s"\n', "Bob", settings='rotation = ["one:duel"]\nscore_limit = 1')
    if by_forfeit:
        server.until(lambda: server.world.match.stage is MatchStage.LIVE)
        server.command("kick Bob")
    else:
        assert play_out(server, [ann, bob]) == ("one", "duel")
    [line] = [record.getMessage() for record in caplog.records if record.name.endswith("results")]
    result = json.loads(line)
    assert (result["map"], result["mode"], result["winner"]) == ("one", "duel", 'Ann "%s"')
    scores = [(player["name"], player["score"]) for player in result["players"]]
    assert scores == [('Ann "%s"', 0 if by_forfeit else 1), ("Bob", 0)]


@pytest.mark.parametrize(
    ("name", "mode", "player_count", "lost", "following"),
    [
        ("foundry", "dm", 64, False, "citadel"),
        ("citadel", "dm", 8, False, "foundry"),
        ("world2", "expedition", 1, False, "world3"),
        ("world2", "expedition", 1, True, "world2"),
        ("world5", "expedition", 1, False, "world1"),
    ],
)
def test_with_no_rotation_a_shipped_map_that_suits_comes_next(name, mode, player_count, lost, following):
    level = SimpleNamespace(name=name, of_kind=lambda *_: [])
    current = LoadedMap(SHIPPED_FOLDER / f"{name}.map", level, mode)
    choices = Rotation(Config(), False).choices(current, player_count, lost)
    assert following in [Path(entry.map).stem for entry in choices[: 1 + (mode == "dm")]]


def test_a_local_match_follows_its_map_file_and_survives_a_broken_save():
    server = Hosted('map = "one"\nbind = "127.0.0.1"', owners=[])
    ann = server.join("Ann")
    server.put(ann, (20, 30, 24.5))
    write_map("one").write_text("{\n( 1 2")
    server.run(1)
    assert "map one, line 1" in ann.session.chat[-1].text
    assert ann.match

    write_map("one", box((100, 0, 0), (110, 10, 10)))
    server.until(lambda: ann.match and ann.match.world.level.brush_count == 7 and ann.vitals.alive())
    assert (ann.body.position.x, ann.body.position.y) == (20, 30)


def test_a_match_hosted_for_friends_is_a_shared_one():
    assert Hosted(owners=[]).join().session.map_info.local is False


def test_an_empty_server_sleeps_with_its_bots_and_wakes_for_a_player():
    server = Hosted('map = "one"\nbots = 2')
    server.run(1)
    assert (server.server.is_asleep, server.world.tick, server.server.status().bots) == (True, 0, 2)
    ann = server.join()
    assert not server.server.is_asleep
    ann.session.close()
    server.step(4)
    assert server.server.is_asleep


def test_players_are_told_how_far_the_bots_have_got_until_they_know_the_map(monkeypatch):
    preparation = SimpleNamespace(progress=0.4, navigation=None, failure="")
    monkeypatch.setattr("overtick_server.maps.map_cycle.NavBuildJob", lambda *_: preparation)
    server = Hosted('map = "one"\nbots = 1')
    ann = server.join()
    server.run(0.5)
    assert ann.session.preparing_percent == 40

    preparation.navigation = navigation_for(server.world.level, "dm")
    server.run(0.5)
    assert ann.session.preparing_percent == 100


def test_the_hosts_own_map_is_played_in_place_of_a_shipped_namesake_and_the_log_says_so(caplog):
    caplog.set_level(logging.INFO)
    own = write_map("Foundry")
    server = Hosted("")
    assert server.server.map_cycle.loaded_map.path == find_map("foundry") == own
    assert f"playing dm on Foundry ({own}, not the shipped map)" in caplog.text
    assert server.command("maps").lower().count("foundry") == 1
    assert len(server.server.map_cycle.vote_options(0)) > 1  # The other shipped maps still follow it.
