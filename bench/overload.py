"""A full server that is held to part of the CPU that it wants, as a container's limit would. Linux only."""

import argparse
import time
from collections.abc import Iterator

from findings import Finding, report
from processes import SETTLE_S, core_percent, held_to, own_home, serving, swarming
from server_cost import CROWD_MAP

CLIENTS = 64


def findings(seconds: float, share: float = 0.7) -> Iterator[Finding]:
    with serving("--map", CROWD_MAP, "--max-players", str(CLIENTS)) as server:
        with swarming(server.port, CLIENTS, SETTLE_S * 2) as swarm:
            time.sleep(SETTLE_S)
            wanted = core_percent(server.process, SETTLE_S - 1)
            swarm.totals()
        # A second swarm, so that every hit that it counts was made under the limit.
        with held_to(server.process, wanted / 100 * share), swarming(server.port, CLIENTS, seconds) as swarm:
            with server.watching() as growth:
                used = core_percent(server.process, seconds - 1)
            level, totals = server.metrics()["overtick_overload_level"], swarm.totals()
    name, rate = f"held to {share:.0%} of its CPU", growth["overtick_tick_seconds_count"] / growth["seconds"]
    yield f"{name}: % of a core; level", f"{used:.0f} of {wanted:.0f}; {level:.0f}", "", True
    yield (
        f"{name}: ticks a second; dropped",
        f"{rate:.1f}; {totals['dropped']}",
        "128; 0",
        not totals["dropped"],
    )
    seen, confirmed = totals["hits_seen"], totals["hits_confirmed"]
    result = f"{confirmed} of {seen}, {confirmed / seen:.1%}"
    yield f"{name}: hits confirmed", result, "95%", confirmed >= 0.95 * seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--share", type=float, default=0.7)
    arguments = parser.parse_args()
    with own_home():
        report(findings(arguments.seconds, arguments.share))


if __name__ == "__main__":
    main()
