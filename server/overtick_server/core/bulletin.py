"""What a tick has to say, encoded once for all clients."""

from typing import Final

from overtick.protocol.payloads import FACT_KINDS, encode_change, encode_effects, encode_news, predictor_of
from overtick.sim.events import Died, Effect, Event, Hinted, Hit, News
from overtick.sim.world import FactKey, World
from overtick.text import cut_to_bytes

EFFECTS_BYTES_MAX: Final = 256
HINT_BYTES_MAX: Final = 480  # The largest news. It leaves a snapshot room for the player, facts and poses.


class Posting:
    """One fact's latest value."""

    def __init__(self, world: World, key: FactKey) -> None:
        self.predictor: Final = predictor_of(key)
        self.number: Final = key[0] * len(FACT_KINDS) + FACT_KINDS.index(key[1])  # Quicker to hash.
        self.data: Final = encode_change(key, world.registry.store(key[1]).get(key[0]))


class Telegram:
    """One piece of news, for everyone if it names no readers."""

    def __init__(self, news: News) -> None:
        self.is_hint: Final = isinstance(news, Hinted)
        if isinstance(news, Hinted):
            news = Hinted(news.actor, cut_to_bytes(news.text, HINT_BYTES_MAX))
        self.data: Final = encode_news(news)
        self.readers: Final[list[int]] = []
        if isinstance(news, Hit):
            self.readers.extend([news.actor, news.attacker])
        elif isinstance(news, Hinted):
            self.readers.append(news.actor)


class Bulletin:
    def __init__(self, world: World, changed: list[FactKey], events: list[Event]) -> None:
        self.postings: Final = [Posting(world, key) for key in dict.fromkeys(changed)]
        self.telegrams: Final = [
            Telegram(event) for event in events if isinstance(event, News) and not _is_leaving(world, event)
        ]
        effects = [event for event in events if isinstance(event, Effect)]
        self.effects = encode_effects(effects)
        while len(self.effects) > EFFECTS_BYTES_MAX:
            effects = effects[: len(effects) * 2 // 3]
            self.effects = encode_effects(effects)


def _is_leaving(world: World, news: News) -> bool:
    """A death by leaving the server, with no killer. Clients could put no name to it."""
    return isinstance(news, Died) and not news.killer and news.actor not in world.bodies


def all_postings(world: World) -> list[Posting]:
    """Every fact there is, for a client that knows none."""
    return [Posting(world, (entity, kind)) for kind in FACT_KINDS for entity in world.registry.store(kind)]
