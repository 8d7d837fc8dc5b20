"""What `overtick-map` does on a poor terminal or a lean install."""

import io
import sys

import pytest

from harness.maps import map_text, room, spawn
from overtick_server.maptool.cli import main


def test_a_title_that_the_terminal_cannot_show_is_escaped(tmp_path, monkeypatch):
    path = tmp_path / "yard.map"
    path.write_text(map_text(room((-64, -64, 0), (64, 64, 128)), spawn(), message="Café"), encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))

    assert main(["check", str(path)]) == 0
    assert sys.stdout.buffer.getvalue().startswith(rb"Caf\xe9 (yard)")


@pytest.mark.parametrize(
    "command", [["editor"], ["picture", "spire", "spire.png"]], ids=["editor", "picture"]
)
def test_a_server_only_install_says_what_it_cannot_do(command, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, f"overtick_server.maptool.{command[0]}", raising=False)

    assert main(command) == 1
    assert "needs the whole game" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["check"], ["editor", "--folder"]], ids=["check", "editor"])
@pytest.mark.skipif(sys.platform == "win32", reason="there ~user is guessed, not looked up")
def test_a_path_in_the_home_of_no_such_user_is_a_message(command, capsys):
    assert main([*command, "~no-such-user/a.map"]) == 1
    assert "~no-such-user" in capsys.readouterr().err
