"""One tick's component updates, reliable events and effects, encoded once and shared by all snapshots."""

from typing import Final

from msgspec.structs import replace

from overtick.geom.vec import Vec3
from overtick.protocol import payloads
from overtick.sim.events import Died, Effect, Event, Fired, HintShown, Hit, ReliableEvent
from overtick.sim.replicated import ReplicatedComponent
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import ComponentKey, World
from overtick.text import cut_to_bytes

EFFECTS_BYTES_MAX: Final = 252
# A hint is the largest event. This limit leaves a snapshot room for player state, components and poses.
HINT_BYTES_MAX: Final = 480
_NOWHERE: Final = Vec3(0.0, 0.0, -262144.0)  # Out of hearing on any map.


class EncodedUpdate:
    """The encoded latest value of one replicated component, or its removal."""

    def __init__(self, key: ComponentKey, component: ReplicatedComponent | None) -> None:
        self.entity: Final = key[0]
        self.kind: Final = key[1]
        self.is_removal: Final = component is None
        self.predictor: Final = payloads.predictor_of(key)
        # This stands for the key, and is quicker to hash.
        self.number: Final = key[0] * len(payloads.COMPONENT_TYPES) + payloads.COMPONENT_TYPES.index(key[1])
        self.data: Final = payloads.encode_update(key, component)


class EncodedEvent:
    """One encoded reliable event. It goes to everyone if `recipients` is empty."""

    def __init__(self, event: ReliableEvent) -> None:
        self.is_hint: Final = isinstance(event, HintShown)
        self.recipients: Final = [event.actor, event.attacker] if isinstance(event, Hit) else []
        if isinstance(event, HintShown):
            self.recipients.append(event.actor)
            event = HintShown(event.actor, cut_to_bytes(event.text, HINT_BYTES_MAX))
        self.event: Final = event
        self.data: Final = payloads.encode_event(event)
        self._without_place = b""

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
        self.effects: Final[list[EncodedEffect]] = []
        size = 0
        for event in events:
            if isinstance(event, Effect):
                effect = EncodedEffect(event)
                size += len(effect.data)
                if size > EFFECTS_BYTES_MAX:
                    break
                self.effects.append(effect)
        self.all_effects: Final = payloads.join_effects([effect.data for effect in self.effects])


def _is_leaving(world: World, event: ReliableEvent) -> bool:
    """Whether this is the death of a player who left the server. Clients would have no name for them."""
    return isinstance(event, Died) and not event.killer and event.actor not in world.bodies


def _current(world: World, key: ComponentKey) -> EncodedUpdate:
    return EncodedUpdate(key, world.registry.store(key[1]).get(key[0]))


def full_state(world: World) -> list[EncodedUpdate]:
    """An update for every replicated component in the world, for a client that has just joined."""
    keys = [(entity, kind) for kind in payloads.COMPONENT_TYPES for entity in world.registry.store(kind)]
    return [_current(world, key) for key in keys]
