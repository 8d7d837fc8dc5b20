"""How soon a map is playable: from typing `overtick --map MAP --bots 4 --warmup 0` until a bot has walked.

The maps are halls on a grid, made here, so that ten times the brushes is also ten times the ground. With
OVERTICK_TEST_MAPS set, two public maps of about 1,000 brushes are timed too. It needs OpenGL, and no display.
"""

import argparse
import json
import math
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE

import psutil

from overtick.files.maps import read_level
from processes import Process, installed, own_home, running

SAMPLES = ("librequake/lqdm10.map", "librequake/lq_e0m7.map")
HALL, HEIGHT, DOORWAY = 768, 320, 160
BRUSHES_PER_HALL = 50
ITEMS = ("weapon_rocket", "weapon_lance", "item_armor", "item_health", "ammo_rocket", "weapon_scatter")
WALKED_UNITS = 32

Point = tuple[float, float, float]


def prism(outline: list[tuple[float, float]], bottom: float, top: float, texture: str) -> str:
    """The outline runs anticlockwise."""
    planes: list[tuple[Point, Point, Point]] = [
        ((0, 0, top), (0, 1, top), (1, 0, top)),
        ((0, 0, bottom), (1, 0, bottom), (0, 1, bottom)),
    ]
    for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
        planes.append(((*start, 0), (*start, 1), (*end, 0)))
    faces = (" ".join("( {} {} {} )".format(*point) for point in plane) for plane in planes)
    return "{\n" + "".join(f"{face} overtick/{texture} 0 0 0 1 1\n" for face in faces) + "}\n"


def box(x: float, y: float, width: float, depth: float, bottom: float, top: float, texture: str) -> str:
    return prism([(x, y), (x + width, y), (x + width, y + depth), (x, y + depth)], bottom, top, texture)


def column(x: float, y: float, radius: float, bottom: float, top: float) -> str:
    turns = [side * math.tau / 8 for side in range(8)]
    outline = [(round(x + radius * math.cos(turn)), round(y + radius * math.sin(turn))) for turn in turns]
    return prism([*outline], bottom, top, "wall_band")


def hall(x: int, y: int, rng: random.Random) -> Iterator[str]:
    """BRUSHES_PER_HALL brushes: a shell with two doorways, stairs to a gallery, columns, beams and crates."""
    yield box(x, y, HALL, HALL, -16, 0, "floor")
    yield box(x, y, HALL, HALL, HEIGHT, HEIGHT + 16, "sky" if rng.random() < 0.5 else "floor")
    side = (HALL - DOORWAY) // 2
    for start, length, bottom in ((0, side, 0), (side, DOORWAY, 128), (side + DOORWAY, side, 0)):
        yield box(x + start, y, length, 16, bottom, HEIGHT, "wall_band")
        yield box(x, y + start, 16, length, bottom, HEIGHT, "wall_band")
    for step in range(8):
        yield box(x + 512 + step * 24 - 192, y + 608, 24, 128, 0, 16 * (step + 1), "floor")
    yield box(x + 512, y + 512, 256, 256, 112, 128, "floor")
    for across, along in ((160, 160), (608, 160), (160, 608), (528, 528)):
        for radius, bottom, top in ((40, 0, 24), (24, 24, HEIGHT - 24), (40, HEIGHT - 24, HEIGHT)):
            yield column(x + across, y + along, radius, bottom, top)
    for beam in range(15):
        yield box(x + 24 + beam * 48, y, 16, HALL, HEIGHT - 16, HEIGHT, "wall_band")
    for _ in range(6):
        left, near = x + rng.randrange(200, 560, 8), y + rng.randrange(40, 240, 8)
        yield box(left, near, 48, 48, 0, rng.choice((32, 64)), "floor")


def point(classname: str, x: int, y: int, z: int) -> str:
    return f'{{\n"classname" "{classname}"\n"origin" "{x} {y} {z}"\n}}\n'


def generate(brush_count: int) -> str:
    rng, hall_count = random.Random(1), max(1, round(brush_count / BRUSHES_PER_HALL))
    rows = max(row for row in range(1, math.isqrt(hall_count) + 1) if hall_count % row == 0)
    width, depth = hall_count // rows * HALL, rows * HALL
    brushes = [box(at, 0, 16, depth, -16, HEIGHT, "wall_band") for at in (-16, width)]
    brushes += [box(0, at, width, 16, -16, HEIGHT, "wall_band") for at in (-16, depth)]
    entities = []
    for x in range(0, width, HALL):
        for y in range(0, depth, HALL):
            brushes += hall(x, y, rng)
            entities += [
                point("info_player_deathmatch", x + 384, y + 384, 24),
                point(rng.choice(ITEMS), x + 640, y + 640, 144),
                point(rng.choice(ITEMS), x + 80, y + 400, 16),
                point("light", x + 256, y + 256, 200),
                point("light", x + 600, y + 600, 240),
            ]
    return '{\n"classname" "worldspawn"\n' + "".join(brushes) + "}\n" + "".join(entities)


def time_to_play(path: Path, trace: Path) -> tuple[float, float]:
    """Seconds to the first frame of play, and to the first in which a bot has walked."""
    trace.write_text("")
    command = [installed("overtick"), "--map", str(path), "--mode", "dm", "--bots", "4", "--warmup", "0"]
    start_s, playing_s = time.monotonic(), 0.0
    spawns: dict[str, list[float]] = {}
    with (
        running(*command, "--trace", str(trace), "--window", "640x360", stderr=PIPE) as game,
        trace.open() as lines,
    ):
        line = ""
        while game.poll() is None:
            if not (line := line + lines.readline()).endswith("\n"):
                time.sleep(0.05)
                continue
            frame, line = json.loads(line), ""
            if frame["phase"] == "play" and frame["rendered"]:
                playing_s = playing_s or frame["t"] - start_s
                for name, position in frame["remotes"].items():
                    if math.dist(position[:2], spawns.setdefault(name, position)[:2]) > WALKED_UNITS:
                        finish(game)
                        return playing_s, frame["t"] - start_s
        sys.exit(f"the game ended on {path}: {game.communicate()[1]}")


def finish(game: Process) -> None:
    """Waits for the light to reach the cache, and leaves nothing running beside the next measurement."""
    helpers = [child for child in psutil.Process(game.pid).children() if "--local" not in child.cmdline()]
    psutil.wait_procs(helpers)
    game.terminate()
    game.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brushes", type=int, nargs="*", default=[1000, 10_000])
    counts = parser.parse_args().brushes
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"halls-{count}.map") for count in counts]
        for path, count in zip(paths, counts, strict=True):
            path.write_text(generate(count))
        if samples := os.environ.get("OVERTICK_TEST_MAPS"):
            paths += [Path(samples, name) for name in SAMPLES]
        print(f"{'':23}{'first time, s':>18}{'from the cache, s':>20}")
        print(f"{'map':14}{'brushes':>9}{'in play':>10}{'bots':>8}{'in play':>12}{'bots':>8}")
        for path in paths:
            with own_home():
                first, again = (time_to_play(path, Path(folder, "trace")) for _ in range(2))
            row = f"{path.stem:14}{read_level(path).brush_count:9}"
            print(f"{row}{first[0]:10.2f}{first[1]:8.2f}{again[0]:12.2f}{again[1]:8.2f}", flush=True)


if __name__ == "__main__":
    main()
