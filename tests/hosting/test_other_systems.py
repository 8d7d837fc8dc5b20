"""What the server does for Windows and the BSDs, with stand-ins for the parts in which they differ."""

import asyncio
import errno
import socket
import time
from types import SimpleNamespace

import pytest

from overtick_server.io import signals
from overtick_server.io.event_loop import FineEventLoop
from overtick_server.io.udp_port import enlarge_receive_buffer


def test_a_coarse_monotonic_clock_makes_no_timer_early(monkeypatch):
    step_s, real_info = 0.0156, time.get_clock_info
    coarse = SimpleNamespace(resolution=step_s)
    monkeypatch.setattr(time, "monotonic", lambda: time.perf_counter() // step_s * step_s)
    monkeypatch.setattr(
        time, "get_clock_info", lambda name: coarse if name == "monotonic" else real_info(name)
    )

    async def wait_while_woken():
        loop = asyncio.get_running_loop()
        began_s, due = time.perf_counter(), loop.create_future()
        loop.call_later(0.008, lambda: due.set_result(time.perf_counter() - began_s))
        while not due.done():
            await asyncio.sleep(0)
        return due.result()

    with asyncio.Runner(loop_factory=FineEventLoop) as runner:
        assert min(runner.run(wait_while_woken()) for _ in range(8)) > 0.0079


@pytest.mark.parametrize(("event", "steps"), [(0, ["stop"]), (1, ["stop"]), (2, ["stop", "wait"])])
def test_a_console_event_stops_the_server_and_a_closed_console_waits_for_that(monkeypatch, event, steps):
    done = []
    monkeypatch.setattr(signals, "time", SimpleNamespace(sleep=lambda _: done.append("wait")))
    loop = SimpleNamespace(call_soon_threadsafe=lambda callback: callback())
    assert signals.on_console_event(loop, lambda: done.append("stop"), event)
    assert done == steps


@pytest.mark.parametrize(("limit", "granted"), [(2**23, [2**22]), (2_000_000, [2**20]), (0, [])])
def test_a_receive_buffer_that_is_refused_is_asked_for_smaller(limit, granted):
    sizes = []

    class BsdSocket(socket.socket):
        def setsockopt(self, level, option, size):
            if size > limit:
                raise OSError(errno.ENOBUFS, "No buffer space available")
            sizes.append(size)

    with BsdSocket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        enlarge_receive_buffer(sock)
    assert sizes == granted
