"""The event loop, with timers that are fine enough for 128 ticks a second on every system."""

import asyncio
import time

from overtick.timers import request_fine_timers


class FineEventLoop(asyncio.SelectorEventLoop):
    """A selector loop, because Windows' default loop cannot watch a socket.

    Before Python 3.13, asyncio's own clock moves in steps of 15.6 ms on Windows, so ticks would run in pairs.
    """

    def __init__(self) -> None:
        super().__init__()
        request_fine_timers()
        # asyncio runs a timer this much early.
        self._clock_resolution = time.get_clock_info("perf_counter").resolution

    def time(self) -> float:
        return time.perf_counter()
