"""One tick's component updates, reliable events and effects, encoded once and shared by all snapshots."""

from typing import Final

from librt.vecs import vec
from msgspec.structs import replace
from mypy_extensions import i64

from overtick.geom.vec import Vec3
from overtick.net.wire import PAYLOAD_BYTES_MAX
from overtick.protocol import payloads
from overtick.protocol.messages import EXTENSION_OF
from overtick.protocol.player_state import FIELD_COUNT
from overtick.sim.events import (
    Bounced,
    Died,
    Effect,
    Event,
    Exploded,
    Fired,
    HintShown,
    Hit,
    ReliableEvent,
    Signalled,
    Teleported,
    is_private,
)
from overtick.sim.replicated import HudPiece, ItemRespawn, Projectile, ReplicatedComponent
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import ComponentKey, World
from overtick.text import cut_to_bytes

EFFECTS_BYTES_MAX: Final = 252
# A hint is the largest event. This limit leaves a snapshot room for player state, components and poses.
HINT_BYTES_MAX: Final = 480
_EXTENSION_OF: Final = EXTENSION_OF
_NOWHERE: Final = Vec3(0.0, 0.0, -262144.0)  # Out of hearing on any map.


class EncodedUpdate:
    """The encoded latest value of one replicated component, or its removal."""

    def __init__(self, key: ComponentKey, component: ReplicatedComponent | None) -> None:
        self.entity: Final = key[0]
        self.is_projectile: Final = key[1] is Projectile
        self.is_item: Final = key[1] is ItemRespawn
        self.audience: Final = component.audience if isinstance(component, HudPiece) else 0
        self.is_removal: Final = component is None
        self.extension: Final = _EXTENSION_OF.get(key[1], "")
        # This stands for the key, and is quicker to compare.
        self.number: Final = key[0] * len(payloads.COMPONENT_TYPES) + payloads.COMPONENT_TYPES.index(key[1])
        self.data: Final = payloads.encode_update(key, component)
        self._predictor: Final = payloads.predictor_of(key)
        self._is_for_everyone: Final = self._predictor == payloads.EVERYONE

    def is_urgent_for(self, actor: int) -> bool:
        """Whether that player's prediction needs it."""
        return self._is_for_everyone or self._predictor == actor


class EncodedEvent:
    """One encoded reliable event."""

    def __init__(self, event: ReliableEvent) -> None:
        self.is_hint: Final = isinstance(event, HintShown)
        self.is_death: Final = isinstance(event, Died)
        self.actor: Final = event.actor
        self.attacker: Final = _attacker_in(event)
        self.extension: Final = _EXTENSION_OF.get(type(event), "")
        self.is_for_side: Final = isinstance(event, Signalled)
        self._is_private: Final = is_private(event)
        if isinstance(event, HintShown):
            event = HintShown(event.actor, cut_to_bytes(event.text, HINT_BYTES_MAX))
        self.event: Final = event
        self.data: Final = payloads.encode_event(event)
        self._without_place = b""

    def is_for(self, world: World, actor: int) -> bool:
        if self.is_for_side:
            return actor == self.actor or world.are_allies(actor, self.actor)
        return not self._is_private or actor == self.actor or actor == self.attacker

    def without_place(self) -> bytes:
        """A death as it is told to those from whom the dead player is hidden."""
        if not self._without_place:
            self._without_place = payloads.encode_event(replace(self.event, position=_NOWHERE))
        return self._without_place


class EncodedEffect:
    def __init__(self, effect: Effect) -> None:
        self.event: Final = effect
        self.actor: Final = effect.actor
        self.victim: Final = effect.victim if isinstance(effect, Fired) else 0
        self.may_show_anyway: Final = may_show_anyway(effect)
        self.data: Final = payloads.encode_effect(effect)
        self._without_victim = b""

    def without_victim(self, world: World) -> bytes:
        """A shot as it is told to those from whom its victim is hidden: it flies on as if it had missed."""
        shot, body = self.event, world.bodies.get(self.actor)
        if not self._without_victim and isinstance(shot, Fired) and body is not None:
            eye = body.eye()
            end = world.space.ray(eye, eye.along((shot.end - eye).unit(), WEAPONS[shot.weapon].reach)).end
            self._without_victim = payloads.encode_effect(Fired(shot.actor, shot.weapon, end))
        return self._without_victim or self.data


class EncodedTick:
    def __init__(self, world: World, changed: list[ComponentKey], events: list[Event]) -> None:
        self.updates: Final = [_current(world, key) for key in dict.fromkeys(changed)]
        reliable = [event for event in events if isinstance(event, ReliableEvent)]
        self.events: Final = [EncodedEvent(event) for event in reliable if not _is_leaving(world, event)]
        self.effects: Final = [EncodedEffect(event) for event in events if isinstance(event, Effect)]
        # The target mean size of a snapshot. With headers, it is 19 kB/s for 16 players and 38 for 64.
        self.budget_bytes: Final = min(PAYLOAD_BYTES_MAX, 72 + 3 * max(len(world.players), 16))
        self.state_scratch: Final = vec[i64]([0] * FIELD_COUNT)


def may_show_anyway(event: Event) -> bool:
    """Whether a client may have to be told of it, though the fog of war hides its actor."""
    return isinstance(event, (Exploded, Bounced, Died, Teleported))


def _attacker_in(event: ReliableEvent) -> int:
    return event.attacker if isinstance(event, Hit) else event.killer if isinstance(event, Died) else 0


def _is_leaving(world: World, event: ReliableEvent) -> bool:
    """Whether this is the death of a player who left the server. Clients would have no name for them."""
    return isinstance(event, Died) and not event.killer and event.actor not in world.bodies


def _current(world: World, key: ComponentKey) -> EncodedUpdate:
    return EncodedUpdate(key, world.registry.store(key[1]).get(key[0]))


def full_state(world: World) -> list[EncodedUpdate]:
    """An update for every replicated component in the world, for a client that has just joined."""
    keys = [(entity, kind) for kind in payloads.COMPONENT_TYPES for entity in world.registry.store(kind)]
    return [_current(world, key) for key in keys]
