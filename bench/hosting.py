"""Hosting benchmarks: the real server's cost when empty, its late ticks during loads, its time to stop."""

import argparse
import time
from pathlib import Path

from map_load import generate
from overtick.files.home import config_dir, data_dir
from processes import SETTLE_S, ServerProcess, core_percent, own_home, serving, swarming

PLAYERS = 4


def measure_empty(bots: int, seconds: float) -> None:
    with serving("--bots", str(bots)) as server:
        if bots:
            server.wait_for("(bots know the map)")
        time.sleep(SETTLE_S)  # The fog's occluders are found once, at the start.
        percent = core_percent(server.process, seconds)
        print(f"empty, with {bots} bots: {percent:.2f}% of a core, {server.memory_mb():.0f} MB")


def measure_upkeep(brush_count: int) -> None:
    """A reload reads each map of the rotation, just as the next match's map is read."""
    path = write(data_dir() / "maps" / "halls.map", generate(brush_count))
    settings = write(config_dir() / "server.toml", "")
    with serving("--map", "spire", "--mode", "dm") as server, swarming(server.port, PLAYERS, 600):
        time.sleep(SETTLE_S)
        print(f"{f'beside {PLAYERS} players':32}{'seconds':>8}{'ticks':>7}{'late':>6}")
        watch(server, "nothing", "", "")
        settings.write_text(f'rotation = [{{ map = "{path.stem}" }}]')
        watch(server, f"reading {brush_count} brushes", "reload", "(Reloaded)")
        server.command(f"map {path.stem}")
        server.wait_for("(Now playing)")
        time.sleep(SETTLE_S)
        watch(server, "finding the bots' routes there", "bots 1", "(bots know the map)")
        start_s = time.monotonic()
        server.process.terminate()
        print(f"SIGTERM: exit {server.process.wait()} after {time.monotonic() - start_s:.2f} s")


def watch(server: ServerProcess, label: str, command: str, answer: str) -> None:
    with server.watching() as growth:
        if command:
            server.command(command)
            server.wait_for(answer)
        time.sleep(1)
    ticks, late = growth["overtick_tick_seconds_count"], growth["overtick_late_ticks_total"]
    print(f"{label:32}{growth['seconds']:8.1f}{ticks:7.0f}{late:6.0f}")


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each empty server")
    parser.add_argument("--brushes", type=int, default=5000)
    arguments = parser.parse_args()
    with own_home():
        for bots in (0, 4):
            measure_empty(bots, arguments.seconds)
        measure_upkeep(arguments.brushes)


if __name__ == "__main__":
    main()
