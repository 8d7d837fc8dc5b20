"""What the server costs with fighting clients and with bots, beside the bare-socket floor and ioquake3."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from findings import show
from overtick_server.io.stopwatch import STAGES
from processes import SETTLE_S, core_percent, own_home, running, serving, swarming

CROWD_MAP = "citadel"
BOTS_MAP = "foundry"
BOTS = 16
IOQ3 = Path("/usr/lib/ioquake3/ioq3ded")
RANKS = ("median", "p99", "worst")


@dataclass
class Cost:
    clients: int
    floor_percent: float
    server_percent: float
    swarm_percent: float
    ticks_per_s: float
    tick_ms: list[float]  # By RANKS.
    late_ms: list[float]
    stage_ms: list[float]  # By STAGES.
    memory_mb: float
    down_kb_per_s: float
    up_kb_per_s: float
    shots_per_s: float


def floor_percent(clients: int, seconds: float) -> float:
    command = [sys.executable, str(Path(__file__).with_name("floor.py")), str(clients)]
    with running(*command, stdout=subprocess.PIPE) as server:
        assert server.stdout is not None
        with running(*command, server.stdout.readline().strip(), stdout=subprocess.DEVNULL):
            time.sleep(1)
            return core_percent(server, seconds)


def cost_of(clients: int, seconds: float, bots: int = 0, light: bool = False) -> Cost:
    floor = floor_percent(clients, seconds / 2)
    level = BOTS_MAP if clients + bots <= BOTS + 1 else CROWD_MAP
    with serving("--map", level, "--bots", str(bots), "--max-players", str(clients + bots)) as server:
        if bots:
            server.wait_for("(bots know the map)")
        with swarming(server.port, clients, SETTLE_S + seconds + 1, *["--light"] * light) as swarm:
            time.sleep(SETTLE_S)
            with server.watching() as growth:
                swarm_percent = core_percent(swarm.process, seconds)
                recent = server.metrics()
            shots = swarm.totals()["shots"]
    ticks, took_s = growth["overtick_tick_seconds_count"], growth["seconds"]
    return Cost(
        clients,
        floor,
        100 * growth["process_cpu_seconds_total"] / took_s,
        swarm_percent,
        ticks / took_s,
        [1000 * recent[f"overtick_recent_tick_seconds {rank}"] for rank in RANKS],
        [1000 * recent[f"overtick_recent_lateness_seconds {rank}"] for rank in RANKS],
        [1000 * growth[f"overtick_tick_stage_seconds_total {stage}"] / ticks for stage in STAGES],
        recent["process_resident_memory_bytes"] / 1e6,
        growth["overtick_traffic_bytes_total out"] / clients / took_s / 1000,
        growth["overtick_traffic_bytes_total in"] / clients / took_s / 1000,
        shots / (SETTLE_S + seconds + 1),
    )


def side_by_side(clients: int, seconds: float, *flag_sets: list[str]) -> list[float]:
    """The percent of a core that a server takes with each set of flags, all at once, with light swarms."""
    level = BOTS_MAP if clients <= BOTS else CROWD_MAP
    with ExitStack() as stack:
        servers = [
            stack.enter_context(serving("--map", level, "--max-players", str(clients), *flags))
            for flags in flag_sets
        ]
        for server in servers:
            stack.enter_context(swarming(server.port, clients, 2 * SETTLE_S + seconds + 10, "--light"))
        time.sleep(SETTLE_S)
        with ExitStack() as watches:
            growths = [watches.enter_context(server.watching()) for server in servers]
            time.sleep(seconds)
    return [100 * growth["process_cpu_seconds_total"] / growth["seconds"] for growth in growths]


def ioquake3_percent(seconds: float) -> float | None:
    """With 16 bots at 125 Hz; None where Debian's openarena-server is not installed."""
    if not IOQ3.exists():
        return None
    with tempfile.TemporaryDirectory() as home:
        settings = {
            "com_basegame": "baseoa",
            "fs_basepath": "/usr/lib/openarena-server",
            "fs_homepath": home,
            "net_enabled": "0",
            "dedicated": "1",
            "sv_fps": "125",
            "sv_maxclients": "32",
            "vm_game": "0",
            "fraglimit": "0",
        }
        command = [str(IOQ3), *(word for pair in settings.items() for word in ("+set", *pair))]
        log = Path(home, "log")
        with (
            log.open("w") as output,
            running(*command, "+map", "oa_dm4", stdin=subprocess.PIPE, stdout=output, stderr=output) as peer,
        ):
            for _ in range(BOTS):
                print("addbot Sarge 3", file=peer.stdin, flush=True)
                time.sleep(0.25)
            time.sleep(SETTLE_S)
            if log.read_text(errors="replace").count("ClientBegin") < BOTS:
                raise RuntimeError("ioquake3 did not take its bots")
            return core_percent(peer, seconds)


def table(costs: list[Cost]) -> list[list[str]]:
    rows = {
        "clients": [str(cost.clients) for cost in costs],
        "server, % of a core": [f"{cost.server_percent:.1f}" for cost in costs],
        "floor, % of a core": [f"{cost.floor_percent:.1f}" for cost in costs],
        "server / floor": [f"{cost.server_percent / cost.floor_percent:.2f}" for cost in costs],
        "swarm, % of a core": [f"{cost.swarm_percent:.0f}" for cost in costs],
        "ticks a second": [f"{cost.ticks_per_s:.1f}" for cost in costs],
        "shots a second": [f"{cost.shots_per_s:.0f}" for cost in costs],
        "memory, MB": [f"{cost.memory_mb:.0f}" for cost in costs],
        "down, kB/s a client": [f"{cost.down_kb_per_s:.1f}" for cost in costs],
        "up, kB/s a client": [f"{cost.up_kb_per_s:.1f}" for cost in costs],
    }
    for index, rank in enumerate(RANKS):
        rows[f"tick, {rank}, ms"] = [f"{cost.tick_ms[index]:.2f}" for cost in costs]
    for index, rank in enumerate(RANKS):
        rows[f"lateness, {rank}, ms"] = [f"{cost.late_ms[index]:.2f}" for cost in costs]
    for index, stage in enumerate(STAGES):
        rows[f"stage {stage}, ms"] = [f"{cost.stage_ms[index]:.3f}" for cost in costs]
    return [[name, *cells] for name, cells in rows.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", type=int, nargs="+")
    parser.add_argument("--bots", type=int, default=0)
    parser.add_argument("--light", action="store_true", help="use the swarm's light clients")
    parser.add_argument("--seconds", type=float, default=20)
    arguments = parser.parse_args()
    with own_home():
        options = arguments.seconds, arguments.bots, arguments.light
        show(table([cost_of(clients, *options) for clients in arguments.clients]))


if __name__ == "__main__":
    main()
