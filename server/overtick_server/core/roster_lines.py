"""Roster lines: announces each player who joins, leaves or changes side."""

from typing import Final

from overtick.sim.events import Announced
from overtick.sim.kinds import Hue, Team
from overtick.sim.replicated import PlayerInfo
from overtick.sim.world import World


class RosterLines:
    """Those who are there for the first tick came from the last match, and are not announced."""

    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._first_tick: Final = world.tick + 1
        self._known: Final[dict[int, PlayerInfo]] = {}
        self._unplaced: Final[set[int]] = set()  # They have joined, and are still loading the map.

    def update(self) -> None:
        """Call it at the end of each tick."""
        world = self._world
        for actor, kind in world.changed:
            if kind is PlayerInfo:
                before, now = self._known.pop(actor, None), world.players.get(actor)
                if now is not None:
                    self._known[actor] = now
                if world.tick > self._first_tick and (line := self._line(actor, before, now)):
                    world.events.append(Announced(actor, line, Hue.of(world.team_of(actor))))

    def _line(self, actor: int, before: PlayerInfo | None, now: PlayerInfo | None) -> str:
        if now is None:
            self._unplaced.discard(actor)
            return "" if before is None else f"{before.name} left"
        side = f" {now.team.name.lower()}" if self._world.traits.teams else ""
        if before is None:
            if now.team is Team.SPECTATOR:
                self._unplaced.add(actor)
            return f"{now.name} joined" + ("" if now.team is Team.SPECTATOR else side)
        if before.team is now.team:
            return ""
        is_first = actor in self._unplaced
        self._unplaced.discard(actor)
        if now.team is Team.SPECTATOR:
            return f"{now.name} is watching"
        return f"{now.name} joined{side}" if side else "" if is_first else f"{now.name} is playing"
