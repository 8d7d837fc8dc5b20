"""The two unreliable payloads, and the values inside them. The order of the fields is the wire's."""

from typing import Annotated, get_args

from msgspec import Meta, Struct

from overtick.protocol.codec import COARSE, EXACT
from overtick.sim.events import AnyEffect, AnyNews, Effect, News
from overtick.sim.facts import AnyFact, Fact, Machine, Match, Projectile, Taken
from overtick.sim.kinds import EntityId, Tick
from overtick.sim.projectiles import owner_of
from overtick.sim.world import FactKey

Epoch = Annotated[int, Meta(ge=0, le=127)]
Ticks = Annotated[int, Meta(ge=-4096, le=4096)]
Bits = Annotated[int, Meta(ge=0, lt=1 << 32)]

EVERYONE = -1
FACT_KINDS: tuple[type[Fact], ...] = get_args(AnyFact)


class Inputs(Struct, array_like=True):
    """From the client, after each group of ticks."""

    epoch: Epoch  # Changes when the client's clock jumps, which voids the commands that it sent ahead.
    tick: Tick  # Of the last command.
    commands: bytes
    snapshot_tick: Tick  # The newest snapshot received.
    snapshot_bits: Bits  # Bit n: the one n ticks older was received too.
    news_count: Tick


class Snapshot(Struct, array_like=True):
    """From the server, after each tick."""

    tick: Tick
    epoch: Epoch
    command_ticks: Ticks  # The newest command received, less `tick`.
    early_ticks: Ticks | None  # How long the least early of the new commands waited; negative if late.
    complete: bool  # It holds every fact that prediction needs and that the client may lack.
    own_fields: Bits
    own_values: list[Annotated[int, Meta(ge=-(1 << 60), le=1 << 60)]]
    poses: bytes
    effects: bytes = b""
    facts: list[bytes] = []
    news_index: Tick = 0  # How many came before the first of `news`.
    news: list[bytes] = []


class Change(Struct, array_like=True):
    """A fact's new value, or the tag of the kind that the entity no longer has."""

    entity: EntityId
    fact: AnyFact | Annotated[int, Meta(ge=0, lt=len(FACT_KINDS))]

    @property
    def key(self) -> FactKey:
        return self.entity, FACT_KINDS[self.fact] if isinstance(self.fact, int) else type(self.fact)


class _Effects(Struct, array_like=True):
    effects: list[AnyEffect]


class _News(Struct, array_like=True):
    news: AnyNews


def predictor_of(key: FactKey) -> int:
    """Whose prediction needs the fact, which then is in every snapshot until it arrives: 0 for no one's."""
    entity, kind = key
    return EVERYONE if kind in (Taken, Machine, Match) else owner_of(entity) if kind is Projectile else 0


def encode_change(key: FactKey, fact: Fact | None) -> bytes:
    return EXACT.encode([key[0], FACT_KINDS.index(key[1]) if fact is None else fact])


def encode_effects(effects: list[Effect]) -> bytes:
    return COARSE.encode([effects]) if effects else b""


def decode_effects(data: bytes) -> list[AnyEffect]:
    return COARSE.decode(data, _Effects).effects if data else []


def encode_news(news: News) -> bytes:
    return COARSE.encode([news])


def decode_news(data: bytes) -> News:
    return COARSE.decode(data, _News).news
