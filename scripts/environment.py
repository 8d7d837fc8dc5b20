"""Makes the project's own environment, and installs the game into it whenever the source has changed.

Prints the folder that holds its commands. It needs nothing but Python.
"""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
ENVIRONMENT = PROJECT / ".venv"
SOURCES = ("shared", "server", "client", "assets")
BUILD_FILES = ("pyproject.toml", "setup.py", "compiled.txt", "constraints.txt")


def source_digest() -> str:
    paths = [path for folder in SOURCES for path in (PROJECT / folder).rglob("*")]
    digest = hashlib.sha256()
    for path in sorted([*paths, *(PROJECT / name for name in BUILD_FILES)]):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(PROJECT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def install(python: Path, for_tests: bool) -> None:
    """An install for the tests serves for playing too."""
    stamp, digest = ENVIRONMENT / "installed", source_digest()
    installed = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    if installed == f"{digest} test" or (installed == digest and not for_tests):
        return
    if not python.exists() or not installed:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    print("Installing Overtick into .venv. Compiling it takes a few minutes, once.", file=sys.stderr)
    pip = [
        str(python),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        "constraints.txt",
    ]
    subprocess.run([*pip, ".[test]" if for_tests else "."], cwd=PROJECT, check=True, stdout=sys.stderr)
    stamp.write_text(f"{digest} test" if for_tests else digest, encoding="utf-8")


def main() -> None:
    commands = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
    try:
        install(commands / "python", for_tests="--test" in sys.argv)
    except subprocess.CalledProcessError:
        sys.exit("Overtick could not be installed; the lines above say why.")
    print(commands)


if __name__ == "__main__":
    main()
