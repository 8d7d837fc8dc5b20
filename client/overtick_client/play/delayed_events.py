"""Event delay: holds back other actors' effects and projectiles until interpolation reaches their tick."""

from collections.abc import Sequence
from typing import Final

from overtick.protocol.payloads import ComponentUpdate
from overtick.sim.events import Event, Exploded, Spawned
from overtick.sim.replicated import Projectile

WAITING_MAX: Final = 1024  # Past this, the oldest is shown at once.
EVENTS_MAX: Final = 4096  # Past this, nothing is taking the events, so new ones are dropped.
_BLAST_MEMORY_TICKS: Final = 256


class DelayedEvents:
    def __init__(self, actor: int) -> None:
        self.projectiles: Final[dict[int, Projectile]] = {}  # The other actors' projectiles.
        # The tick at which each of the player's own projectiles was shown to explode.
        self.blasts: Final[dict[int, int]] = {}
        self._actor: Final = actor
        self._waiting: list[tuple[int, list[Event] | ComponentUpdate]] = []
        self._events: list[Event] = []

    def show(self, event: Event, tick: int) -> None:
        """Shows an event without delay.

        The player's own explosion can come from prediction, a replay or the server. Only the first is shown.
        """
        if isinstance(event, Exploded) and event.actor == self._actor:
            if event.projectile in self.blasts or len(self.blasts) >= EVENTS_MAX:
                return
            self.blasts[event.projectile] = tick
        if len(self._events) < EVENTS_MAX:
            self._events.append(event)

    def hold_effects(self, effects: Sequence[Event], tick: int) -> None:
        others: list[Event] = []
        for effect in effects:
            if effect.actor != self._actor:
                others.append(effect)
            elif isinstance(effect, (Exploded, Spawned)):
                self.show(effect, tick)  # The player's other effects were predicted.
        if others:
            self._waiting.append((tick, others))

    def hold_projectile(self, update: ComponentUpdate, tick: int) -> None:
        self._waiting.append((tick, update))

    def advance(self, view_tick: float) -> None:
        while self._waiting and (self._waiting[0][0] <= view_tick or len(self._waiting) > WAITING_MAX):
            delayed = self._waiting.pop(0)[1]
            if isinstance(delayed, list):
                if len(self._events) < EVENTS_MAX:
                    self._events.extend(delayed)
            elif isinstance(delayed.component, Projectile):
                self.projectiles[delayed.entity] = delayed.component
            else:
                self.projectiles.pop(delayed.entity, None)
        expired = [key for key, tick in self.blasts.items() if view_tick - tick > _BLAST_MEMORY_TICKS]
        for projectile in expired:
            del self.blasts[projectile]

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events
