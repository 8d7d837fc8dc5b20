"""Starts the game: the compiled one if it is ready, and otherwise the source, while it compiles."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import project
from environment.game import NOT_COMPILED, State, state
from environment.lock import lock
from environment.places import COMMANDS, COMPILE_LOG, FOLDER, PYTHON
from environment.progress import say

_GAME = "overtick"
_NICENESS = 19


def play(arguments: list[str]) -> NoReturn:
    found = state()
    if found is State.INTERPRETED:
        say(NOT_COMPILED)
    if found in (State.COMPILED, State.INTERPRETED):
        _become([str(COMMANDS / _GAME), *arguments], {})
    if found is State.UNFINISHED:
        log = COMPILE_LOG.replace(COMPILE_LOG.with_name("unfinished-compile.log"))
        say(f"The last compile did not finish. Its log is {log}")
    if found is not State.COMPILING:
        _compile_in_background()
    say("Overtick starts interpreted, and compiles meanwhile. Once that is done, it will start compiled.")
    say(f"The compile's log is {COMPILE_LOG}")
    # The source comes first on the path, also for child processes, so the install never touches this game.
    path = [*(project.ROOT / folder for folder in project.CODE_FOLDERS), _rest_of_an_install()]
    start = f"import pkgutil, sys; sys.exit(pkgutil.resolve_name({project.COMMANDS[_GAME]!r})())"
    _become([str(PYTHON), "-P", "-c", start, *arguments], {"PYTHONPATH": os.pathsep.join(map(str, path))})


def _compile_in_background() -> None:
    """It outlives the game and Ctrl+C. In a session of its own, Linux would ignore its low priority."""
    command, nowhere = [sys.executable, "-P", "-m", "environment", "install"], subprocess.DEVNULL
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, creationflags=flags)
    else:
        child = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, process_group=0)
        os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)


def _rest_of_an_install() -> Path:
    """Returns a folder with what the source lacks: the assets as a package, and the game's version."""
    assets = [path for path in project.source_files() if path.is_relative_to(project.ROOT / "assets")]
    folder = FOLDER / f"interpreted-{project.digest([project.VERSION, *assets])}"
    metadata = folder / f"{_GAME}-{project.VERSION}.dist-info/METADATA"
    with lock("interpreted", "Waiting for another script to copy the assets"):
        if not metadata.exists():
            for old in FOLDER.glob("interpreted-*"):
                shutil.rmtree(old)
            shutil.copytree(project.ROOT / "assets", folder / "overtick_assets")
            metadata.parent.mkdir()
            fields = f"Metadata-Version: 2.1\nName: {_GAME}\nVersion: {project.VERSION}\n"
            metadata.write_text(fields, encoding="utf-8")
    return folder


def _become(command: list[str], variables: dict[str, str]) -> NoReturn:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    if sys.platform == "win32":  # There `exec` would return to the shell at once.
        sys.exit(subprocess.call(command, env=environment))
    os.execve(command[0], command, environment)
