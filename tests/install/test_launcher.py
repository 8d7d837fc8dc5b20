"""What a download's launcher does when the game fails."""

import io
import os
import sys

import pytest

from downloads.launchers import launch


def refuse():
    print("overtick: Cannot open a window", file=sys.stderr)
    return 1


def succeed():
    print(*sys.argv)
    return 0


@pytest.fixture
def start(monkeypatch):
    """Returns the exit status, and the message boxes that were shown."""
    boxes, logs = [], []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(launch.faulthandler, "enable", logs.append)
    monkeypatch.setattr(launch, "_show", lambda message, is_error: boxes.append(message))
    monkeypatch.setitem(sys.modules, "game", sys.modules[__name__])

    def run(entry_point, *arguments, stream=None):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["launch", "overtick", entry_point, *arguments])
            patch.setattr(sys, "stdout", stream)
            patch.setattr(sys, "stderr", stream)
            status = launch.main()
        logs.pop().close()
        return status, boxes

    return run


def test_a_refusal_is_shown_with_the_place_of_the_log(start, home):
    log = home / "logs/overtick.log"
    assert start("game:refuse") == (1, [f"Cannot open a window\n\nThe log is {log}"])
    assert "Cannot open a window" in log.read_text(encoding="utf-8")


def test_a_game_that_cannot_be_imported_is_named_in_the_box_and_traced_in_the_log(start, home):
    status, (box,) = start("lost_module:main", stream=io.StringIO())
    assert status == 1
    assert "lost_module" in box
    assert "Traceback" not in box
    assert "Traceback" in (home / "logs/overtick.log").read_text(encoding="utf-8")


def test_a_script_gets_the_message_and_no_box(start):
    stream = io.StringIO()
    assert start("game:refuse", "--bots", "x", stream=stream) == (1, [])
    assert stream.getvalue() == "overtick: Cannot open a window\n"


def test_with_no_console_a_result_is_shown_in_a_box(start):
    assert start("game:succeed", "--version") == (0, ["overtick --version\n"])


def test_a_home_that_cannot_be_written_still_leaves_a_log(start, home, tmp_path, monkeypatch):
    (home / "logs").write_text("a file in the folder's place")
    monkeypatch.setattr(launch.tempfile, "tempdir", str(tmp_path))
    _, (box,) = start("game:refuse")
    (log,) = tmp_path.glob("overtick-*.log")
    assert str(log) in box


def test_child_processes_do_not_see_the_settings_of_another_python(start):
    os.environ["PYTHONHOME"] = "elsewhere"
    start("game:succeed")
    assert "PYTHONHOME" not in os.environ
