import errno
import os
import re

import pytest

from overtick.errors import UserError
from overtick_client.profile.bindings import Action, bind, default_bindings
from overtick_client.profile.profiles import Profiles
from overtick_client.profile.settings import LookSettings, Settings

TYPED = '# mine\n[player]\nname = "Zoë"\n\n[look]\nsensitivity = 4\n\n[keys]\njump = ["mouse_right"]\n'


@pytest.fixture
def file(home):
    (home / "config").mkdir()
    return home / "config" / "settings-1.toml"


def test_a_changed_setting_and_binding_are_there_after_a_restart():
    profiles = Profiles()
    profiles.current.settings.value.look.invert = True
    bind(profiles.current.settings.value.keys, Action.JUMP, "j", replacing="space")
    profiles.save()

    settings = Profiles().current.settings.value

    assert settings.look.invert
    assert settings.keys[Action.JUMP] == ["j", "pad_a"]


def test_each_slot_has_its_own_settings_and_the_last_slot_is_remembered():
    profiles = Profiles()
    profiles.choose(2)
    profiles.current.settings.value.player.name = "Two"
    profiles.save()

    again = Profiles()

    assert again.current.slot == 2
    assert [each.settings.value.player.name for each in again.all] == ["Player", "Two", "Player"]


@pytest.mark.parametrize(
    "content",
    [
        TYPED.encode(),
        TYPED.encode("utf-8-sig"),
        TYPED.replace("\n", "\r\n\r\n").encode(),
        TYPED.replace("[look]\nsens", "[Look]\nSENS").replace("mouse_right", "Mouse_Right").encode(),
    ],
    ids=["clean", "bom", "crlf and blank lines", "other letter case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one_and_keeps_its_comments(file, content):
    file.write_bytes(content)
    profiles = Profiles()
    settings = profiles.current.settings.value
    assert (settings.player.name, settings.look.sensitivity) == ("Zoë", 4)
    assert settings.keys[Action.JUMP] == ["mouse_right"]
    assert settings.keys[Action.ZOOM] == ["pad_left_trigger"]  # Its other default is taken.

    settings.look.sensitivity = 5.0
    profiles.save()

    assert Profiles().current.settings.value == settings
    assert "# mine" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (TYPED.replace("sensitivity", "sensitivty"), "line 6.*did you mean 'sensitivity'"),
        (TYPED.replace("= 4", '= "fast"'), "line 6.*look.sensitivity.*float"),
        (TYPED.replace("= 4", "= 400"), "line 6.*<= 30"),
        (TYPED.replace("= 4", "= nan"), "line 6"),
        (TYPED.replace("mouse_right", "mouse_rihgt"), "line 9.*did you mean 'mouse_right'"),
        (TYPED.replace("mouse_right", "escape"), "line 9"),
        (TYPED + "[Look]\n", "line 10.*already given as 'look' on line 5"),
        (TYPED.replace("4", "4,5"), "line 6.*\n.*= 4,5\n.*sensitivity takes a number from 0.05 to 30"),
        (TYPED.replace('["mouse_right"]', "space"), "line 9.*\n.*\n.*jump takes a list"),
        (TYPED[:-8], "line 9"),
        (TYPED.replace("[look]", "[look"), "line 5"),
        ("version = 2\nnovelty = 1\n", "line 1.*newer"),
        ("#" * 300_000, "limit of 256 KiB"),
        ("a = " + "[" * 5000, "recursion"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_settings_file_is_named_with_its_line_and_never_overwritten(file, content, complaint):
    file.write_text(content, encoding="utf-8")

    profiles = Profiles()
    assert profiles.current.settings.value == Settings()
    assert re.search(f"{re.escape(str(file))}.*{complaint}", profiles.problems[0])

    profiles.current.settings.value.sound.on = False
    profiles.save()
    assert file.read_text(encoding="utf-8") == content
    assert "Not saved" in profiles.problems[1]


def test_an_edit_made_while_the_game_runs_survives_its_save(file):
    profiles = Profiles()
    file.write_text(TYPED, encoding="utf-8")
    profiles.current.settings.value.sound.on = False
    profiles.save()

    settings = Profiles().current.settings.value

    assert (settings.player.name, settings.sound.on) == ("Zoë", False)


def test_a_full_disk_is_reported_and_leaves_the_old_file_whole(file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(TYPED, encoding="utf-8")
    profiles = Profiles()
    profiles.current.settings.value.sound.on = False
    monkeypatch.setattr(os, "fsync", full)

    profiles.save()

    assert profiles.problems == [f"Could not save {file}: No space left on device"]
    assert file.read_text(encoding="utf-8") == TYPED
    assert list(file.parent.iterdir()) == [file]


def test_a_home_that_cannot_be_written_gives_defaults_and_a_report(home):
    (home / "config").write_text("a file where the folder should be")
    profiles = Profiles()
    profiles.current.settings.value.sound.on = False

    profiles.save()

    assert "Could not save" in profiles.problems[0]
    assert not profiles.current.settings.value.sound.on


def test_an_override_holds_for_this_run_only():
    profiles = Profiles(["loop.limit_fps_to_monitor=true", "Video.Quality=LOW", 'keys.jump=["j"]'])
    settings = profiles.current.settings.value
    assert settings.loop.limit_fps_to_monitor
    assert (settings.video.quality, settings.keys[Action.JUMP]) == ("low", ["j"])

    settings.look.invert = True
    profiles.save()

    assert Profiles().current.settings.value == Settings(look=LookSettings(invert=True))


@pytest.mark.parametrize(
    ("override", "complaint"),
    [
        ("loop.limit_fps=true", "did you mean 'limit_fps_to_monitor'"),
        ("loop.limit_fps_to_monitor=perhaps", "bool"),
        ("vsync", "SECTION.KEY=VALUE"),
        ("keys.jump=j", "take a list"),
        ("version.x=1", "int"),
    ],
)
def test_a_wrong_override_says_what_is_wrong(override, complaint):
    with pytest.raises(UserError, match=complaint):
        Profiles([override])


def test_binding_a_control_takes_it_from_the_action_that_had_it():
    keys = default_bindings()

    bind(keys, Action.JUMP, "w")

    assert (keys[Action.JUMP], keys[Action.FORWARD]) == (["space", "pad_a", "w"], ["up"])


def test_centimetres_per_turn_follow_sensitivity_and_dpi():
    assert LookSettings(sensitivity=2, mouse_dpi=800).cm_per_360 == pytest.approx(25.98, abs=0.01)
