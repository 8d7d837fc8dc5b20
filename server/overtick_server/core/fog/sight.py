"""One player's sight: the actors and things that are proved hidden from wherever their camera can get."""

from typing import Final

from overtick.sim.registry import ACTOR_MAX
from overtick_server.core.fog.shaft import Cover, Shaft, Volume


class Prover:
    """Proves things hidden, within a budget of searches. What it cannot afford to prove is visible."""

    def __init__(self, shaft: Shaft) -> None:
        self.searches_left = 0
        self._shaft: Final = shaft

    def prove(self, camera: Volume, target: Volume, known: Cover | None, guess: Cover | None) -> Cover | None:
        shaft = self._shaft
        shaft.aim(camera, target)
        if known is not None and shaft.is_blocked_by(known):
            return known
        if guess is not None and guess is not known and shaft.is_blocked_by(guess):
            return guess
        if self.searches_left <= 0:
            return None
        self.searches_left -= 1
        return shaft.search()


class Thing:
    """A projectile or a taken item, which is withheld from those who did not see its actor."""

    def __init__(self, entity: int, actor: int, volume: Volume) -> None:
        self.entity: Final = entity
        self.actor: Final = actor
        self.volume = volume
        self.volume_tick = 0
        self.is_gone = False


class _Viewpoint:
    """A volume that holds the camera, and what hid each actor and thing from it last time."""

    def __init__(self, volume: Volume) -> None:
        self.volume = volume
        self.covers: Final[list[Cover | None]] = [None] * (ACTOR_MAX + 1)
        self.thing_covers: Final[dict[int, Cover]] = {}


class Sight:
    """`hidden` is indexed by actor. `version` changes whenever that does, or a thing is revealed."""

    def __init__(self, actor: int) -> None:
        self.actor: Final = actor
        self.hidden: Final = [False] * (ACTOR_MAX + 1)
        self.things: Final[dict[int, Thing]] = {}  # Those that are hidden.
        self.version = 0
        # The camera's volumes hold until this tick, for this latency, unless the player teleports or dies.
        self.until_tick = 0
        self.delay_s = 0.0
        self.teleports = -1
        self.is_alive = False
        self._viewpoints: Final[list[_Viewpoint]] = []

    def place(self, volumes: list[Volume]) -> None:
        """The caller must then check all that is hidden. With no volumes, nothing can be."""
        del self._viewpoints[len(volumes) :]
        for index, volume in enumerate(volumes):
            if index < len(self._viewpoints):
                self._viewpoints[index].volume = volume
            else:
                self._viewpoints.append(_Viewpoint(volume))

    def check(self, actor: int, volume: Volume, prover: Prover) -> None:
        is_hidden, guess = len(self._viewpoints) > 0, None
        for viewpoint in self._viewpoints:
            guess = viewpoint.covers[actor] = prover.prove(
                viewpoint.volume, volume, viewpoint.covers[actor], guess
            )
            if guess is None:
                is_hidden = False
                break
        self.set_hidden(actor, is_hidden)

    def set_hidden(self, actor: int, is_hidden: bool) -> None:
        if self.hidden[actor] != is_hidden:
            self.hidden[actor] = is_hidden
            self.version += 1

    def changed_since(self, hidden: list[bool]) -> list[int]:
        """The actors for whom an earlier copy of `hidden` is wrong."""
        return [actor for actor in range(ACTOR_MAX + 1) if hidden[actor] != self.hidden[actor]]

    def check_thing(self, thing: Thing, prover: Prover) -> None:
        """A thing that has been revealed stays so."""
        is_hidden = len(self._viewpoints) > 0 and not thing.is_gone
        for viewpoint in self._viewpoints if is_hidden else []:
            known = viewpoint.thing_covers.get(thing.entity)
            cover = prover.prove(viewpoint.volume, thing.volume, known, viewpoint.covers[thing.actor])
            if cover is None:
                is_hidden = False
                break
            viewpoint.thing_covers[thing.entity] = cover
        if is_hidden:
            self.things[thing.entity] = thing
        elif self.things.pop(thing.entity, None) is not None:
            self.version += 1
            for viewpoint in self._viewpoints:
                viewpoint.thing_covers.pop(thing.entity, None)
