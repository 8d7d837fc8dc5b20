"""The real client's frame rate and start-up time on the software renderer, and OpenArena's frame rate.

Every function but `display` needs the X display that `display` opens. It takes Xvfb and xdotool.
"""

import argparse
import contextlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from overtick.files.maps import find_map, read_level
from overtick.version import describe
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.platform.interface import already_there
from overtick_client.render.bake.job import BakeJob
from overtick_server.bots.navigation.store import navigation_for
from processes import own_home, running

ARENAS = ("foundry", "spire", "bastion", "citadel")
WIDTH, HEIGHT = 1280, 720
BOTS = 8
SETTLE_S = 5.0  # For the bots to arm themselves and meet.
START_S_MAX = 60.0
OPENARENA = "/usr/games/openarena"
_TIMEDEMO = {
    "com_hunkMegs": 384, "net_enabled": 0, "s_initsound": 0, "r_fullscreen": 0, "r_mode": -1,
    "r_customwidth": WIDTH, "r_customheight": HEIGHT, "timedemo": 1, "nextdemo": "quit",
}  # fmt: skip
# The player keeps running, and does each of these for the given seconds. A click also respawns.
_MOVES = (
    ("mousedown 1", 1.0),
    ("mouseup 1 keydown q", 0.8),
    ("keyup q key space", 1.4),
    ("keydown e", 0.3),
    ("keyup e", 1.0),
)

Call = dict[str, Any]  # A line of `--trace`.


class Rates(NamedTuple):
    fps: float
    slow_frame_ms: float  # The 99th percentile.
    ticks_per_s: float


@contextlib.contextmanager
def display() -> Iterator[None]:
    """A private X display, drawn on in software. Sound is mixed and thrown away."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        assert xvfb.stdout is not None
        number = xvfb.stdout.readline().strip()
        os.environ.update(DISPLAY=f":{number}", SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
        try:
            yield
        finally:
            xvfb.terminate()  # Unlike a kill, this removes its socket.
            xvfb.wait()


def warm_caches(arena: str) -> None:
    """The light and the bots' navigation, as a first match leaves them."""
    level = read_level(find_map(arena))
    bake = BakeJob(level, DESKTOP.start_subprogram, already_there)
    navigation_for(level, "dm")
    bake.wait()


def frame_rate(arena: str, seconds: float = 30.0) -> Rates:
    """In a match with eight bots, with warm caches and the settings of a first start."""
    warm_caches(arena)
    calls = _play(arena, SETTLE_S + seconds)[1]
    return _rates([call for call in calls if call["t"] >= calls[0]["t"] + SETTLE_S])


def start_seconds(arena: str, runs: int = 5) -> float:
    """From starting the process to its first frame of play, with warm caches: the median."""
    warm_caches(arena)
    _play(arena, 0.0)
    return statistics.median(_play(arena, 0.0)[0] for _ in range(runs))


def first_start(arena: str, seconds: float = 12.0) -> tuple[float, Rates]:
    """With empty caches: the seconds until play, and the rates while light and navigation are made."""
    usual_home = os.environ["OVERTICK_HOME"]
    with own_home():
        start_s, calls = _play(arena, seconds)
    os.environ["OVERTICK_HOME"] = usual_home
    return start_s, _rates(calls)


def openarena_fps(demo: str = "demo088-test1") -> float:
    """Its timedemo, with its own defaults. It takes minutes."""
    settings = [word for name, value in _TIMEDEMO.items() for word in ("+set", name, str(value))]
    with tempfile.TemporaryDirectory() as home:
        command, environment = [OPENARENA, *settings, "+demo", demo], os.environ | {"HOME": home}
        log = subprocess.run(command, env=environment, capture_output=True, timeout=1200, check=False).stderr
    result = re.search(rb"(\d+) frames ([\d.]+) seconds", log)
    if result is None:
        raise RuntimeError(f"OpenArena gave no result: {log[-500:].decode(errors='replace')}")
    return int(result[1]) / float(result[2])


def _play(arena: str, seconds: float) -> tuple[float, list[Call]]:
    """The seconds until play began, and the loop's calls during play."""
    with tempfile.NamedTemporaryFile("r") as trace:
        command = [sys.executable, "-m", "overtick_client", "--map", arena, "--bots", str(BOTS)]
        command += ["--warmup", "0"]
        launched_s = time.monotonic()
        with running(*command, "--window", f"{WIDTH}x{HEIGHT}", "--trace", trace.name) as game:
            while '"play"' not in trace.read():
                if game.poll() is not None or time.monotonic() > launched_s + START_S_MAX:
                    raise RuntimeError(f"the match on {arena} did not start")
                time.sleep(0.1)
            _run_about(seconds)
            game.terminate()
            game.wait()
        calls = [json.loads(line) for line in Path(trace.name).read_text().splitlines()]
    played = [call for call in calls if call["phase"] == "play" and call["rendered"]]
    # A call is stamped as it starts, so the first frame is on the screen when the next begins.
    shown_s = next((call["t"] for call in calls if call["t"] > played[0]["t"]), played[0]["t"])
    return shown_s - launched_s, played


def _run_about(seconds: float) -> None:
    ends_s, moves = time.monotonic() + max(seconds, 0.3), cycle(_MOVES)
    _xdotool(f"mousemove {WIDTH // 2} {HEIGHT // 2} keydown w")
    while (left_s := ends_s - time.monotonic()) > 0:
        move, move_s = next(moves)
        _xdotool(move)
        time.sleep(min(move_s, left_s))
    _xdotool("mouseup 1 keyup w q e")


def _xdotool(words: str) -> None:
    subprocess.run(["xdotool", *words.split()], check=True)


def _rates(calls: list[Call]) -> Rates:
    frames_s = [after["t"] - before["t"] for before, after in pairwise(calls)]
    seconds, ticks = sum(frames_s), sum(call["ticks"] for call in calls[1:])
    return Rates(len(frames_s) / seconds, statistics.quantiles(frames_s, n=100)[98] * 1000, ticks / seconds)


def _row(name: str, rates: Rates) -> str:
    return f"{name:<24}{rates.fps:>6.1f}{rates.slow_frame_ms:>14.0f}{rates.ticks_per_s:>9.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arenas", nargs="*", default=ARENAS)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--openarena", action="store_true", help="run its timedemo too")
    arguments = parser.parse_args()
    first = arguments.arenas[0]
    with own_home(), display():
        print(f"{describe():<24}{'fps':>6}{'p99 frame, ms':>14}{'ticks/s':>9}")
        for arena in arguments.arenas:
            print(_row(arena, frame_rate(arena, arguments.seconds)), flush=True)
        cold_s, cold = first_start(first)
        print(_row(f"{first}, empty caches", cold))
        if arguments.openarena:
            print(f"{'OpenArena':<24}{openarena_fps():>6.1f}")
        print(
            f"start to playing on {first}: {start_seconds(first):.2f} s, or {cold_s:.2f} s with empty caches"
        )


if __name__ == "__main__":
    main()
