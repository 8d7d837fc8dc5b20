"""Installs libraries, and the game as source, into folders that any Python of the right version can use."""

import os
from collections.abc import Sequence
from pathlib import Path

import project
from downloads.pythons import VERSION, build_python, pip_install
from downloads.steps import WORK, emptied, remove_matching, step


def install_wheels(requirements: Sequence[str], platforms: Sequence[str], folder: Path) -> None:
    """With no platforms, it takes this machine's wheels. pip reads markers for this machine either way."""
    options = [f"--platform={platform}" for platform in platforms]
    options += [f"--python-version={VERSION}", "--only-binary=:all:", f"--target={folder}"]
    pip_install(build_python(), *options, *requirements)
    remove_matching(folder, ["bin"])


def interpreted_game() -> Path:
    def make(folder: Path) -> None:
        project.copy_source(source := emptied(WORK / "source"))
        options = ["--no-deps", "--no-build-isolation", f"--target={folder}"]
        pip_install(build_python(), *options, source, env={"OVERTICK_INTERPRETED": "1"})
        remove_matching(folder, ["bin", "*.dist-info/direct_url.json"])

    return step("game", project.source_files(), make)


def python_with_libraries() -> tuple[Path, dict[str, str]]:
    """Returns the build's Python, and the variables with which it can import the game and its libraries."""
    inputs: list[Path | str] = [VERSION, project.CONSTRAINTS, *project.LIBRARIES]
    libraries = step("libraries", inputs, lambda folder: install_wheels(project.LIBRARIES, (), folder))
    path = os.pathsep.join(map(str, [interpreted_game(), libraries]))
    return build_python(), {"PYTHONPATH": path}
