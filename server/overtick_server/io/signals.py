"""Requests from the system: signals, or on Windows the console's control events."""

import asyncio
import contextlib
import ctypes
import signal
import sys
import time
from collections.abc import Callable
from functools import partial

CTRL_CLOSE_EVENT = 2  # Ctrl+C and Ctrl+Break have lower numbers, and logging off and shutting down higher.
CLOSE_WAIT_S = 4.0  # Windows allows five seconds.

_console_handlers: list[object] = []  # ctypes would free a callback that nothing refers to.


def watch_signals(stop: Callable[[], None], reload: Callable[[], None]) -> None:
    """Both callbacks run in the event loop."""
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint32)(partial(on_console_event, loop, stop))
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    else:
        loop.add_signal_handler(signal.SIGTERM, stop)
        loop.add_signal_handler(signal.SIGINT, stop)
        loop.add_signal_handler(signal.SIGHUP, reload)


def on_console_event(loop: asyncio.AbstractEventLoop, stop: Callable[[], None], event: int) -> bool:
    """Windows calls this in a thread of its own. It returns True, which means that the event is handled."""
    with contextlib.suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(stop)
    if event >= CTRL_CLOSE_EVENT:
        # Windows ends the process when this returns. The server tells its players and exits before that.
        time.sleep(CLOSE_WAIT_S)
    return True
