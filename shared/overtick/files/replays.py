"""A folder of replays."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from overtick.files.home import cache_dir, data_dir
from overtick.replay.format import SUFFIX

RECORDED_NAMES = f"{'[0-9]' * 8}-{'[0-9]' * 6}-*{SUFFIX}"  # They start with the date and the time.


def own_replays_folder() -> Path:
    """A browser keeps large files only in the cache."""
    return (cache_dir() if sys.platform == "emscripten" else data_dir()) / "replays"


def newest_first(folder: Path, pattern: str = f"*{SUFFIX}") -> list[tuple[Path, os.stat_result]]:
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):  # Another server may have just deleted it.
                found.append((path, path.stat()))
    return sorted(found, key=lambda each: (each[1].st_mtime_ns, each[0]), reverse=True)


def trim(newest: Path, bytes_max: int) -> None:
    """Deletes the oldest recordings beside this one that do not fit. A renamed file is kept."""
    total = 0
    for path, status in sorted(
        newest_first(newest.parent, RECORDED_NAMES), key=lambda each: each[0] != newest
    ):
        total += status.st_size
        if total > bytes_max and path != newest:
            with suppress(OSError):
                path.unlink()
