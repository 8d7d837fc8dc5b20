"""A local match in a browser: the real `Server`, in a Web Worker, with messages in place of a socket."""

import random
import time
from collections.abc import Callable

from msgspec import json

from overtick.files.home import data_dir
from overtick.net.identity import Identity
from overtick.sim.units import DT
from overtick_server.admin.bans import Bans
from overtick_server.config import ConfigSources
from overtick_server.jobs import BackgroundJobs
from overtick_server.maps.rotation import read_checked
from overtick_server.server import Server

CATCH_UP_S_MAX = 0.25
_PLAYER = ("127.0.0.1", 1)


class WorkerServer:
    """The worker calls `receive` for each message, and `run` when it is due."""

    def __init__(self, flags: list[str], owners: list[bytes], send: Callable[[bytes], None]) -> None:
        parts = (flag.removeprefix("--").partition("=") for flag in flags)
        values = {name.replace("-", "_"): value if equals else True for name, equals, value in parts}
        sources = ConfigSources(None, {}, {"idle_limit": 0} | values)
        jobs, bans = BackgroundJobs(start=lambda work: work()), Bans(data_dir() / "bans.json")
        checked, seed = read_checked(sources), random.getrandbits(32)
        self.server = Server(sources, checked, Identity.generate(), bans, jobs, owners, seed)
        self._send = send
        self._due_s = 0.0

    def receive(self, datagram: bytes) -> None:
        self.server.receive([(datagram, _PLAYER)], time.monotonic())

    def run(self) -> float:
        """Runs the ticks that are due, and returns the seconds until the next one."""
        now_s = time.monotonic()
        if now_s - self._due_s > CATCH_UP_S_MAX:
            self._due_s = now_s
        while self._due_s <= now_s:
            self._due_s += DT
            for datagram, _ in self.server.tick(time.monotonic()):
                self._send(datagram)
        return self._due_s - time.monotonic()


def main(argument: bytes, send: Callable[[bytes], None]) -> WorkerServer:
    return WorkerServer(*json.decode(argument, type=tuple[list[str], list[bytes]]), send)
