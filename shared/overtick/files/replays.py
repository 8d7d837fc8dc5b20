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


def trim(folder: Path, bytes_max: int) -> None:
    """Deletes the oldest recordings that do not fit, but never the newest. A renamed file is kept."""
    total = 0
    for place, (path, status) in enumerate(newest_first(folder, RECORDED_NAMES)):
        total += status.st_size
        if total > bytes_max and place:
            with suppress(OSError):
                path.unlink()
