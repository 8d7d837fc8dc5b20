"""Finding and reading map files. A map in a pack has the path `FILE.pk3/NAME.bsp`."""

import os
import re
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from pathlib import Path

import overtick_assets
from overtick.errors import UserError
from overtick.files.home import cache_dir, data_dir
from overtick.files.map_assets import MapAssets
from overtick.files.packs import Pack
from overtick.maps.level import Level
from overtick.maps.limits import FILE_BYTES_MAX
from overtick.maps.load import import_level, load_level
from overtick.text import plain

SHIPPED_FOLDER = Path(overtick_assets.__file__).with_name("maps")
MAP_NAME_LENGTH_MAX = 64
NAMES_LISTED_MAX = 20


def shipped_maps() -> list[str]:
    return sorted(path.stem for path in SHIPPED_FOLDER.glob("*.map"))


def own_maps_folder() -> Path:
    return data_dir() / "maps"


def maps_in(folder: Path) -> list[Path]:
    """The maps in a folder and in its packs. What cannot be read is left out.

    Of those with one name, the best comes first: a source, a loose .bsp, and then the last pack's.
    """
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    found = [path for ending in (".map", ".bsp") for path in paths if path.suffix.lower() == ending]
    for pack in [path for path in reversed(paths) if path.suffix.lower() == ".pk3"]:
        with suppress(UserError, OSError):
            found += _maps_in_pack(pack, pack.stat().st_mtime_ns)
    return found


@lru_cache(maxsize=4096)
def _maps_in_pack(path: Path, _changed_ns: int) -> list[Path]:
    with closing(Pack(path)) as pack:
        return [path / f"{name}.bsp" for name in pack.maps() if ":" not in name]


def file_of(path: Path) -> Path:
    """The file that holds a map: itself, or its pack."""
    return path.parent if path.parent.suffix.lower() == ".pk3" and path.parent.is_file() else path


def map_name(path: Path) -> str:
    """The file's name as people see and type it: one short line, with ? for a byte that is not UTF-8."""
    return plain(path.stem.encode(errors="replace").decode(), MAP_NAME_LENGTH_MAX) or "?"


def find_map(name_or_path: str | Path, folders: Iterable[Path] | None = None) -> Path:
    """Finds a map by name or by path. Raises UserError if there is none.

    A bare name, in any letter case, means one of the user's own maps, or else a shipped one. The user's maps
    are in `folders`, or by default in `own_maps_folder`. Anything else is a path, and `FILE.pk3:NAME`
    chooses among a pack's maps.
    """
    given = str(name_or_path)
    searched = (*([own_maps_folder()] if folders is None else folders), SHIPPED_FOLDER)
    known = [path for folder in searched for path in maps_in(folder)]
    in_pack = re.fullmatch(r"(.*\.pk3):(.*)", given, re.IGNORECASE)
    file_name, chosen = in_pack.groups() if in_pack else (given, "")
    path = Path(os.path.expanduser(file_name))  # noqa: PTH111 (Path's raises, and ~old.map may be a file.)
    named = [candidate for candidate in known if candidate.stem.lower() == given.lower()]
    try:
        named += [path] + [each for each in map(file_of, known) if each.name.lower() == file_name.lower()]
        named += [candidate for candidate in known if map_name(candidate).lower() == given.lower()]
        found = next(candidate for candidate in named if file_of(candidate).is_file())
        return _choose(found, chosen) if found.suffix.lower() == ".pk3" else found
    except StopIteration:
        problem = f"no map '{given}': give the path of a .map, .bsp or .pk3 file, or one of {_listed(known)}"
        raise UserError(problem) from None
    except OSError as error:
        raise UserError(f"cannot read map {given}: {error.strerror}") from None


def _choose(pack: Path, name: str) -> Path:
    inside = _maps_in_pack(pack, pack.stat().st_mtime_ns)
    fitting = [path for path in inside if name.lower() in ("", path.stem, path.name)]
    if len(fitting) == 1:
        return fitting[0]
    if not inside:
        raise UserError(f"the pack {pack} holds no .bsp")
    raise UserError(f"choose a map as {pack}:NAME, where NAME is one of {_listed(inside)}")


def _listed(paths: list[Path]) -> str:
    more = f" and {len(paths) - NAMES_LISTED_MAX} more" if len(paths) > NAMES_LISTED_MAX else ""
    return ", ".join(map(map_name, paths[:NAMES_LISTED_MAX])) + more


def read_level(path: Path) -> Level:
    name, file = map_name(path), file_of(path)
    if file != path:
        with closing(Pack(file)) as pack, MapAssets(file, pack) as assets:
            if (entry := pack.maps().get(path.stem)) is None:
                raise UserError(f"the pack {file} has no map {name}")
            return import_level(name, pack.read(entry, FILE_BYTES_MAX), assets.gather)
    try:
        with path.open("rb") as opened:
            content = opened.read(FILE_BYTES_MAX + 1)  # One byte over the limit makes the loader refuse it.
    except OSError as error:
        raise UserError(f"cannot read map {path}: {error.strerror}") from None
    if path.parent == SHIPPED_FOLDER:
        return load_level(name, content)
    with MapAssets(path, None) as assets:
        return import_level(name, content, assets.gather)


def level_shot(name: str) -> bytes | None:
    """The picture that one of the user's own maps has of itself, for menus."""
    path = next((each for each in maps_in(own_maps_folder()) if map_name(each) == name), None)
    if path is None:
        return None
    with suppress(UserError), ExitStack() as stack:
        pack = None if file_of(path) == path else stack.enter_context(closing(Pack(path.parent)))
        return stack.enter_context(MapAssets(file_of(path), pack)).picture_at(
            f"levelshots/{path.stem.lower()}"
        )
    return None


def cached_map(digest: str) -> Path:
    """Where a downloaded map is kept, apart from the user's own. The file may not exist yet."""
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise UserError("a map's hash is not a SHA-256 in hexadecimal")
    return cache_dir() / "maps" / f"{digest}.map"
