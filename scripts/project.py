"""What the project says of itself in pyproject.toml, and the files that an install is made from."""

import shutil
import tomllib
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CODE_FOLDERS = ("shared", "server", "client")
CONSTRAINTS = ROOT / "constraints.txt"
_BUILD_FILES = ("pyproject.toml", "setup.py", "compiled.txt", "constraints.txt")
_DESCRIPTION_FILES = ("README.md", "LICENSE")

_settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = _settings["project"]["version"]
COMMANDS: dict[str, str] = _settings["project"]["scripts"]
_extras: dict[str, list[str]] = _settings["project"]["optional-dependencies"]
# A player who hosts for friends runs the browsers' gateway too.
LIBRARIES: list[str] = [*_settings["project"]["dependencies"], *_extras["web"]]
TEST_LIBRARIES = _extras["test"]
BUILD_LIBRARIES: list[str] = _settings["build-system"]["requires"]


def code_files() -> list[Path]:
    """All that the compiled modules depend on."""
    return [*_files_in(*CODE_FOLDERS), *(ROOT / name for name in _BUILD_FILES)]


def source_files() -> list[Path]:
    return [*code_files(), *_files_in("assets")]


def copy_source(target: Path) -> None:
    """A build works on a copy, so that neither edits nor other builds can disturb it."""
    for path in [*source_files(), *(ROOT / name for name in _DESCRIPTION_FILES)]:
        copy = target / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def digest(parts: Iterable[Path | str]) -> str:
    """A file counts by its place in the project and its content."""
    total = sha256()
    for part in parts:
        if isinstance(part, Path):
            total.update(part.relative_to(ROOT).as_posix().encode() + part.read_bytes())
        else:
            total.update(part.encode() + b"\0")
    return total.hexdigest()[:16]


def _files_in(*folders: str) -> list[Path]:
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)
