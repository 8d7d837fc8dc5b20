"""What a tick has to say, encoded once for all clients."""

from typing import Final

from overtick.protocol.payloads import (
    COMPONENT_TYPES,
    encode_effects,
    encode_event,
    encode_update,
    predictor_of,
)
from overtick.sim.events import Died, Effect, Event, HintShown, Hit, ReliableEvent
from overtick.sim.world import ComponentKey, World
from overtick.text import cut_to_bytes

EFFECTS_BYTES_MAX: Final = 256
HINT_BYTES_MAX: Final = 480  # The largest news. It leaves a snapshot room for the player, facts and poses.


class EncodedUpdate:
    """One fact's latest value."""

    def __init__(self, world: World, key: ComponentKey) -> None:
        self.predictor: Final = predictor_of(key)
        self.number: Final = key[0] * len(COMPONENT_TYPES) + COMPONENT_TYPES.index(key[1])  # Quicker to hash.
        self.data: Final = encode_update(key, world.registry.store(key[1]).get(key[0]))


class EncodedEvent:
    """One piece of news, for everyone if it names no readers."""

    def __init__(self, news: ReliableEvent) -> None:
        self.is_hint: Final = isinstance(news, HintShown)
        if isinstance(news, HintShown):
            news = HintShown(news.actor, cut_to_bytes(news.text, HINT_BYTES_MAX))
        self.data: Final = encode_event(news)
        self.readers: Final[list[int]] = []
        if isinstance(news, Hit):
            self.readers.extend([news.actor, news.attacker])
        elif isinstance(news, HintShown):
            self.readers.append(news.actor)


class EncodedTick:
    def __init__(self, world: World, changed: list[ComponentKey], events: list[Event]) -> None:
        self.postings: Final = [EncodedUpdate(world, key) for key in dict.fromkeys(changed)]
        self.telegrams: Final = [
            EncodedEvent(event)
            for event in events
            if isinstance(event, ReliableEvent) and not _is_leaving(world, event)
        ]
        effects = [event for event in events if isinstance(event, Effect)]
        self.effects = encode_effects(effects)
        while len(self.effects) > EFFECTS_BYTES_MAX:
            effects = effects[: len(effects) * 2 // 3]
            self.effects = encode_effects(effects)


def _is_leaving(world: World, news: ReliableEvent) -> bool:
    """A death by leaving the server, with no killer. Clients could put no name to it."""
    return isinstance(news, Died) and not news.killer and news.actor not in world.bodies


def all_postings(world: World) -> list[EncodedUpdate]:
    """Every fact there is, for a client that knows none."""
    return [
        EncodedUpdate(world, (entity, kind))
        for kind in COMPONENT_TYPES
        for entity in world.registry.store(kind)
    ]
