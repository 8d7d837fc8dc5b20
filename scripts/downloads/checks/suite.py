"""Runs the test suite under Wine, on the Python and the compiled game of the Windows download."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import project
from downloads.checks.common import CHECKS, expect, unpack
from downloads.checks.wine import windows_path, wine
from downloads.libraries import install_wheels
from downloads.steps import step
from downloads.windows import WINDOWS

_WINDOWS_LIBRARIES = ("colorama",)  # pytest asks for it by a marker, which pip reads for Linux.


def check_suite(display: str, arguments: Sequence[str]) -> None:
    requirements = [*project.TEST_LIBRARIES, *_WINDOWS_LIBRARIES]
    inputs: list[Path | str] = [project.CONSTRAINTS, *requirements]
    libraries = step(
        "test-libraries", inputs, lambda to: install_wheels(requirements, WINDOWS.wheel_platforms, to)
    )
    runtime = unpack(WINDOWS, CHECKS / "suite") / "runtime"
    site_packages = runtime / WINDOWS.standard_library / "site-packages"
    (site_packages / "tests.pth").write_text(windows_path(libraries), encoding="utf-8")

    command: list[str | Path] = ["wine", runtime / "python.exe", "-u", "-m", "pytest", *arguments]
    pipe = subprocess.PIPE
    with (
        wine(display) as env,
        subprocess.Popen(
            command,
            cwd=project.ROOT,
            env=env | {"WINEPATH": windows_path(runtime.parent)},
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
