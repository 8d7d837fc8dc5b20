from dataclasses import replace

import pytest

from harness.maps import box, entity, map_text, room, spawn
from overtick.maps.load import load_level
from overtick.sim.rules import Rules
from overtick_client.connect.targets import LocalMatch
from overtick_client.profile.profiles import Profiles
from overtick_client.profile.saves import RECENT_SERVERS_MAX, Progress, Servers, WorldRecord

VERSION_1 = """{
  "version": 1,
  "world": 3,
  "lives": 5,
  "records": {
    "world1": {"time_s": 61.5, "treasure": 4, "treasure_total": 9}
  }
}"""


@pytest.fixture
def file(home):
    (home / "data").mkdir()
    return home / "data" / "expedition-1.json"


def test_a_save_of_format_1_opens_whole(file):
    file.write_text(VERSION_1)

    assert Profiles().current.progress.value == Progress(1, 3, 5, {"world1": WorldRecord(61.5, 4, 9)})


def test_a_won_world_opens_the_next_and_is_kept_in_its_own_slot():
    profiles = Profiles()
    profiles.choose(2)
    profiles.current.progress.value.finish("world1", WorldRecord(80.0, 3, 9), lives=4)
    profiles.save()

    saves = [profile.progress.value for profile in Profiles().all]

    assert saves == [Progress(), Progress(1, 2, 4, {"world1": WorldRecord(80.0, 3, 9)}), Progress()]


def test_a_replay_betters_each_record_apart_and_never_sets_the_expedition_back():
    progress = Progress(1, 3, 5, {"world1": WorldRecord(60.0, 4, 9)})

    progress.note_lives("world1", 1)
    progress.finish("world1", WorldRecord(90.0, 9, 9), lives=1)

    assert progress == Progress(1, 3, 5, {"world1": WorldRecord(60.0, 9, 9)})


def test_losing_every_life_keeps_the_world_and_starts_it_with_three():
    progress = Progress(world=2, lives=1)

    progress.note_lives("world2", 0)

    assert progress == Progress(world=2, lives=3)


def test_the_last_world_stays_the_last():
    progress = Progress(world=5)

    progress.finish("world5", WorldRecord(1.0, 0, 0), lives=2)

    assert progress.world == 5


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (VERSION_1[:40], "line 4"),
        ("", "line 1"),
        (VERSION_1.replace("61.5", '"soon"'), "line 6"),
        (VERSION_1.replace('"lives": 5', '"lives": 50'), "line 4"),
        (VERSION_1.replace('"version": 1', '"version": 7'), "newer"),
    ],
    ids=["cut short", "empty", "mistyped", "out of range", "newer"],
)
def test_a_damaged_save_is_reported_and_kept_and_the_other_slots_work(file, content, place):
    file.write_text(content)
    profiles = Profiles()
    assert str(file) in profiles.problems[0]
    assert place in profiles.problems[0]

    for profile in profiles.all:
        profile.progress.value.finish("world1", WorldRecord(80.0, 3, 9), lives=4)
    profiles.save()

    assert file.read_text() == content
    assert [profile.progress.value.world for profile in Profiles().all] == [1, 2, 2]


def test_recent_servers_are_newest_first_without_repeats_and_bounded():
    servers = Servers()

    for number in [*range(20), 15]:
        servers.note_joined(f"host{number}")

    assert servers.recent[:3] == ["host15", "host19", "host18"]
    assert len(set(servers.recent)) == len(servers.recent) == RECENT_SERVERS_MAX


def test_an_expedition_saves_each_lost_life_and_the_won_world_at_once(start):
    text = map_text(
        room(),
        spawn(classname="info_player_start"),
        entity("trigger_changelevel", box((200, -512, 0), (512, 512, 256))),
        entity("trigger_hurt", box((-512, -512, 0), (-200, 512, 256)), dmg=1000),
    )
    level, match = load_level("world1", text.encode()), LocalMatch("world1", "expedition", bots=0)
    rig = start(match, level, Rules(mode="expedition", warmup_s=0), host={"local": True}).enter()

    def saved():
        return Profiles().current.progress.value

    rig.key("s", True)
    rig.until(lambda: rig.live_match.world.explorers[rig.live_match.actor].lives == 1)
    rig.frame()
    assert saved().lives == 1
    rig.until(lambda: rig.phase == "lost")
    assert (saved().world, saved().lives) == (1, 3)

    rig.run(0.6)
    rig.tap("space")
    rig.enter().key("w", True)
    rig.until(lambda: rig.phase == "win")
    assert (saved().world, saved().lives, list(saved().records)) == (2, 3, ["world1"])


def test_a_world_is_resumed_from_its_checkpoint_with_its_treasure_and_its_time(start):
    text = map_text(
        room(),
        spawn(-400, classname="info_player_start"),
        entity("item_treasure", origin=(-300, 0, 16)),
        entity("trigger_checkpoint", box((-100, -64, 0), (0, 64, 128))),
        entity("trigger_changelevel", box((400, -512, 0), (512, 512, 256))),
    )
    level, rules = load_level("world1", text.encode()), Rules(mode="expedition", warmup_s=0)
    match = LocalMatch("world1", "expedition", bots=0)
    rig = start(match, level, rules, host={"local": True}).enter()
    rig.run(5)
    rig.key("w", True)
    rig.until(lambda: Profiles().current.progress.value.runs)
    rig.game.quit()

    rig = start(replace(match, resumes=True), level, rules, host={"local": True})
    rig.until(rig.match.host.players)
    rig.match.host.players()[0].connection.is_local = True  # As `Server` marks its owner.
    rig.enter()
    assert (rig.body.position.x, rig.live_match.world.collectibles[0].treasure) == (-50, 1)
    rig.key("w", True)
    rig.until(lambda: rig.phase == "win")
    progress = rig.game.profiles.current.progress.value
    assert (progress.runs, progress.records["world1"].time_s) == ({}, pytest.approx(8, abs=1))
