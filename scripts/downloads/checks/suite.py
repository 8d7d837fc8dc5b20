"""Runs the test suite under Wine, on the Python and the compiled game of the Windows download."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import project
from downloads.checks.common import CHECKS, expect, unpack
from downloads.checks.wine import windows_path, wine
from downloads.libraries import install_wheels
from downloads.steps import emptied, run, step
from downloads.windows import WINDOWS

_WINDOWS_LIBRARIES = ("colorama",)  # pytest asks for it by a marker, which pip reads for Linux.
_NO_COPYFILE2 = "import _winapi; del _winapi.CopyFile2"  # Wine 8 lacks it, and shutil can do without.


def check_suite(display: str, arguments: Sequence[str]) -> None:
    requirements = [*project.TEST_LIBRARIES, *_WINDOWS_LIBRARIES]
    inputs: list[Path | str] = [project.CONSTRAINTS, *requirements]
    libraries = step(
        "test-libraries", inputs, lambda to: install_wheels(requirements, WINDOWS.wheel_platforms, to)
    )
    runtime = unpack(WINDOWS, CHECKS / "suite") / "runtime"
    site_packages = runtime / WINDOWS.standard_library / "site-packages"
    (site_packages / "tests.pth").write_text(f"{windows_path(libraries)}\n{_NO_COPYFILE2}", encoding="utf-8")
    places = {"WINEPATH": windows_path(runtime.parent), "OVERTICK_TEST_RELEASES": windows_path(_releases())}

    command: list[str | Path] = ["wine", runtime / "python.exe", "-u", "-m", "pytest", *arguments]
    pipe = subprocess.PIPE
    with (
        wine(display) as env,
        subprocess.Popen(
            command,
            cwd=project.ROOT,
            env=env | places,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
        ) as tests,
    ):
        assert tests.stdout is not None
        for line in tests.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    expect(tests.returncode == 0, "the tests pass under Wine")


def _releases() -> Path:
    """There is no git under Wine, so the tests of the promises are given each release's source."""
    folder = emptied(CHECKS / "releases")
    for stored in project.ROOT.glob("tests/promises/stored-*"):
        commit = stored.name.removeprefix("stored-")
        run("git", "archive", "-o", folder / f"{commit}.zip", commit, cwd=project.ROOT)
    return folder
