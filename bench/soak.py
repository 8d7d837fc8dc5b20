"""Plays whole matches of bots, as fast as it can. Exits 1 if any row falls short.

python bench/soak.py arenas          every shipped arena in every mode that it lists
python bench/soak.py arenas MAP...   these maps instead, such as a folder's worth of other people's
python bench/soak.py duels           the top skill against the lowest, and each against the next below it
python bench/soak.py cost            CPU time of a tick with 16 bots
"""

import argparse
import sys
import time
from collections.abc import Iterator
from statistics import fmean, quantiles

from overtick.files.listings import listings
from overtick.files.maps import find_map, read_level
from overtick.maps.level import Level
from overtick.sim.modes.catalogue import MODES, traits_of
from overtick.sim.rules import ModeName
from overtick.sim.units import TICK_RATE
from overtick.version import describe
from overtick_server.bots.manager import DEFAULT_SKILL
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.bots.skills import SKILLS
from overtick_server.maptool.check import check
from overtick_server.maptool.soak import endless_match, soak

BOTS = 8
COST_BOTS = 16
DUELS = 10
DUEL_SECONDS = 120
REACHABLE_SHARE_MIN = 0.9


def arena_modes(level: Level) -> list[ModeName]:
    return [mode for mode in MODES if mode in level.modes and not traits_of(mode).campaign]


def arenas(levels: list[Level], seconds: float, seeds: range) -> Iterator[bool]:
    print(f"{'map':14}{'mode':12}seed   items  kills  score  stuck  solid  deaths")
    for level in levels:
        for mode in arena_modes(level):
            navigation = navigation_for(level, mode)
            report = check(level, mode, navigation)
            needed = report.items * (1.0 if level.name in listings() else REACHABLE_SHARE_MIN)
            for seed in seeds:
                played = soak(level, mode, navigation, seconds, BOTS, seed)
                causes = ", ".join(f"{count} {cause}" for cause, count in played.deaths.items())
                print(
                    f"{level.name:14}{mode:12}{seed:4} {report.reachable_items:3}/{report.items:<3}"
                    f"{played.kills:7}{played.score:7}{played.stuck_bots:7}{played.inside_solid:7}  {causes}",
                    flush=True,
                )
                faults = report.stuck_spawns + played.stuck_bots + played.inside_solid
                yield played.score > 0 and report.reachable_items >= needed and not faults


def duel(level: Level, skills: list[int], seed: int) -> tuple[int, int]:
    """The two scores. Who joins first changes with the seed."""
    order = -1 if seed % 2 else 1
    instance = endless_match(level, "duel", navigation_for(level, "duel"), skills[::order], seed)
    for _ in range(DUEL_SECONDS * TICK_RATE):
        instance.step({})
    first, second = [stats.points for stats in instance.controller.scoreboard.stats.values()][::order]
    return first, second


def duels(levels: list[Level], seconds: float, seeds: range) -> Iterator[bool]:
    print(f"{'map':14}skills  wins of {DUELS}  frags")
    top, lowest = max(SKILLS), min(SKILLS)
    for level in [level for level in levels if "duel" in level.modes]:
        for better, worse in [(top, lowest), *((skill + 1, skill) for skill in range(lowest, top))]:
            scores = [duel(level, [better, worse], seeds.start + seed) for seed in range(DUELS)]
            wins = sum(ours > theirs for ours, theirs in scores)
            ours, theirs = (sum(column) for column in zip(*scores, strict=True))
            print(f"{level.name:14}{better} v {worse} {wins:12}  {ours} to {theirs}", flush=True)
            yield wins >= 0.9 * DUELS if (better, worse) == (top, lowest) else ours > theirs


def cost(levels: list[Level], seconds: float, seeds: range) -> Iterator[bool]:
    print(f"{'map':14}{'mode':6}ms a tick: mean     p99   p99.9    most")
    for level in levels:
        mode: ModeName = "ctf" if "ctf" in level.modes else "dm"
        navigation = navigation_for(level, mode)
        instance = endless_match(level, mode, navigation, [DEFAULT_SKILL] * COST_BOTS, seeds.start)
        costs_ms = []
        for _ in range(round(seconds * TICK_RATE)):
            start_s = time.thread_time()
            instance.step({})
            costs_ms.append((time.thread_time() - start_s) * 1000.0)
        cuts = quantiles(costs_ms, n=1000)
        figures = "".join(f"{ms:8.3f}" for ms in (fmean(costs_ms), cuts[989], cuts[998], max(costs_ms)))
        print(f"{level.name:14}{mode:13}{figures}", flush=True)
        yield max(costs_ms) < 1000.0 / TICK_RATE


def main() -> int:
    tables = {"arenas": arenas, "duels": duels, "cost": cost}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", nargs="?", choices=tables, help="default: all three")
    parser.add_argument("maps", nargs="*", metavar="MAP", help="default: the shipped arenas")
    parser.add_argument("--seconds", type=float, default=300.0, help="of game time in a match, duels aside")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--seeds", type=int, default=1, help="how many matches of each map and mode")
    arguments = parser.parse_args()
    names = arguments.maps or [name for name, each in listings().items() if "expedition" not in each.modes]
    levels = [read_level(find_map(name)) for name in names]
    seeds = range(arguments.seed, arguments.seed + arguments.seeds)
    print(f"Overtick {describe()}")
    verdicts = [
        verdict
        for name in ([arguments.table] if arguments.table else tables)
        for verdict in tables[name](levels, arguments.seconds, seeds)
    ]
    print(f"{verdicts.count(False)} of {len(verdicts)} rows fall short")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
