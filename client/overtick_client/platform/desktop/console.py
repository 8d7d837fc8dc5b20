"""The console that the game was started from: what C libraries print there, and its closing."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import pygame

CTRL_C_EVENT = 0
_QUIT_WAIT_S = 4.0  # Windows allows five seconds.


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Drops what C libraries write to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # A windowed program may have none.
            kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield


@cache  # It also keeps the callback, which ctypes would otherwise free.
def quit_when_console_closes() -> object:
    """Does on Windows what SDL does for SIGTERM elsewhere, so that the game saves and tells its server."""
    handler = None
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint32)(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def on_console_event(event: int) -> bool:
    """Windows calls this in a thread of its own, and may end the process as soon as it returns True."""
    if event == CTRL_C_EVENT:
        return False  # Python raises KeyboardInterrupt.
    with suppress(pygame.error):  # The window has closed already.
        pygame.event.post(pygame.Event(pygame.QUIT))
    threading.main_thread().join(_QUIT_WAIT_S)
    return True
