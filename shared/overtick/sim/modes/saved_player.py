"""What outlives a player's connection, so that joining again neither costs a score nor gains anything."""

from msgspec import Struct, field

from overtick.sim.modes.scoreboard import PlayerStats
from overtick.sim.replicated import Explorer


class SavedPlayer(Struct, frozen=True):
    """The defaults are a newcomer's."""

    left_tick: int = 0
    player_stats: PlayerStats = field(default_factory=PlayerStats)
    spawn_tick: int = 0  # The first at which the player may spawn.
    explorer: Explorer | None = None
