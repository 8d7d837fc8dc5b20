"""Keeps two scripts from doing one step at once. The system frees a lock however its holder ends."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from environment.places import FOLDER
from environment.progress import progress

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_RETRY_S = 0.2


@contextmanager
def lock(name: str, waiting_label: str) -> Iterator[None]:
    with _open(name) as file:
        if not _take(file):
            with progress(waiting_label):
                while not _take(file):
                    time.sleep(_RETRY_S)
        yield


def is_locked(name: str) -> bool:
    with _open(name) as file:
        return not _take(file)


def _open(name: str) -> IO[bytes]:
    FOLDER.mkdir(exist_ok=True)
    return (FOLDER / f"{name}.lock").open("wb")


def _take(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
