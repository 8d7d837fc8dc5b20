"""The real server and swarm as child processes, and what they cost."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

SETTLE_S = 6

Process = subprocess.Popen[str]


def installed(command: str) -> str:
    """One of the game's commands, from the environment that runs the benchmark."""
    return str(Path(sys.executable).with_name(command))


@contextlib.contextmanager
def running(*command: str, **options: Any) -> Iterator[Process]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def own_home() -> Iterator[None]:
    """Keeps a benchmark's keys and caches apart from the user's."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["OVERTICK_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile the libraries.
        yield


def core_percent(process: Process, seconds: float) -> float:
    """Waits, and gives the share of one core that the whole process took meanwhile."""
    return psutil.Process(process.pid).cpu_percent(seconds)


class ServerProcess:
    def __init__(self, process: Process) -> None:
        self.process = process
        self._lines: SimpleQueue[str] = SimpleQueue()
        threading.Thread(target=self._read, args=[process.stderr], daemon=True).start()
        self._url = self.wait_for(r"(http://\S+/)")
        self.port = int(self.wait_for(r"listening.*port (\d+)"))

    def wait_for(self, pattern: str) -> str:
        """The first group of the next line of the log that matches."""
        return next(found[1] for line in iter(self._lines.get, "") if (found := re.search(pattern, line)))

    def command(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def metrics(self) -> dict[str, float]:
        with build_opener(ProxyHandler({})).open(f"{self._url}metrics") as response:
            families = text_string_to_metric_families(response.read().decode())
        return {
            " ".join([s.name, *s.labels.values()]): s.value for family in families for s in family.samples
        }

    def memory_mb(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    @contextlib.contextmanager
    def watching(self) -> Iterator[dict[str, float]]:
        """Gives a dict that holds how much each metric grew, once the block has ended."""
        growth: dict[str, float] = {}
        before, start_s = self.metrics(), time.monotonic()
        yield growth
        growth["seconds"] = time.monotonic() - start_s
        growth.update({name: value - before[name] for name, value in self.metrics().items()})

    def _read(self, log: IO[str]) -> None:
        for line in log:
            self._lines.put(line)
        self._lines.put("")


@contextlib.contextmanager
def serving(*flags: str) -> Iterator[ServerProcess]:
    """An endless match on a free port of loopback."""
    command = [sys.executable, "-m", "overtick_server", "--bind", "127.0.0.1", "--port", "0"]
    command += ["--http", "127.0.0.1:0", "--score-limit", "0", "--time-limit", "0", "--warmup", "0", *flags]
    with running(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        yield ServerProcess(process)


@contextlib.contextmanager
def held_to(process: Process, share: float, period_s: float = 0.1) -> Iterator[None]:
    """Stops a process once it has had its share of a period, as a container's CPU limit does."""
    target, is_done = psutil.Process(process.pid), threading.Event()

    def used_s() -> float:
        return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9

    def limit() -> None:
        allowed_s, end_s = used_s(), time.monotonic()
        while not is_done.is_set():
            allowed_s, end_s = min(allowed_s, used_s()) + share * period_s, end_s + period_s
            while (left_s := allowed_s - used_s()) > 0 and time.monotonic() < end_s:
                time.sleep(max(0.0005, min(left_s, end_s - time.monotonic())))
            if time.monotonic() < end_s:
                target.suspend()
                time.sleep(max(0.0, end_s - time.monotonic()))
                target.resume()

    limiter = threading.Thread(target=limit)
    limiter.start()
    try:
        yield
    finally:
        is_done.set()
        limiter.join()


class SwarmProcess:
    def __init__(self, process: Process) -> None:
        self.process = process

    def totals(self) -> dict[str, int]:
        """Waits for the swarm to end."""
        totals: dict[str, int] = json.loads(self.process.communicate()[0])
        return totals


@contextlib.contextmanager
def swarming(port: int, clients: int, seconds: float, *flags: str) -> Iterator[SwarmProcess]:
    """Runs `overtick-swarm`. The block starts once all of its clients have joined."""
    command = [installed("overtick-swarm"), f"127.0.0.1:{port}", "--clients", str(clients)]
    command += ["--seconds", str(seconds)]
    with running(*command, *flags, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr is not None
        if f"{clients} joined" not in (line := process.stderr.readline()):
            raise RuntimeError(f"{clients} clients were to join: {line}")
        yield SwarmProcess(process)
