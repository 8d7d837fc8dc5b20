"""Each player's running figures, of which clients get a Score now and then."""

from dataclasses import dataclass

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
        self.tallies: dict[int, PlayerStats] = {}

    def award(self, actor: int, points: int) -> None:
        if actor in self.tallies:
            self.tallies[actor].points += points
            self.publish(actor)

    def clear(self) -> None:
        for actor, tally in self.tallies.items():
            self.tallies[actor] = PlayerStats(ping_ms=tally.ping_ms)
            self.publish(actor)

    def publish(self, actor: int) -> None:
        tally = self.tallies[actor]
        accuracy = min(100, 100 * tally.hits // max(1, tally.shots))
        self._world.publish(actor, Score(tally.points, tally.kills, tally.deaths, accuracy, tally.ping_ms))
