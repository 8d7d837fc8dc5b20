"""What a host wants to know of the real server: idle cost, traffic, stalls, and how soon it stops."""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from urllib.request import ProxyHandler, build_opener

from prometheus_client.parser import text_string_to_metric_families

IP_AND_UDP_BYTES = 28
SETTLE_S = 8


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self._url = self.wait_for(r"(http://\S+/)")
        self.port = self.wait_for(r"listening.*port (\d+)")

    def wait_for(self, pattern: str) -> str:
        assert self.process.stderr is not None
        return next(found[1] for line in self.process.stderr if (found := re.search(pattern, line)))

    def command(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def metrics(self) -> dict[str, float]:
        with build_opener(ProxyHandler({})).open(f"{self._url}metrics") as response:
            families = text_string_to_metric_families(response.read().decode())
        return {
            " ".join([s.name, *s.labels.values()]): s.value for family in families for s in family.samples
        }

    @contextlib.contextmanager
    def watching(self) -> Iterator[dict[str, float]]:
        """Gives how much each figure grew, once the block has ended."""
        growth: dict[str, float] = {}
        before, start_s = self.metrics(), time.monotonic()
        yield growth
        growth.update({name: value - before[name] for name, value in self.metrics().items()})
        growth["seconds"] = time.monotonic() - start_s


@contextlib.contextmanager
def serving(*flags: str) -> Iterator[Server]:
    command = [sys.executable, "-m", "overtick_server", "--bind", "127.0.0.1", "--port", "0", *flags]
    command += ["--http", "127.0.0.1:0", "--score-limit", "0", "--warmup", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@contextlib.contextmanager
def crowd(server: Server, clients: int) -> Iterator[None]:
    command = ["overtick-swarm", f"127.0.0.1:{server.port}", "--clients", str(clients), "--seconds", "600"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as swarm:
        try:
            while server.metrics()["overtick_players human"] < clients and swarm.poll() is None:
                time.sleep(0.5)
            time.sleep(SETTLE_S)
            yield
        finally:
            swarm.kill()


def core_percent(growth: dict[str, float]) -> float:
    return 100 * growth["process_cpu_seconds_total"] / growth["seconds"]


def measure_idle(seconds: float) -> None:
    with serving("--bots", "4") as server:
        server.wait_for("(bots know the map)")
        with server.watching() as growth:
            time.sleep(seconds)
        memory_mb = server.metrics()["process_resident_memory_bytes"] / 1e6
        print(f"empty, with 4 bots: {core_percent(growth):.2f}% of a core, {memory_mb:.0f} MB")


def measure_match(clients: int, seconds: float) -> None:
    with serving("--max-players", str(clients)) as server, crowd(server, clients):
        with server.watching() as growth:
            time.sleep(seconds)
        # A player gets one datagram each tick, and sends at most one.
        headers = growth["overtick_tick_seconds_count"] * IP_AND_UDP_BYTES
        out_mb, in_mb = (
            (growth[f"overtick_traffic_bytes_total {way}"] / clients + headers)
            * 3600
            / growth["seconds"]
            / 1e6
            for way in ("out", "in")
        )
        memory_mb = server.metrics()["process_resident_memory_bytes"] / 1e6
        print(f"{clients} players: {core_percent(growth):.0f}% of a core, {memory_mb:.0f} MB;", end=" ")
        print(f"a player-hour is {out_mb:.0f} MB out and {in_mb:.0f} MB in")


def measure_upkeep() -> None:
    with serving("--map", "foundry") as server, crowd(server, 8):
        with server.watching() as growth:
            server.command("reload")
            server.wait_for("(Reloaded)")
        ticks, late = growth["overtick_tick_seconds_count"], growth["overtick_late_ticks_total"]
        print(
            f"reading a map beside 8 players: {growth['seconds']:.2f} s, {ticks:.0f} ticks, {late:.0f} late"
        )
        start_s = time.monotonic()
        server.process.terminate()
        print(f"SIGTERM: exit {server.process.wait()} after {time.monotonic() - start_s:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--players", type=int, nargs="*", default=[8, 16, 64])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["OVERTICK_HOME"] = home
        measure_idle(arguments.seconds)
        for clients in arguments.players:
            measure_match(clients, arguments.seconds)
        measure_upkeep()


if __name__ == "__main__":
    main()
