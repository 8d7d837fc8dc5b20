"""A new mode needs only what docs/extending.md says, because no other code knows modes by name."""

import ast
import inspect
import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from harness.maps import map_text, room, spawn
from overtick.sim.modes.catalogue import MODES
from overtick.sim.traits import Traits

PROJECT = Path(__file__).parents[2]
GUIDE = (PROJECT / "docs" / "extending.md").read_text(encoding="utf-8")


def follow_guide(checkout):
    for path, source in re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.S):
        (checkout / path).write_text(source)
    for path, diff in re.findall(r"```diff\n--- (\S+)\n(.*?)```", GUIDE, re.S):
        for hunk in diff.split("@@\n"):
            before, after = re.sub(r"(?m)^(\+.*\n| )", "", hunk), re.sub(r"(?m)^[+ ]", "", hunk)
            source = (checkout / path).read_text(encoding="utf-8")
            assert source.count(before) == 1, before
            (checkout / path).write_text(source.replace(before, after), encoding="utf-8")


def test_the_guides_mode_is_played_by_clients_and_bots(tmp_path):
    shutil.copytree(PROJECT / "shared", tmp_path / "shared")
    (tmp_path / "tests" / "sim").mkdir(parents=True)
    (tmp_path / "room.map").write_text(map_text(room((-192, -192, 0), (192, 192, 128)), spawn()))
    follow_guide(tmp_path)
    folders = [tmp_path / "shared", PROJECT / "server", PROJECT / "client", PROJECT / "tests"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join([*map(str, folders), os.environ.get("PYTHONPATH", "")])}

    def python(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        return done.stdout.decode()

    assert "1 passed" in python("-m", "pytest", "tests/sim/test_leech.py")
    check = re.search(r"overtick-map (check .*)", GUIDE)[1].replace("foundry", "room.map").split()
    report = python("-c", "from overtick_server.maptool.cli import main; main()", *check, "--json")
    assert re.search(r'"mode": ?"leech".*"kills": ?[1-9]', report, re.S)


def test_the_guide_lists_every_trait():
    assert [trait.name for trait in fields(Traits) if f"`{trait.name}`" not in GUIDE] == []


def name_comparisons(source):
    """Yields the line of each comparison, `case` or dict key that is a mode's name."""
    names = {*map(repr, MODES), "DEFAULT_MODE"}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue | ast.Dict):
            for operand in node.keys if isinstance(node, ast.Dict) else ast.iter_child_nodes(node):
                parts = [ast.unparse(part) for part in getattr(operand, "elts", [operand]) if part]
                if any(part in names or part.endswith(".traits.name") for part in parts):
                    yield node.lineno


@pytest.mark.parametrize(
    "code", ['m != "ctf"', 'm in ("dm", x)', '{"duel": 1}', 'match m:\n case "dm": 0', "w.traits.name == X"]
)
def test_a_comparison_of_a_modes_name_is_found(code):
    assert list(name_comparisons(code))


def test_only_the_modes_and_the_map_loader_compare_a_modes_name():
    allowed = {f"shared/overtick/sim/modes/{Path(inspect.getfile(mode)).name}" for mode in MODES.values()}
    files = [path.relative_to(PROJECT).as_posix() for path in PROJECT.glob("[sc]*/overtick*/**/*.py")]
    checked = [file for file in files if file not in allowed and not file.startswith("shared/overtick/maps/")]
    assert {file.split("/")[0] for file in checked} == {"shared", "server", "client"}
    assert [(f, line) for f in checked for line in name_comparisons((PROJECT / f).read_bytes())] == []
