"""One player's sight: the actors and things that are proved hidden from wherever their camera can get."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from overtick.sim.registry import ACTOR_MAX
from overtick_server.core.fog.shaft import NO_COVER, Shaft, Volume

_RECENT_COVERS: Final = 4


class Prover:
    """Proves things hidden, within a budget of searches. What it cannot afford to prove is visible.

    The walls round a player hide them from many others, so each player's recent covers are tried first.
    """

    def __init__(self, shaft: Shaft) -> None:
        self.searches_left = 0
        self._shaft: Final = shaft
        self._recent: Final = vec[i64]([NO_COVER] * ((ACTOR_MAX + 1) * _RECENT_COVERS))  # The newest first.

    def prove(self, viewer: i64, camera: Volume, actor: i64, target: Volume, known: i64) -> i64:
        """Returns a cover between the volumes. `known` is the one that they had before."""
        shaft, recent = self._shaft, self._recent
        shaft.aim(camera, target)
        if shaft.is_blocked_by(known):
            return known
        for place in range(i64(_RECENT_COVERS * 2)):
            owner = viewer if place & 1 else actor
            cover = recent[owner * _RECENT_COVERS + (place >> 1)]
            if cover != known and shaft.is_blocked_by(cover):
                self._remember(owner, cover, place >> 1)
                return cover
        if self.searches_left <= 0:
            return NO_COVER
        self.searches_left -= 1
        cover = shaft.search()
        if cover != NO_COVER:
            self._remember(actor, cover, _RECENT_COVERS - 1)
            self._remember(viewer, cover, _RECENT_COVERS - 1)
        return cover

    def _remember(self, owner: i64, cover: i64, replaced: i64) -> None:
        first = owner * _RECENT_COVERS
        for at in range(first + replaced, first, -1):
            self._recent[at] = self._recent[at - 1]
        self._recent[first] = cover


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
        self.covers: Final = vec[i64]([NO_COVER] * (ACTOR_MAX + 1))
        self.thing_covers: Final[dict[int, int]] = {}


class Sight:
    """`hidden` is indexed by actor. `version` changes whenever that does, or a thing is revealed."""

    def __init__(self, actor: int) -> None:
        self.actor: Final = actor
        self.hidden: Final = vec[bool]([False] * (ACTOR_MAX + 1))
        self.things: Final[dict[int, Thing]] = {}  # Those that are hidden.
        self.version = 0
        self.wanted_tick = 0
        self.wanted_delay_s = 0.0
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
        is_hidden = len(self._viewpoints) > 0
        for viewpoint in self._viewpoints:
            cover = prover.prove(self.actor, viewpoint.volume, actor, volume, viewpoint.covers[actor])
            if cover == NO_COVER:
                is_hidden = False
                break
            viewpoint.covers[actor] = cover
        self.set_hidden(actor, is_hidden)

    def set_hidden(self, actor: int, is_hidden: bool) -> None:
        if self.hidden[actor] != is_hidden:
            self.hidden[actor] = is_hidden
            self.version += 1

    def check_thing(self, thing: Thing, prover: Prover) -> None:
        """A thing that has been revealed stays so."""
        is_hidden = len(self._viewpoints) > 0 and not thing.is_gone
        for viewpoint in self._viewpoints if is_hidden else []:
            known = viewpoint.thing_covers.get(thing.entity, viewpoint.covers[thing.actor])
            cover = prover.prove(self.actor, viewpoint.volume, thing.actor, thing.volume, known)
            if cover == NO_COVER:
                is_hidden = False
                break
            viewpoint.thing_covers[thing.entity] = cover
        if is_hidden:
            self.things[thing.entity] = thing
        elif self.things.pop(thing.entity, None) is not None:
            self.version += 1
            for viewpoint in self._viewpoints:
                viewpoint.thing_covers.pop(thing.entity, None)
