import gc
import sys

import pytest

from overtick_client import cli
from overtick_client.app import driver
from overtick_client.app.game import AppResult
from overtick_client.connect import server_link
from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.platform.desktop import window


@pytest.fixture
def overtick(monkeypatch, capsys, caplog):
    """Returns the exit status, what was said, and the options of the Game that would have run."""

    def overtick(*arguments):
        games = [None]
        monkeypatch.setattr(sys, "argv", ["overtick", *arguments])
        monkeypatch.setattr(server_link, "with_head_start", lambda platform, match, profile: platform)
        monkeypatch.setattr(window, "has_display", lambda: True)
        monkeypatch.setattr(driver, "run", lambda game: games.append(game.options) or AppResult.SUCCESS)
        try:
            status = cli.main()
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr()) + caplog.text, games[-1]

    yield overtick
    gc.enable()


@pytest.mark.parametrize(
    ("arguments", "match"),
    [
        ("", None),
        ("--bots 0", LocalMatch("foundry", None, 0)),
        ("--mode CTF --bots 7", LocalMatch("bastion", "ctf", 7)),
        ("--map spire --mode dm", LocalMatch("spire", "dm", 0)),
        ("--warmup 0", LocalMatch("foundry", None, 0, warmup_s=0)),
        ("--map world2", LocalMatch("world2", None, 0)),
        ("--connect [::1]:9 --password x", Join("[::1]:9", "x")),
    ],
)
def test_the_flags_choose_the_match(overtick, arguments, match):
    status, _, options = overtick(*arguments.split())

    assert (status, options.match) == (0, match)


def test_a_name_is_an_override_for_this_run(overtick):
    _, _, options = overtick("--name", "a=b", "--set", "sound.on=false", "--window", "800X600")

    assert (options.overrides, options.window_size) == (
        ("player.name=a=b", "video.resolution=auto", "sound.on=false"),
        (800, 600),
    )


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--map nowhere", "no map 'nowhere'"),
        ("--mode golf", "invalid choice: 'golf'"),
        ("--bots -1", "from 0 to 63"),
        ("--bots 999", "from 0 to 63"),
        ("--window big", "like 1280x720"),
        ("--window 0x0", "sides from 200"),
        ("--quit-after nan", "number of seconds"),
        ("--connect host:99999", "not an address"),
        ("--connect host --bots 2", "--connect joins a server"),
        (f"--connect host --password {'x' * 129}", "at most 128"),
        ("--screenshot /no/such/folder.png", "folder that exists"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_before_anything_starts(overtick, arguments, complaint):
    status, said, options = overtick(*arguments.split())

    assert (status != 0, options) == (True, None)
    assert complaint in said
