"""The installed game beside its references, as a table and a plot. Run nothing else meanwhile."""

import argparse
import platform
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil
from matplotlib.figure import Figure

import client_frame
import endurance
import fairness
import frame_rate
import overload
from findings import Finding, report, show
from overtick.version import describe, is_compiled
from overtick_server.io.stopwatch import STAGES
from processes import own_home
from server_cost import BOTS, Cost, cost_of, ioquake3_percent, table

CLIENTS = (8, 16, 32, 64, 128)
SECONDS = 20  # The server reports the spread of its ticks over this long.
FLOOR_FACTOR = 2.5
PARTS = (
    "server",
    "client",
    "fairness",
    "endurance",
    "links",
    "fog",
    "fog_cost",
    "replays",
    "beginners",
    "browser",
    "gateway",
    "server_list",
)


def server_findings(picture: Path) -> Iterator[Finding]:
    costs = {clients: cost_of(clients, SECONDS, light=clients > 64) for clients in CLIENTS}
    show(table(list(costs.values())))
    plot(list(costs.values()), picture)
    full = costs[64]
    factor = full.server_percent / full.floor_percent
    yield "server CPU, 64 clients", f"{factor:.2f} x the floor", "2.5 x", factor <= FLOOR_FACTOR
    yield "tick time, 64 clients, p99", f"{full.tick_ms[1]:.2f} ms", "4 ms", full.tick_ms[1] <= 4
    yield "ticks a second, 64 clients", f"{full.ticks_per_s:.1f}", "127", full.ticks_per_s >= 127
    yield "memory, 64 clients", f"{full.memory_mb:.0f} MB", "150 MB", full.memory_mb <= 150
    light = cost_of(64, SECONDS, light=True)
    result = f"{light.server_percent:.1f}%, {light.shots_per_s:.0f} shots a second"
    yield (
        "server CPU, 64 light clients",
        result,
        f"swarm {full.server_percent:.1f}%",
        light.shots_per_s >= 250,
    )
    most = costs[128]
    factor = most.server_percent / most.floor_percent
    yield "server CPU, 128 light clients", f"{factor:.2f} x the floor", "3.5 x", factor <= 3.5
    yield "tick time, 128 clients, p99", f"{most.tick_ms[1]:.2f} ms", "7.8 ms", most.tick_ms[1] < 7.8
    for clients, limit in ((16, 20), (64, 40)):
        down = costs[clients].down_kb_per_s
        yield f"download, {clients} clients", f"{down:.1f} kB/s", f"{limit} kB/s", down <= limit
    ours, theirs = cost_of(1, SECONDS, BOTS).server_percent, ioquake3_percent(SECONDS)
    reference = "no ioquake3" if theirs is None else f"ioquake3 {theirs:.1f}%"
    yield "server CPU, 16 bots and a client", f"{ours:.1f}%", reference, theirs is not None and ours <= theirs
    yield from overload.findings(2 * SECONDS)


def client_findings() -> Iterator[Finding]:
    cost = client_frame.frame_cost()
    result = f"{cost.median_ms:.2f} (mean {cost.mean_ms:.2f}, p99 {cost.p99_ms:.2f})"
    yield "client CPU a frame, 16 players, median ms", result, "1.5", cost.median_ms <= 1.5
    with frame_rate.display():
        start_s = frame_rate.start_seconds(frame_rate.ARENAS[0])
        yield "start to playing, caches warm", f"{start_s:.2f} s", "3 s", start_s <= 3
        theirs = frame_rate.openarena_fps() if Path(frame_rate.OPENARENA).exists() else None
        reference = "no OpenArena" if theirs is None else f"3 x {theirs:.1f} fps"
        for arena in frame_rate.ARENAS:
            fps = frame_rate.frame_rate(arena, SECONDS).fps
            met = theirs is not None and fps >= 3 * theirs
            yield f"frame rate, {arena}", f"{fps:.1f} fps", reference, met


def plot(costs: list[Cost], picture: Path) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    cpu, tick = figure.subplots(1, 2)
    labels = [str(cost.clients) for cost in costs]
    cpu.plot(labels, [cost.server_percent for cost in costs], "o-", label="overtick-server")
    cpu.plot(labels, [cost.floor_percent for cost in costs], "o-", label="bare-socket floor")
    cpu.plot(labels, [cost.floor_percent * FLOOR_FACTOR for cost in costs], ":", label="2.5 x the floor")
    cpu.set(title="Whole-process CPU", xlabel="fighting clients", ylabel="% of a core", ylim=(0, None))
    for index, stage in enumerate(STAGES):
        below = [sum(cost.stage_ms[:index]) for cost in costs]
        tick.bar(labels, [cost.stage_ms[index] for cost in costs], bottom=below, label=stage)
    tick.plot(labels, [cost.tick_ms[1] for cost in costs], "k_", markersize=24, label="p99")
    tick.set(title="The mean tick, by stage", xlabel="fighting clients", ylabel="ms")
    cpu.legend()
    tick.legend()
    figure.savefig(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="default: all, in 90 minutes")
    parser.add_argument("--plot", type=Path, default=Path("benchmark.png"))
    arguments = parser.parse_args()
    if not is_compiled():
        sys.exit("This install is interpreted. Install a C compiler, and then the game again.")
    print(f"Overtick {describe()}, Python {platform.python_version()}, {psutil.cpu_count()} cores\n")
    parts = {
        "server": server_findings(arguments.plot),
        "client": client_findings(),
        "fairness": fairness.findings(60),
        "endurance": endurance.findings(30),
    }
    with own_home():
        for part in arguments.only:
            if part not in parts:  # Each is a program of its own. Some change their namespace or limits.
                subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py")], check=True)
            else:
                report(parts[part])


if __name__ == "__main__":
    main()
