"""Deathmatch: everyone against everyone. A kill scores a point, and a suicide costs one."""

from overtick.sim.events import Died, Event
from overtick.sim.modes.base import GameMode
from overtick.sim.traits import Traits


class Deathmatch(GameMode):
    traits = Traits(
        "dm", "Deathmatch", "Everyone for themselves. The first to the score limit wins.", score_limit=20
    )

    def on_event(self, event: Event) -> None:
        if isinstance(event, Died):
            if event.killer in (0, event.actor) or self.world.are_allies(event.killer, event.actor):
                self.score(event.killer or event.actor, -1)
            else:
                self.score(event.killer, 1)

    def score(self, actor: int, points: int) -> None:
        self.scoreboard.award(actor, points)
