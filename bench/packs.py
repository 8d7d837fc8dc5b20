"""Plays every compiled map in some packs with bots, and compares each with its source where a pack has that.

python bench/packs.py PACK.pk3... [--only NAME...]
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from overtick.errors import UserError
from overtick.files.map_assets import MapAssets
from overtick.files.maps import read_level
from overtick.files.packs import Pack
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.polygon import bounds
from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.maps.limits import FILE_BYTES_MAX
from overtick.maps.load import import_level
from overtick.sim.units import TICK_RATE
from overtick_server.bots.manager import DEFAULT_SKILL
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.maptool.check import check
from overtick_server.maptool.soak import endless_match, soak

BOTS = 8
SOAK_S, CAPTURE_S = 120, 300
SEEDS = range(5)  # Of the flag matches, whose outcome varies widely.
POINTS = 5000


def play(path: Path) -> tuple[str, list[str]]:
    """Returns the map's row, and what it has passed and failed."""
    start_s = time.process_time()
    try:
        level = read_level(path)
    except UserError as error:
        return f"{path.stem:18}{error}", ["soak failed"]
    row = f"{level.name:18}{time.process_time() - start_s:4.1f} s {len(level.source) >> 20:3} MiB"
    mode = "dm" if "dm" in level.modes else "ctf"
    navigation = navigation_for(level, mode, lambda _: None)
    row += f"  routes {time.process_time() - start_s:5.1f} s"
    report = check(level, mode, navigation)
    if report.problem:
        return f"{row}  {report.problem}", ["soak failed"]
    played = soak(level, mode, navigation, SOAK_S, BOTS)
    row += f"  items {report.reachable_items:3}/{report.items:<3} kills {played.kills:3}"
    row += f"  solid {played.inside_solid}  stuck {played.stuck_at}"
    is_sound = played.kills and not played.stuck_bots and not played.inside_solid
    results = [_result("soak", bool(is_sound) and report.reachable_items >= 0.9 * report.items)]
    if "ctf" in level.modes:
        times = [_first_capture_s(level, seed) for seed in SEEDS]
        row += f"  first captures {times}"
        results += [_result(f"capture, seed {seed},", times[seed] is not None) for seed in SEEDS]
    if source := _source_of(path):
        share, agree = _agreement(level, source), _placed(level) == _placed(source)
        row += f"  source: {share:.1%} of points, {'the same' if agree else 'OTHER'} spawns and items"
        results.append(_result("source", agree and share >= 0.99))
    return row, results


def _first_capture_s(level: Level, seed: int) -> int | None:
    instance = endless_match(level, "ctf", navigation_for(level, "ctf"), [DEFAULT_SKILL] * BOTS, seed)
    for tick in range(CAPTURE_S * TICK_RATE):
        instance.step({})
        if instance.world.match.red + instance.world.match.blue:
            return tick // TICK_RATE
    return None


def _result(what: str, passed: bool) -> str:
    return f"{what} {'passed' if passed else 'failed'}"


def _source_of(path: Path) -> Level | None:
    with closing(Pack(path.parent)) as pack, MapAssets(path.parent, pack) as assets:
        names = [name for name in pack.entries if name.endswith(f"/{path.stem}.map")]
        return import_level(path.stem, pack.read(names[0], FILE_BYTES_MAX), assets.gather) if names else None


def _placed(level: Level) -> Counter[tuple[str, Vec3]]:
    kinds = ("info_player", "item_", "weapon_", "ammo_")
    return Counter((each.kind, each.origin) for each in level.entities if each.kind.startswith(kinds))


def _agreement(compiled: Level, source: Level) -> float:
    """The share of points that are solid in both or neither, within 256 units of the items' bounds."""
    low, high = bounds([origin for _, origin in _placed(compiled)])
    random = Random(0)
    spans = list(zip(low.xyz(), high.xyz(), strict=True))
    points = [Vec3(*[random.uniform(start - 256, end + 256) for start, end in spans]) for _ in range(POINTS)]
    solid = [[level.world.contents(at, MASK_PLAYER) != 0 for at in points] for level in (compiled, source)]
    return sum(one == other for one, other in zip(*solid, strict=True)) / POINTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    arguments = parser.parse_args()
    paths = []
    for path in arguments.packs:
        with closing(Pack(path)) as pack:
            paths += [path / f"{name}.bsp" for name in pack.maps() if name in (arguments.only or [name])]
    totals: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for row, results in pool.map(play, paths):
            print(row, *(result.upper() for result in results if "failed" in result), flush=True)
            totals.update(results)
    print(", ".join(f"{result}: {count}" for result, count in sorted(totals.items())))


if __name__ == "__main__":
    main()
