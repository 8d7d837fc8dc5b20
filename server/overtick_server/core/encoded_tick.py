"""One tick's component updates, reliable events and effects, encoded once and shared by all snapshots."""

from typing import Final

from overtick.protocol import payloads
from overtick.sim.events import Died, Effect, Event, HintShown, Hit, ReliableEvent
from overtick.sim.world import ComponentKey, World
from overtick.text import cut_to_bytes

EFFECTS_BYTES_MAX: Final = 256
# A hint is the largest event. This limit leaves a snapshot room for player state, components and poses.
HINT_BYTES_MAX: Final = 480


class EncodedUpdate:
    """The encoded latest value of one replicated component."""

    def __init__(self, world: World, key: ComponentKey) -> None:
        self.predictor: Final = payloads.predictor_of(key)
        # This stands for the key, and is quicker to hash.
        self.number: Final = key[0] * len(payloads.COMPONENT_TYPES) + payloads.COMPONENT_TYPES.index(key[1])
        self.data: Final = payloads.encode_update(key, world.registry.store(key[1]).get(key[0]))


class EncodedEvent:
    """One encoded reliable event. It goes to everyone if `recipients` is empty."""

    def __init__(self, event: ReliableEvent) -> None:
        self.is_hint: Final = isinstance(event, HintShown)
        self.recipients: Final = [event.actor, event.attacker] if isinstance(event, Hit) else []
        if isinstance(event, HintShown):
            self.recipients.append(event.actor)
            event = HintShown(event.actor, cut_to_bytes(event.text, HINT_BYTES_MAX))
        self.data: Final = payloads.encode_event(event)


class EncodedTick:
    def __init__(self, world: World, changed: list[ComponentKey], events: list[Event]) -> None:
        self.updates: Final = [EncodedUpdate(world, key) for key in dict.fromkeys(changed)]
        reliable = [event for event in events if isinstance(event, ReliableEvent)]
        self.events: Final = [EncodedEvent(event) for event in reliable if not _is_leaving(world, event)]
        effects = [event for event in events if isinstance(event, Effect)]
        self.effects = payloads.encode_effects(effects)
        while len(self.effects) > EFFECTS_BYTES_MAX:
            effects = effects[: len(effects) * 2 // 3]
            self.effects = payloads.encode_effects(effects)


def _is_leaving(world: World, event: ReliableEvent) -> bool:
    """Whether this is the death of a player who left the server. Clients would have no name for them."""
    return isinstance(event, Died) and not event.killer and event.actor not in world.bodies


def full_state(world: World) -> list[EncodedUpdate]:
    """An update for every replicated component in the world, for a client that has just joined."""
    keys = [(entity, kind) for kind in payloads.COMPONENT_TYPES for entity in world.registry.store(kind)]
    return [EncodedUpdate(world, key) for key in keys]
