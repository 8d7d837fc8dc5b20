"""The server's memory over a long run with 64 clients, who join and leave while the maps change."""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import cycle

from findings import Finding, report
from processes import own_home, serving, swarming

MAPS = ("bastion", "citadel", "foundry", "citadel")
ROUND_S = 60
STAYING, PASSING = 48, 16
DROPPED = r"is gone \(((?!left)\w+)"
MEMORY_MB_MAX = 150
GROWTH_MB_MAX = 5


def memory_mb(minutes: int) -> Iterator[float]:
    """The peak memory of each minute, in which sixteen players join, the map changes, and they leave."""
    with (
        serving("--map", "citadel", "--max-players", "64") as server,
        swarming(server.port, STAYING, 2 * minutes * ROUND_S),
    ):
        for _, name in zip(range(minutes), cycle(MAPS), strict=False):
            samples = []
            with swarming(server.port, PASSING, ROUND_S - 3) as passing:
                server.command(f"map {name}")
                while passing.process.poll() is None:
                    samples.append(server.memory_mb())
                    time.sleep(1)
            if server.metrics()["overtick_players human"] < STAYING:
                raise RuntimeError(f"a client was dropped: {server.wait_for(DROPPED)}")
            print(f"{name}: {max(samples):.0f} MB", file=sys.stderr)
            yield max(samples)


def findings(minutes: int) -> Iterator[Finding]:
    peaks = list(memory_mb(minutes))
    third = max(1, minutes // 3)
    growth = max(peaks[-third:]) - max(peaks[-2 * third : -third] or peaks)
    peak = max(peaks)
    yield f"memory over {minutes} minutes, most", f"{peak:.0f} MB", "150 MB", peak <= MEMORY_MB_MAX
    yield "the last third's most, over the middle one's", f"{growth:+.1f} MB", "flat", growth <= GROWTH_MB_MAX


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=30)
    with own_home():
        report(findings(parser.parse_args().minutes))


if __name__ == "__main__":
    main()
