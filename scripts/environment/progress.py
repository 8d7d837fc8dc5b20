"""Shows that a long step is going on, in place of its output."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

_TERMINAL_INTERVAL_S = 1
_LOG_INTERVAL_S = 30


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str) -> Iterator[None]:
    """Counts the seconds: on one line in a terminal, and elsewhere on a new line now and then."""
    is_terminal, start, done = sys.stderr.isatty(), time.monotonic(), Event()

    def show() -> None:
        line = f"{label}: {time.monotonic() - start:.0f} s"
        print(f"\r{line}" if is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    def count() -> None:
        while not done.wait(_TERMINAL_INTERVAL_S if is_terminal else _LOG_INTERVAL_S):
            show()

    show()
    counter = Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
        if is_terminal:
            say("")
