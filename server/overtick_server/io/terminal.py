"""Terminal input. A thread reads the lines, because asyncio cannot watch a file or a Windows console."""

import asyncio
import contextlib
import signal
import sys
import threading
from collections.abc import Callable

LINE_BYTES_MAX = 4096


def read_terminal(on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
    """Both callbacks run in the event loop. `on_end` is called when the input closes, or if there is none."""
    if sys.platform != "win32":
        # Reading from the background of a shell would otherwise stop the whole process.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    loop = asyncio.get_running_loop()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            # Unbuffered, because a thread that holds a buffer's lock aborts the interpreter's exit.
            # On a Windows console, `open` gives a file that reads Unicode as UTF-8.
            with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as terminal:
                while sys.stdin is not None and (line := terminal.readline(LINE_BYTES_MAX)):
                    loop.call_soon_threadsafe(on_line, line.decode(errors="replace"))
            loop.call_soon_threadsafe(on_end)

    threading.Thread(target=read, daemon=True).start()
