"""A profile's career in the arenas: its totals, its bests, and the level of its quick matches."""

from itertools import zip_longest
from typing import Annotated

from msgspec import Meta, Struct, field

from overtick.sim.events import FlagMove
from overtick.sim.kinds import Team
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World

CAREER_VERSION = 1
SKILL_NAMES = ("Novice", "Rookie", "Casual", "Skilled", "Veteran", "Ruthless")
ACCURACY_SHOTS_MIN = 30  # Fewer would make a best of one lucky shot.
_OUTCLASSED_SHARE = 0.35

Total = Annotated[int, Meta(ge=0)]


class Totals(Struct):
    matches: Total = 0
    wins: Total = 0
    kills: Total = 0
    deaths: Total = 0
    damage: Total = 0
    captures: Total = 0
    seconds: Total = 0
    shots: list[Total] = []  # By weapon, like `hits`.
    hits: list[Total] = []
    medals: list[Total] = []


class Bests(Struct):
    """Each is the most in one match."""

    kills: Total = 0
    damage: Total = 0
    streak: Total = 0
    accuracy: Total = 0
    captures: Total = 0


class Career(Struct):
    version: int = CAREER_VERSION
    quick_skill: Annotated[int, Meta(ge=0, lt=len(SKILL_NAMES))] | None = None  # None until it is asked for.
    totals: Totals = field(default_factory=Totals)
    bests: Bests = field(default_factory=Bests)
    last_match: str = ""  # Whoever joins again while the results are shown must not count them twice.
    last_bests: list[str] = []  # The fields of `bests` that the last match bettered.

    def count(self, world: World, actor: int) -> bool:
        """Adds a match that is over, once its summary has come. Returns whether it did."""
        match, summary, score = world.match, world.summaries.get(actor), world.scores.get(actor)
        name = f"{world.level.digest[:12]} {match.started_tick} {match.ends_tick}"
        if not (summary and score) or name == self.last_match or world.team_of(actor) is Team.SPECTATOR:
            return False
        totals, captures = self.totals, sum(summary.flags[FlagMove.CAPTURED :][:1])
        kills, damage = max(0, score.kills), max(0, summary.damage_given)
        totals.matches += 1
        totals.wins += world.has_won(actor)
        totals.kills += kills
        totals.deaths += max(0, score.deaths)
        totals.damage += damage
        totals.captures += max(0, captures)
        totals.seconds += max(0, match.ends_tick - match.started_tick) // TICK_RATE
        totals.shots, totals.hits = _added(totals.shots, summary.shots), _added(totals.hits, summary.hits)
        totals.medals = _added(totals.medals, summary.medals)
        accuracy = score.accuracy_percent if sum(summary.shots) >= ACCURACY_SHOTS_MIN else 0
        figures = Bests(kills, damage, summary.best_streak, accuracy, captures)
        fields = Bests.__struct_fields__
        self.last_bests = [each for each in fields if getattr(figures, each) > getattr(self.bests, each)]
        for each in self.last_bests:
            setattr(self.bests, each, getattr(figures, each))
        self.last_match = name
        return True


def suggested_skill(world: World, actor: int, skill: int) -> int:
    """A level up for the best score of the match, and one down for a score far behind it."""
    points = {each: score.points for each, score in world.scores.items()}
    own, best = points.get(actor, 0), max(points.values(), default=0)
    if world.has_won(actor) and own == best:
        return min(skill + 1, len(SKILL_NAMES) - 1)
    return max(skill - 1, 0) if own < best * _OUTCLASSED_SHARE else skill


def _added(totals: list[int], counts: tuple[int, ...]) -> list[int]:
    return [total + max(0, count) for total, count in zip_longest(totals, counts, fillvalue=0)]
