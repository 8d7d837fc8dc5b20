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
        self.stats: dict[int, PlayerStats] = {}

    def award(self, actor: int, points: int) -> None:
        if actor in self.stats:
            self.stats[actor].points += points
            self.publish(actor)

    def clear(self) -> None:
        for actor, player_stats in self.stats.items():
            self.stats[actor] = PlayerStats(ping_ms=player_stats.ping_ms)
            self.publish(actor)

    def publish(self, actor: int) -> None:
        player_stats = self.stats[actor]
        accuracy = min(100, 100 * player_stats.hits // max(1, player_stats.shots))
        self._world.publish(
            actor,
            Score(
                player_stats.points, player_stats.kills, player_stats.deaths, accuracy, player_stats.ping_ms
            ),
        )
