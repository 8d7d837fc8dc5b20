"""Runs a download's server, and watches its site and its ticks."""

import json
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from statistics import quantiles
from threading import Thread
from urllib.request import ProxyHandler, build_opener

from downloads.checks.common import PATIENCE_S, Command, expect, started, wait_for
from downloads.steps import BuildError, say

_LOOPBACK = "127.0.0.1"
_FLAGS = ("--bind", _LOOPBACK, "--port", "0", "--warmup", "0")
_SETTLING_DATAGRAMS = 128


@contextmanager
def serving(command: Command, env: dict[str, str]) -> Iterator[str]:
    """Yields its address."""
    with started([*command, *_FLAGS], env) as server:
        port = _logged(server, r"listening.*port (\d+)")
        yield f"{_LOOPBACK}:{port}"


def check_site(command: Command, env: dict[str, str], name: str) -> None:
    def get(path: str) -> bytes | None:
        with suppress(OSError), build_opener(ProxyHandler({})).open(url + path, timeout=PATIENCE_S) as page:
            return bytes(page.read())
        return None

    with started([*command, *_FLAGS, "--web", f"{_LOOPBACK}:0"], env) as server:
        url = _logged(server, r"gateway at (http://[\d.:]+/)")
        expect(b"files/main-" in (get("") or b""), f"{name}: the server finds the browser's site")
        expect("address" in json.loads(get("server.json") or "{}"), f"{name}: its gateway answers")
        server.kill()
        expect(wait_for(lambda: get("") is None), f"{name}: the gateway ends with the server")


@contextmanager
def tick_spacing(address: str) -> Iterator[str]:
    """Yields the address of a relay for one client, and then says how evenly the snapshots came through."""
    server = (_LOOPBACK, int(address.partition(":")[2]))
    times: list[float] = []

    def forward() -> None:
        client = server
        with suppress(TimeoutError):
            while True:
                datagram, sender = relay.recvfrom(2048)
                if sender == server:
                    times.append(time.perf_counter())
                else:
                    client = sender
                relay.sendto(datagram, client if sender == server else server)

    with socket.socket(type=socket.SOCK_DGRAM) as relay:
        relay.bind((_LOOPBACK, 0))
        relay.settimeout(10)
        (thread := Thread(target=forward)).start()
        yield f"{_LOOPBACK}:{relay.getsockname()[1]}"
        thread.join()
    gaps_ms = [(after - before) * 1000 for before, after in pairwise(times[_SETTLING_DATAGRAMS:])]
    cuts = quantiles(gaps_ms, n=20)
    say(
        f"    its datagrams came {cuts[0]:.2f}, {cuts[9]:.2f} and {cuts[18]:.2f} ms apart, at p5, p50 and p95"
    )


def _logged(server: subprocess.Popen[str], pattern: str) -> str:
    assert server.stdout is not None
    log = ""
    while not (found := re.search(pattern, log)):
        if not (line := server.stdout.readline()):
            raise BuildError(f"{log}The server did not start.")
        log += line
    return found[1]
