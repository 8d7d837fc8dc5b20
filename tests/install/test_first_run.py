"""scripts/play on a fresh clone of a tiny project, whose compile the test controls."""

import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="scripts/play is a POSIX shell script")

PROJECT = Path(__file__).parents[2]
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["server"]
[project]
name = "overtick"
version = "7.0"
dependencies = ["pip"]
optional-dependencies = {test = [], web = []}
scripts.overtick = "overtick:main"
"""
GAME = """
import sys
from importlib.metadata import version
KIND = "interpreted"
def main():
    import overtick_assets
    print(version("overtick"), KIND, *sys.argv[1:])
"""
# It notes its process and priority, and waits to be told how to end.
BACKEND = """
import os, time, zipfile
from pathlib import Path
def build_wheel(folder, *_, **__):
    control = Path(os.environ["CONTROL"])
    print("the compiler's words", flush=True)
    (control / "part").write_text(f"{os.getpgrp()} {os.nice(0)}")
    (control / "part").rename(control / "started")
    for _ in range(2400):
        if (control / "outcome").exists():
            break
        time.sleep(0.05)
    outcome, name = (control / "outcome").read_text(), "overtick-7.0-py3-none-any.whl"
    files = {
        "overtick.py": Path("shared/overtick.py").read_text().replace("interpreted", outcome),
        "overtick_assets.py": "",
        "overtick-7.0.dist-info/METADATA": "Metadata-Version: 2.1\\nName: overtick\\nVersion: 7.0\\n",
        "overtick-7.0.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
        "overtick-7.0.dist-info/entry_points.txt": "[console_scripts]\\novertick = overtick:main\\n",
        "overtick-7.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(Path(folder, name), "w") as wheel:
        for path, text in (files | ({"overtick_hot.so": ""} if outcome == "compiled" else {})).items():
            wheel.writestr(path, text)
    return name
"""
# It notes the index that it was given, and fails.
UV = """#!/bin/sh
echo "$UV_DEFAULT_INDEX" >> "$CONTROL/uv calls"
exit 1
"""


class Clone:
    def __init__(self, folder):
        self.folder, self.pip_settings = folder, {"PIP_NO_INDEX": "1"}
        shutil.copytree(PROJECT / "scripts", folder / "scripts")
        empty = ("assets/__init__.py", "setup.py", "compiled.txt", "constraints.txt", "README.md", "LICENSE")
        files = {"pyproject.toml": PYPROJECT, "shared/overtick.py": GAME, "server/backend.py": BACKEND}
        for name, text in (dict.fromkeys(empty, "") | files).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)

    def run(self, *command):
        variables = {"CONTROL": str(self.folder), "PYTHON": sys.executable, **self.pip_settings}
        environment = os.environ | variables | {"PYTHONPATH": str(self.folder / "scripts")}
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True, timeout=200
        )

    def play(self):
        return self.run(self.folder / "scripts/play", "two words")

    def compile_under_way(self):
        """Returns its process group and its niceness."""
        started, deadline = self.folder / "started", time.monotonic() + 200
        while not started.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        group, niceness = map(int, started.read_text().split())
        started.unlink()
        return group, niceness

    def finish_compile(self, outcome):
        (self.folder / "next outcome").write_text(outcome)
        (self.folder / "next outcome").rename(self.folder / "outcome")
        return self.run(sys.executable, "-m", "environment", "install")


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "my clône")


def test_the_game_starts_interpreted_and_is_compiled_later_even_after_an_interruption(clone):
    first = clone.play()
    assert first.stdout == "7.0 interpreted two words\n"
    assert "starts interpreted" in first.stderr
    assert "Requirement" not in first.stderr
    group, niceness = clone.compile_under_way()
    assert niceness == 19
    assert "did not finish" not in clone.play().stderr

    os.killpg(group, signal.SIGKILL)
    again = clone.play()
    assert again.stdout == first.stdout
    assert "the compiler's words" in (clone.folder / ".venv/unfinished-compile.log").read_text()
    assert "unfinished-compile.log" in again.stderr

    clone.compile_under_way()
    clone.finish_compile("compiled")
    last = clone.play()
    assert (last.stdout, last.stderr) == ("7.0 compiled two words\n", "")


def test_a_failed_compile_names_its_log_and_is_tried_again_once_that_is_deleted(clone):
    log = clone.folder / ".venv/compile.log"
    assert str(log) in clone.finish_compile("interpreted").stderr
    played = clone.play()
    assert played.stdout == "7.0 interpreted two words\n"
    assert str(log) in played.stderr

    log.unlink()
    clone.finish_compile("compiled")
    assert clone.play().stdout == "7.0 compiled two words\n"


def test_uv_is_given_the_index_of_pip_which_takes_over_when_uv_fails(clone, tmp_path):
    index = tmp_path / "index"
    (index / "uv").mkdir(parents=True)
    (index / "uv/index.html").write_text('<!DOCTYPE html><a href="uv-0.13.0-py3-none-any.whl">uv</a>')
    with zipfile.ZipFile(index / "uv/uv-0.13.0-py3-none-any.whl", "w") as wheel:
        script = zipfile.ZipInfo("uv-0.13.0.data/scripts/uv")
        script.external_attr = 0o100755 << 16
        wheel.writestr(script, UV)
        wheel.writestr("uv-0.13.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 0.13.0\n")
        wheel.writestr("uv-0.13.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("uv-0.13.0.dist-info/RECORD", "")
    clone.pip_settings = {"PIP_INDEX_URL": index.as_uri(), "PIP_CONFIG_FILE": os.devnull}

    clone.finish_compile("compiled")

    assert (clone.folder / "uv calls").read_text() == f"{index.as_uri()}\n"
    assert clone.play().stdout == "7.0 compiled two words\n"
