"""The first ten minutes: a scripted novice against the easiest bots, and a clumsy explorer in World 1.

Both are a bot's brain in a person's place, so they know the way. The novice is slower and aims worse than
the bots of skill 1. The explorer fails to press the key for one jump in four.
"""

import argparse
from collections.abc import Iterator
from random import Random

from findings import Finding, report
from overtick.files.maps import find_map, read_level
from overtick.maps.level import Level
from overtick.sim.command import JUMP, Command
from overtick.sim.components import AIR
from overtick.sim.kinds import MatchStage, Team
from overtick.sim.rules import Rules
from overtick.sim.units import TICK_RATE
from overtick_client.connect.targets import LocalMatch
from overtick_server.bots.navigation.store import navigation_for
from overtick_server.bots.skills import SKILLS, Skill
from overtick_server.core.instance import MatchInstance

NOVICE = Skill(1000, 400, 7.5, 180.0, 0.0, 0.0)
MISSED_SHARE = 0.25
MISS_TICKS = TICK_RATE // 2  # Long enough to run off the edge.
WORLD_TICKS_MAX = 900 * TICK_RATE


def _match_with(level: Level, mode: str, skill: Skill, seed: int) -> tuple[MatchInstance, int]:
    instance = MatchInstance(level, Rules(mode, warmup_s=0), seed)
    instance.bot_manager.set_navigation(navigation_for(level, mode))
    actor = instance.add_player("Beginner")
    instance.controller.on_map_loaded(actor)
    instance.bot_manager.add(actor, skill)
    return instance, actor


def novice_wins(level: Level, bot_skill: int, seed: int) -> bool:
    """Plays the quick match to its end."""
    instance, novice = _match_with(level, "dm", NOVICE, seed)
    for _ in range(LocalMatch.bots):
        instance.add_bot(bot_skill)
    while instance.world.match.stage is not MatchStage.OVER:
        instance.step({})
    return instance.world.match.winner == novice


def explorer_finishes(level: Level, seed: int) -> bool:
    instance, explorer = _match_with(level, "expedition", SKILLS[3], seed)
    world, random, misses_until = instance.world, Random(seed), 0
    body = world.bodies[explorer]
    while world.match.stage is not MatchStage.OVER and world.tick < WORLD_TICKS_MAX:
        wanted = instance.bot_manager.think(instance.events)[explorer]
        is_new_jump = wanted.buttons & JUMP and body.ground != AIR and world.tick >= misses_until
        if is_new_jump and random.random() < MISSED_SHARE:
            misses_until = world.tick + MISS_TICKS
        buttons = wanted.buttons & ~JUMP if world.tick < misses_until else wanted.buttons
        pressed = Command(wanted.forward, wanted.side, buttons, wanted.yaw, wanted.pitch, wanted.select)
        instance.run({explorer: pressed}, [])
    return world.match.winning_team is Team.RED


def findings(world: str, runs: int) -> Iterator[Finding]:
    arena, first_world = read_level(find_map(LocalMatch.map)), read_level(find_map(world))
    for skill in (0, 1):
        wins = sum(novice_wins(arena, skill, seed) for seed in range(runs))
        target = "" if skill else "most"
        yield (
            f"the novice beats five bots of skill {skill}",
            f"{wins} of {runs}",
            target,
            wins > runs / 2 or skill > 0,
        )
    finished = sum(explorer_finishes(first_world, seed) for seed in range(runs))
    yield f"the explorer finishes {first_world.title}", f"{finished} of {runs}", "most", finished > runs / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--world", default="world1")
    parser.add_argument("--runs", type=int, default=20)
    arguments = parser.parse_args()
    report(findings(arguments.world, arguments.runs))


if __name__ == "__main__":
    main()
