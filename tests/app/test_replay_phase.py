"""Watching a replay in the real game, on a stepped clock."""

import shutil
from pathlib import Path

import pygame
import pytest

from overtick.files.replays import own_replays_folder
from overtick_client.app.game import AppResult
from overtick_client.connect.targets import Watch

KEPT = Path(__file__).parents[1] / "replay/version-1.otr"


def test_the_keys_pause_step_seek_and_change_speed(start):
    rig = start(None, replay=Watch(KEPT, at_s=2))
    rig.run(1)
    playback = rig.game.phase.context.playback
    assert (rig.phase, playback.time_s) == ("replay", pytest.approx(3, abs=0.05))
    rig.tap("space", "period")
    before = playback.time
    rig.tap("period", "period", "comma", "right")
    assert playback.time == before + 1 + 640
    rig.tap("left", "up", "space")
    before = playback.time_s
    rig.run(1)
    assert playback.time_s - before == pytest.approx(2, abs=0.05)


def test_each_camera_stands_somewhere_else_and_the_free_one_flies(start):
    rig = start(None, replay=Watch(KEPT, at_s=1, follow="Ada"))
    rig.tap("space")
    eye = rig.camera.eye
    rig.tap("c")
    chase = rig.camera.eye
    assert 20 < chase.distance(eye) < 110
    rig.tap("c")
    assert rig.camera.eye.distance(chase) < 0.01
    rig.key("w", True)
    rig.run(0.5)
    assert rig.camera.eye.distance(chase) == pytest.approx(300, abs=15)


def test_the_menu_lists_a_replay_and_a_dropped_file_that_is_none_is_named(start, tmp_path):
    own_replays_folder().mkdir(parents=True)
    shutil.copy(KEPT, own_replays_folder())
    rig = start(None)
    rig.run(0.1)
    rig.tap(*["down"] * 5, "return", "return")
    assert rig.phase == "replay"
    (tmp_path / "notes.txt").write_text("Nothing to see here")
    rig.send(pygame.DROPFILE, file=str(tmp_path / "notes.txt"))
    rig.run(0.1)
    assert (rig.phase, "not an Overtick replay" in rig.game.profiles.problems[0]) == ("init", True)


def test_following_someone_who_never_played_fails_with_the_names(start):
    rig = start(None, replay=Watch(KEPT, follow="Nobody"))
    rig.frame()
    assert (rig.result, "Ada" in rig.game.profiles.problems[0]) == (AppResult.FAILURE, True)
