"""The state that is kept of a player who leaves, so that rejoining neither loses nor gains anything."""

from msgspec import Struct, field

from overtick.sim.modes.scoreboard import PlayerStats
from overtick.sim.replicated import Explorer


class SavedPlayer(Struct, frozen=True):
    """The defaults are those of a new player."""

    left_tick: int = 0
    stats: PlayerStats = field(default_factory=PlayerStats)
    spawn_tick: int = 0  # The first tick at which the player may spawn.
    explorer: Explorer | None = None
