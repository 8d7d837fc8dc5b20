"""Compiles the game and installs it into the environment, whenever its source has changed."""

import shutil
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import project
from environment.installer import build_wheel, install
from environment.lock import is_locked, lock
from environment.places import COMPILE_LOG, FOLDER
from environment.progress import progress

NOT_COMPILED = (
    f"Overtick could not be compiled, so it runs interpreted. {COMPILE_LOG} says why; delete it to try again."
)
# It is absent while an install is under way, so half of one is never run.
_STAMP = FOLDER / "game"
_LOCK = "game"


class State(Enum):
    COMPILED = "compiled"
    INTERPRETED = "interpreted"  # It is installed, but there is no C compiler, or that failed.
    COMPILING = "compiling"
    UNFINISHED = "unfinished"  # The last compile was interrupted, or failed with nothing to install.
    OUTDATED = "outdated"


def state() -> State:
    return _installed(project.digest(project.source_files())) or _why_not()


def install_game() -> State:
    """Waits for the compile, which may be another script's."""
    with lock(_LOCK, "Waiting for the compile that is under way"):
        digest = project.digest(project.source_files())
        if installed := _installed(digest):
            return installed
        _STAMP.unlink(missing_ok=True)
        COMPILE_LOG.write_bytes(b"")
        with progress("Compiling Overtick, which takes a few minutes"), TemporaryDirectory() as work:
            installed = _install(_build_wheel(Path(work)))
        _STAMP.write_text(f"{digest} {installed.value}", encoding="utf-8")
        return installed


def _installed(digest: str) -> State | None:
    stamp = _STAMP.read_text(encoding="utf-8") if _STAMP.exists() else ""
    if stamp == f"{digest} {State.COMPILED.value}":
        return State.COMPILED
    if stamp == f"{digest} {State.INTERPRETED.value}" and COMPILE_LOG.exists():
        return State.INTERPRETED
    return None


def _why_not() -> State:
    if is_locked(_LOCK):
        return State.COMPILING
    return State.UNFINISHED if COMPILE_LOG.exists() and not _STAMP.exists() else State.OUTDATED


def _build_wheel(work: Path) -> Path:
    project.copy_source(work / "source")
    return build_wheel(COMPILE_LOG, work / "source", work)


def _install(wheel: Path) -> State:
    # Nothing can uninstall what an interrupted install left, and a stale extension would hide its source.
    for old in list(FOLDER.glob("[Ll]ib/**/site-packages/overtick*")):
        if old.is_dir():
            shutil.rmtree(old)
        else:
            old.unlink()
    install(COMPILE_LOG, "--no-deps", wheel)
    with ZipFile(wheel) as content:
        is_compiled = any(name.endswith((".so", ".pyd")) for name in content.namelist())
    return State.COMPILED if is_compiled else State.INTERPRETED
