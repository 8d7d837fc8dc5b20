import json

import pytest
from PIL import Image, ImageColor

from harness.drills import Drill
from harness.maps import box, entity, map_text, room, spawn
from overtick.geom.vec import Vec3
from overtick_server.maptool.cli import main

HALL = room((-512, -256, 0), (512, 256, 512))
PILLAR = box((200, -100, 0), (400, 100, 300))
FLAWED = [
    HALL,
    PILLAR,
    spawn(-400, 0),
    spawn(0, 200),
    spawn(300, 0),
    entity("weapon_arc", origin=(-200, -150, 16)),
    entity("item_armor", origin=(300, 0, 316)),
]


@pytest.fixture
def saved(tmp_path):
    def save(*parts):
        path = tmp_path / "mine.map"
        path.write_text(map_text(*parts))
        return str(path)

    return save


def report_of(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_list_names_an_arena_for_a_duel_for_flags_and_for_64_players(capsys):
    maps = report_of(capsys, "list")

    assert all({"name", "modes", "players"} <= set(each) for each in maps)
    assert {"duel", "dm", "tdm", "ctf", "elimination"} <= {mode for each in maps for mode in each["modes"]}
    assert max(each["players"] for each in maps) == 64


def test_check_counts_what_is_there_and_names_the_line_of_each_fault(saved, capsys):
    report = report_of(capsys, "check", saved(*FLAWED))
    lines = map_text(*FLAWED).splitlines()

    counts = [report[key] for key in ("brushes", "spawns", "stuck_spawns", "items", "reachable_items")]
    assert counts == [7, 3, 1, 2, 1]
    stuck, missed = report["warnings"]
    assert stuck.endswith("is inside solid")
    assert missed.endswith("item_armor at 300 0 316 is out of a bot's reach")
    assert "item_armor" in lines[int(missed.split()[1].rstrip(":"))]


@pytest.mark.parametrize(("key_at", "reachable"), [(-200, True), (200, False)])
def test_an_exit_is_reachable_only_if_its_key_is_on_this_side_of_the_door(saved, capsys, key_at, reachable):
    path = saved(
        HALL,
        spawn(-400, 0, classname="info_player_start"),
        entity("func_door", box((0, -256, 0), (16, 256, 512)), angle=-1, key="red"),
        entity("item_key_red", origin=(key_at, 0, 16)),
        entity("trigger_changelevel", box((400, -32, 0), (464, 32, 64))),
    )

    assert report_of(capsys, "check", path, "--mode", "expedition")["exit_reachable"] is reachable


def test_a_soak_reports_a_match_and_one_seed_is_always_one_match(saved, capsys):
    command = ["check", saved(*FLAWED), "--soak", "15", "--bots", "4"]
    soak = report_of(capsys, *command)["soak"]

    assert soak["kills"] == sum(soak["deaths"].values()) >= soak["score"] > 0
    assert (soak["stuck_bots"], soak["inside_solid"]) == (0, 0)
    assert report_of(capsys, *command)["soak"] == soak
    assert main(command) == 0
    assert f"15 s with 4 bots: {soak['kills']} kills" in capsys.readouterr().out


def test_a_soak_finds_a_bot_that_spawns_in_a_closet(saved, capsys):
    path = saved(room((-24, -24, 0), (24, 24, 64)), spawn())
    soak = report_of(capsys, "check", path, "--soak", "11", "--bots", "1")["soak"]

    assert soak["stuck_bots"] == 1


def test_a_soak_counts_ticks_inside_solid():
    drill = Drill(*FLAWED)
    drill.start()
    drill.bot.position = Vec3(300.0, 0.0, 200.0)
    drill.run(0.125)

    assert drill.monitor.inside_solid == 16


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--soak", "0"], "--soak must be"),
        (["--soak", "nan"], "--soak must be"),
        (["--bots", "500"], "--bots must be"),
        (["--soak", "5", "--mode", "ctf"], "cannot be played as ctf: it has no red flag"),
    ],
)
def test_a_mistake_gets_one_message(saved, capsys, arguments, message):
    assert main(["check", saved(*FLAWED), *arguments]) == 1
    assert message in capsys.readouterr().err


def test_the_picture_shows_ground_spawns_items_and_what_is_out_of_reach(saved, tmp_path):
    def colours(*parts):
        assert main(["picture", saved(*parts), str(tmp_path / "top.png")]) == 0
        with Image.open(tmp_path / "top.png") as image:
            below_legend = image.crop((0, 100, *image.size))
            return {colour for count, colour in below_legend.getcolors(1 << 24) if count > 20}

    ground, start, weapon, missed = map(ImageColor.getrgb, ["#1e5470", "#2ee6ff", "#ff8a2e", "#ff3b4e"])
    assert {ground, start, weapon, missed} <= colours(*FLAWED)
    assert not {weapon, missed} & colours(HALL, spawn())


@pytest.mark.parametrize(
    "name", ["lqdm13", "lqdm11", "lqdm10", "lq_e0m7", "lqdm3_a3", "dm17ish", "oa_bases5"]
)
def test_bots_reach_the_items_of_a_public_map_and_fight_on_it(sample_maps, capsys, name):
    (path,) = sample_maps.rglob(f"{name}.map")
    report = report_of(capsys, "check", str(path), "--soak", "30")

    assert report["stuck_spawns"] == 0
    assert report["reachable_items"] >= 0.9 * report["items"] > 0
    assert report["soak"]["kills"] > 0
    assert (report["soak"]["stuck_bots"], report["soak"]["inside_solid"]) == (0, 0)


def test_a_public_map_with_no_spawn_point_says_so(sample_maps, capsys):
    (path,) = sample_maps.rglob("Heretic2Quark.map")

    assert report_of(capsys, "check", str(path))["problem"].endswith("it has no spawn point")
