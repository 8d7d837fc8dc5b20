"""Running a build's steps, and keeping what they make for the next build."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import project

HERE = Path(__file__).parent
WORK = project.ROOT / "build" / "downloads"


class BuildError(Exception):
    """Its message is all that the user needs to see."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """Returns the standard output. The rest is shown only after a failure."""
    # The caller's own Python settings are not meant for the Pythons that are run here.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    result = subprocess.run(
        command,
        cwd=cwd,
        env=inherited | {"PYTHONNOUSERSITE": "1"} | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise BuildError(f"{result.stdout}{result.stderr}{command[0]} ended with status {result.returncode}.")
    return result.stdout


def require(programs: dict[str, str]) -> None:
    """Takes each program's name, and the name of what to install for it."""
    if missing := {source for program, source in programs.items() if not shutil.which(program)}:
        raise BuildError(f"Install these first: {', '.join(sorted(missing))}.")


def step(name: str, inputs: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """Returns a folder that `make` has filled. It is made again only when its inputs have changed."""
    folder, stamp, key = WORK / name, WORK / f"{name}.stamp", project.digest(inputs)
    if not (folder.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == key):
        say(f"Making {folder.relative_to(project.ROOT)}")
        stamp.unlink(missing_ok=True)
        make(emptied(folder))
        stamp.write_text(key, encoding="utf-8")
    return folder


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def copy_matching(source: Path, patterns: Iterable[str], target: Path) -> None:
    """Copies files and folders into `target`, with links resolved. Each pattern must match something."""
    target.mkdir(parents=True, exist_ok=True)
    for pattern in patterns:
        if not (paths := list(source.glob(pattern))):
            raise BuildError(f"{source} has no {pattern}.")
        for path in paths:
            if path.is_dir():
                shutil.copytree(path, target / path.name, dirs_exist_ok=True)
            else:
                shutil.copy(path, target)


def remove_matching(folder: Path, patterns: Iterable[str]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
