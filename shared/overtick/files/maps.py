"""Finding and reading map files."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import overtick_assets
from overtick.errors import UserError
from overtick.files.home import cache_dir, data_dir
from overtick.maps.level import Level
from overtick.maps.limits import FILE_BYTES_MAX
from overtick.maps.load import load_level
from overtick.text import plain

SHIPPED_FOLDER = Path(overtick_assets.__file__).with_name("maps")
MAP_NAME_LENGTH_MAX = 64
NAMES_LISTED_MAX = 20


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in SHIPPED_FOLDER.glob("*.map"))


def own_maps_folder() -> Path:
    return data_dir() / "maps"


def maps_in(folder: Path) -> list[Path]:
    """The .map files in a folder. The list is empty if the folder cannot be read."""
    try:
        return sorted(folder.glob("*.[mM][aA][pP]"))
    except OSError:
        return []


def map_name(path: Path) -> str:
    """The file's name as people see and type it: one short line, with ? for a byte that is not UTF-8."""
    return plain(path.stem.encode(errors="replace").decode(), MAP_NAME_LENGTH_MAX) or "?"


def find_map(name_or_path: str | Path, folders: Iterable[Path] | None = None) -> Path:
    """Finds a map by name or by path. Raises UserError if there is none.

    A bare name, in any letter case, means one of the user's own maps, or else a shipped one. The user's maps
    are in `folders`, or by default in `own_maps_folder`. Anything else is a path.
    """
    given = str(name_or_path)
    searched = (*([own_maps_folder()] if folders is None else folders), SHIPPED_FOLDER)
    known = [path for folder in searched for path in maps_in(folder)]
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (Path's raises, and ~old.map may be a file.)
    named = [candidate for candidate in known if candidate.stem.lower() == given.lower()]
    named += [path] + [candidate for candidate in known if candidate.name.lower() == given.lower()]
    named += [candidate for candidate in known if map_name(candidate).lower() == given.lower()]
    try:
        return next(candidate for candidate in named if candidate.is_file())
    except StopIteration:
        names = ", ".join(map(map_name, known[:NAMES_LISTED_MAX]))
        names += f" and {len(known) - NAMES_LISTED_MAX} more" if len(known) > NAMES_LISTED_MAX else ""
        raise UserError(f"no map '{given}': give the path of a .map file, or one of {names}") from None
    except OSError as error:
        raise UserError(f"cannot read map {given}: {error.strerror}") from None


def read_level(path: Path) -> Level:
    try:
        with path.open("rb") as file:
            source = file.read(FILE_BYTES_MAX + 1)  # One byte over the limit makes the loader refuse it.
    except OSError as error:
        raise UserError(f"cannot read map {path}: {error.strerror}") from None
    return load_level(map_name(path), source)


def cached_map(digest: str) -> Path:
    """Where a downloaded map is kept, apart from the user's own. The file may not exist yet."""
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise UserError("a map's hash is not a SHA-256 in hexadecimal")
    return cache_dir() / "maps" / f"{digest}.map"
