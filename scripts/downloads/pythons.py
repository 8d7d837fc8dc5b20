"""The Pythons of a build, from conda-forge: those that are shipped, and the one that does the work."""

from pathlib import Path

import project
from downloads.steps import run, step

VERSION = "3.12"
TAG = VERSION.replace(".", "")


def conda_python(platform: str, *packages: str) -> Path:
    """Returns the folder of a whole, untrimmed Python."""
    return step(
        f"python-{platform}", [VERSION, *packages], lambda folder: create(folder, platform, *packages)
    )


def build_python() -> Path:
    """Returns the executable. mypyc and compileall must run on the version that is shipped."""

    def make(folder: Path) -> None:
        create(folder, "linux-64", "pip")
        pip_install(folder / "bin/python", "--upgrade", *project.BUILD_LIBRARIES)

    inputs: list[Path | str] = [VERSION, project.CONSTRAINTS, *project.BUILD_LIBRARIES]
    return step("build-python", inputs, make) / "bin/python"


def pip_install(python: Path, *arguments: str | Path, env: dict[str, str] | None = None) -> None:
    run(python, "-m", "pip", "install", "--no-compile", "-c", project.CONSTRAINTS, *arguments, env=env)


def compile_bytecode(folder: Path) -> None:
    """Unpacking changes the files' times, so the bytecode must not depend on them."""
    options = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(folder)]
    run(build_python(), "-m", "compileall", *options, folder)


def create(folder: Path, platform: str, *packages: str, version: str = VERSION) -> None:
    folder.rmdir()  # micromamba refuses a folder that it did not make.
    options = ["--yes", "--no-pyc", "--platform", platform, "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", *options, "--prefix", folder, f"python={version}", *packages)
