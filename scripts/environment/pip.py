"""Runs the environment's pip, with its output in a log."""

import os
import subprocess
from pathlib import Path

import project
from environment.places import PYTHON

_LINES_SHOWN = 8


class InstallError(Exception):
    """Its message is all that the user needs to see."""


def pip(log: Path, *arguments: str | Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [PYTHON, "-m", "pip", *arguments, "--disable-pip-version-check", "-c", project.CONSTRAINTS]
    with log.open("ab") as file:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, env=environment)
    if result.returncode:
        lines = log.read_text(encoding="utf-8", errors="replace").splitlines()[-_LINES_SHOWN:]
        raise InstallError("\n".join([*lines, f"Overtick could not be installed. The whole log is {log}"]))
