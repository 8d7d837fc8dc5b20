"""What a clone holds, and what setup.py makes of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
# Writes an empty output, unless FAIL_ON is part of its name.
FAKE_COMPILER = """
import os, sys
output = sys.argv[sys.argv.index("-o") + 1]
if os.environ["FAIL_ON"] in os.path.basename(output):
    sys.exit(1)
open(output, "w").close()
"""


@pytest.fixture
def build(tmp_path):
    """Runs the real setup.py on a tiny project, and names the extensions that it would install."""
    for package in ("shared/overtick", "server/overtick_server", "client/overtick_client", "assets"):
        (tmp_path / package).mkdir(parents=True)
        (tmp_path / package / "__init__.py").touch()
    for name in ("one", "two"):
        (tmp_path / f"shared/overtick/{name}.py").write_text("VALUE = 1\n")
    (tmp_path / "compiled.txt").write_text("shared/overtick/[a-z]*.py\n")
    (tmp_path / "cc.py").write_text(FAKE_COMPILER)
    shutil.copy(PROJECT / "setup.py", tmp_path)
    compiler = f'"{sys.executable}" -S "{tmp_path / "cc.py"}"'

    def run(fail_on="nothing", **environment):
        environment = os.environ | {"CC": compiler, "LDSHARED": compiler, "FAIL_ON": fail_on} | environment
        environment.pop("PYTHONPATH", None)
        command = [sys.executable, "setup.py", "build", "--build-lib", "out"]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
        assert (tmp_path / "out/overtick/one.py").exists()
        return {path.name.partition(".")[0] for path in (tmp_path / "out").rglob("*.so")}

    return run


@pytest.mark.skipif(sys.platform == "win32", reason="there CC does not choose the compiler")
def test_the_compiled_modules_are_installed_all_or_none(build):
    assert build() == {"one", "two", "overtick_hot__mypyc"}
    assert build(OVERTICK_INTERPRETED="1") == set()
    assert build(fail_on="overtick_hot__mypyc") == set()
    assert build(fail_on="two.") == set()


@pytest.mark.skipif(
    not ((PROJECT / ".git").exists() and shutil.which("git")), reason="needs git and a checkout"
)
def test_a_windows_clone_gets_no_crlf(tmp_path):
    windows = ["git", "-c", "core.autocrlf=true", "-c", "core.eol=crlf"]
    command = [*windows, "checkout-index", "--all", f"--prefix={tmp_path}/clone/"]
    subprocess.run(command, cwd=PROJECT, check=True)
    for name in ("assets/maps/foundry.map", "scripts/install-server", "docker/Dockerfile"):
        assert b"\r" not in (tmp_path / "clone" / name).read_bytes()
