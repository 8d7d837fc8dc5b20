"""Runs a command of a download: python -m overtick_launch COMMAND MODULE:FUNCTION [ARGUMENTS]

A game that was double-clicked has no terminal, so it keeps a log, and shows a failure in a message box.
This must work when the game cannot be imported, so it uses nothing of it.
"""

import faulthandler
import io
import os
import pkgutil
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TextIO

_GAME = "overtick"
_LOG_NAME = "overtick.log"
_LINES_SHOWN_MAX = 40
_INTERRUPTED = 130


class _Tee(io.TextIOBase):
    """Writes to the log, and to the real stream if there is one. `recent` is the end of what was written."""

    _RECENT_MAX = 4000

    def __init__(self, log: TextIO, stream: TextIO | None) -> None:
        self._files = [log] if stream is None else [log, stream]
        self.recent = ""

    def write(self, text: str) -> int:
        self.recent = (self.recent + text)[-self._RECENT_MAX :]
        for file in self._files:
            with suppress(OSError):  # A full disk must not stop the game.
                file.write(text)
                file.flush()
        return len(text)


def main() -> int | str | None:
    _, command, entry_point, *arguments = sys.argv
    sys.argv = [command, *arguments]
    _prepare_environment()
    if command == _GAME:
        return _run_game(entry_point)
    status: int | None = pkgutil.resolve_name(entry_point)()
    return status


def _prepare_environment() -> None:
    """Child processes must ignore the settings of the user's own Python, as this one does."""
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    os.environ.update(PYTHONNOUSERSITE="1", PYTHONSAFEPATH="1", PYTHONUTF8="1")
    # OpenSSL would look for its certificates where it was built.
    if (certificates := Path(sys.prefix, "cacert.pem")).exists():
        os.environ.setdefault("SSL_CERT_FILE", str(certificates))


def _run_game(entry_point: str) -> int | str | None:
    # A script that gives flags and reads the output must not be held up by a box.
    is_unwatched = sys.stderr is None or (len(sys.argv) == 1 and not sys.stderr.isatty())
    log = _open_log()
    faulthandler.enable(log)
    sys.stderr = errors = _Tee(log, sys.stderr)
    results = _Tee(log, None)
    sys.stdout = sys.stdout or results
    status: int | str | None
    try:
        status = pkgutil.resolve_name(entry_point)()
        reason = errors.recent
    except SystemExit as stop:
        status, reason = stop.code, errors.recent
    except Exception as error:
        traceback.print_exc()
        status, reason = 1, traceback.format_exception_only(error)[-1]
    if status and status != _INTERRUPTED and is_unwatched:
        lines = reason.replace(f"{_GAME}: ", "").splitlines()[-_LINES_SHOWN_MAX:]
        _show("\n".join([*lines, "", f"The log is {log.name}"]), is_error=True)
    elif results.recent:
        _show(results.recent, is_error=False)  # The answer to --help or --version.
    return status


def _open_log() -> TextIO:
    """Falls back on the temporary folder, and then on nowhere."""
    with suppress(ImportError, OSError):
        import platformdirs

        home = os.environ.get("OVERTICK_HOME")
        folder = Path(home, "logs") if home else platformdirs.user_log_path(_GAME, appauthor=False)
        folder.mkdir(parents=True, exist_ok=True)
        return _open(folder / _LOG_NAME)
    with suppress(OSError):
        descriptor, name = tempfile.mkstemp(prefix=f"{_GAME}-", suffix=".log")
        os.close(descriptor)
        return _open(Path(name))
    return _open(Path(os.devnull))


def _open(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace")


def _show(message: str, is_error: bool) -> None:
    if sys.platform == "win32":
        import ctypes

        error_icon, information_icon = 0x10, 0x40
        ctypes.windll.user32.MessageBoxW(
            None, message, "Overtick", error_icon if is_error else information_icon
        )
        return
    os.environ.pop("SDL_VIDEODRIVER", None)  # It may be what failed.
    with suppress(ImportError, RuntimeError):  # With no SDL or no display, the log has to do.
        import pygame

        pygame.display.message_box("Overtick", message, "error" if is_error else "info")


if __name__ == "__main__":
    sys.exit(main())
