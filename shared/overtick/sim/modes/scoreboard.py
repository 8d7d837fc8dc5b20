"""The scoreboard: counts what each player does, and publishes a `Score` and, at the end, a `Summary`."""

from dataclasses import dataclass, field
from typing import Final

from overtick.sim.events import Died, Event, Fired, FlagMove, Hit, PickedUp
from overtick.sim.items import ARMOR_MAX, HEALTH_MAX, ITEMS, ItemGroup, group_of
from overtick.sim.kinds import MatchStage, Medal
from overtick.sim.replicated import Score, Summary
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World

DAMAGE_COUNTED_MAX: Final = HEALTH_MAX + ARMOR_MAX  # A hit that kills outright counts as all that anyone has.


@dataclass
class PlayerStats:
    points: int = 0
    kills: int = 0
    deaths: int = 0
    ping_ms: int = 0
    damage_given: int = 0
    damage_taken: int = 0
    shots: list[int] = field(default_factory=lambda: [0] * len(WEAPONS))
    hits: list[int] = field(default_factory=lambda: [0] * len(WEAPONS))
    items: list[int] = field(default_factory=lambda: [0] * len(ItemGroup))
    flags: list[int] = field(default_factory=lambda: [0] * len(FlagMove))
    medals: list[int] = field(default_factory=lambda: [0] * len(Medal))
    streak: int = 0  # The kills of this life.
    best_streak: int = 0
    combo: int = 0  # The kills in quick succession, of which the last was at `kill_tick`.
    kill_tick: int = 0


class Scoreboard:
    def __init__(self, world: World) -> None:
        self._world = world
        self.stats: dict[int, PlayerStats] = {}

    def add(self, actor: int, stats: PlayerStats) -> None:
        self.stats[actor] = stats
        self.publish(actor)

    def record(self, event: Event) -> None:
        stats = self.stats.get(event.actor)
        if isinstance(event, Fired):
            if stats is not None:
                stats.shots[event.weapon] += 1
        elif isinstance(event, Hit):
            self._record_hit(event, stats)
        elif isinstance(event, PickedUp):
            if stats is not None:
                stats.items[group_of(ITEMS[self._world.items[event.item].kind]).value] += 1
        elif isinstance(event, Died):
            if stats is not None:
                stats.deaths += 1
                self.publish(event.actor)
            if event.killer in self.stats and event.killer != event.actor:
                self.stats[event.killer].kills += 1
                if self._world.match.stage is MatchStage.WARMUP:
                    self.award(event.killer, 1)  # A practice point, which the start of the match clears.

    def _record_hit(self, hit: Hit, victim: PlayerStats | None) -> None:
        attacker = self.stats.get(hit.attacker)
        if attacker is not None and attacker is not victim:
            damage, cause = min(hit.damage, DAMAGE_COUNTED_MAX), int(hit.cause)
            attacker.damage_given += damage
            if cause < len(WEAPONS):
                attacker.hits[cause] += 1
            if victim is not None:
                victim.damage_taken += damage

    def award(self, actor: int, points: int) -> None:
        if actor in self.stats:
            self.stats[actor].points += points
            self.publish(actor)

    def clear(self) -> None:
        for actor, stats in self.stats.items():
            self.add(actor, PlayerStats(ping_ms=stats.ping_ms))

    def publish(self, actor: int) -> None:
        stats = self.stats[actor]
        accuracy = min(100, 100 * sum(stats.hits) // max(1, sum(stats.shots)))
        self._world.publish(actor, Score(stats.points, stats.kills, stats.deaths, accuracy, stats.ping_ms))

    def publish_summary(self, actor: int) -> None:
        stats = self.stats[actor]
        counts = [tuple(each) for each in [stats.shots, stats.hits, stats.items, stats.flags, stats.medals]]
        shots, hits, items, flags, medals = counts
        summary = Summary(
            stats.damage_given, stats.damage_taken, shots, hits, items, flags, medals, stats.best_streak
        )
        self._world.publish(actor, summary)
