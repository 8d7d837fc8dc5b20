"""The scoreboard: counts each player's points, kills and shots, and publishes them as a `Score`."""

from dataclasses import dataclass

from overtick.sim.events import Died, Event, Fired, Hit
from overtick.sim.kinds import Cause, MatchStage
from overtick.sim.replicated import Score
from overtick.sim.world import World


@dataclass
class PlayerStats:
    points: int = 0
    kills: int = 0
    deaths: int = 0
    shots: int = 0
    hits: int = 0
    ping_ms: int = 0


class Scoreboard:
    def __init__(self, world: World) -> None:
        self._world = world
        self.stats: dict[int, PlayerStats] = {}

    def add(self, actor: int, stats: PlayerStats) -> None:
        self.stats[actor] = stats
        self.publish(actor)

    def record(self, event: Event) -> None:
        stats = self.stats
        if isinstance(event, Fired) and event.actor in stats:
            stats[event.actor].shots += 1
        elif isinstance(event, Hit) and event.attacker in stats and event.attacker != event.actor:
            stats[event.attacker].hits += event.cause <= Cause.PULSE
        elif isinstance(event, Died):
            if event.actor in stats:
                stats[event.actor].deaths += 1
                self.publish(event.actor)
            if event.killer in stats and event.killer != event.actor:
                stats[event.killer].kills += 1
                if self._world.match.stage is MatchStage.WARMUP:
                    self.award(event.killer, 1)  # A practice point, which the start of the match clears.

    def award(self, actor: int, points: int) -> None:
        if actor in self.stats:
            self.stats[actor].points += points
            self.publish(actor)

    def clear(self) -> None:
        for actor, stats in self.stats.items():
            self.add(actor, PlayerStats(ping_ms=stats.ping_ms))

    def publish(self, actor: int) -> None:
        stats = self.stats[actor]
        accuracy = min(100, 100 * stats.hits // max(1, stats.shots))
        self._world.publish(actor, Score(stats.points, stats.kills, stats.deaths, accuracy, stats.ping_ms))
