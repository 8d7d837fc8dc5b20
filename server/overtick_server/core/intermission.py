"""Intermission: the time after a match, in which the players see the results and vote on the next map."""

from overtick.sim.kinds import MatchStage
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World

INTERMISSION_TICKS_MAX = 15 * TICK_RATE
INTERMISSION_TICKS_MIN = TICK_RATE // 2


class Intermission:
    """Decides when one match's intermission begins and ends. Each method returns True only once.

    A person who is alone in a `local` match may look at the results for as long as they like.
    """

    def __init__(self, world: World, local: bool) -> None:
        self._world = world
        self._local = local
        self._has_begun = self._has_ended = False

    def try_begin(self) -> bool:
        if self._has_begun:
            return False
        self._has_begun = self._world.match.stage is MatchStage.OVER
        return self._has_begun

    def try_end(self, people: int) -> bool:
        if self._has_ended or not self._has_begun:
            return False
        waited_ticks = self._world.tick - self._world.match.ends_tick
        all_ready = all(player.ready for player in self._world.players.values())
        timed_out = waited_ticks >= INTERMISSION_TICKS_MAX and not (self._local and people == 1)
        self._has_ended = not people or timed_out or (all_ready and waited_ticks >= INTERMISSION_TICKS_MIN)
        return self._has_ended
