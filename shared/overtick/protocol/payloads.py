"""The two unreliable payloads, and the values inside them. The order of the fields is the wire's."""

from typing import Annotated, get_args

from msgspec import Meta, Struct

from overtick.protocol.codec import COARSE, EXACT
from overtick.sim.events import AnyEffect, AnyReliableEvent, Effect, ReliableEvent
from overtick.sim.kinds import EntityId, Tick
from overtick.sim.projectiles import owner_of
from overtick.sim.replicated import (
    AnyReplicatedComponent,
    ItemRespawn,
    LogicState,
    MatchState,
    Projectile,
    ReplicatedComponent,
)
from overtick.sim.world import ComponentKey

Epoch = Annotated[int, Meta(ge=0, le=127)]
Ticks = Annotated[int, Meta(ge=-4096, le=4096)]
Bits = Annotated[int, Meta(ge=0, lt=1 << 32)]

EVERYONE = -1
COMPONENT_TYPES: tuple[type[ReplicatedComponent], ...] = get_args(AnyReplicatedComponent)


class Inputs(Struct, array_like=True):
    """From the client, after each group of ticks."""

    epoch: Epoch  # Changes when the client's clock jumps, which voids the commands that it sent ahead.
    tick: Tick  # Of the last command.
    commands: bytes
    snapshot_tick: Tick  # The newest snapshot received.
    snapshot_bits: Bits  # Bit n: the one n ticks older was received too.
    event_count: Tick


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
    components: list[bytes] = []
    event_index: Tick = 0  # How many came before the first of `news`.
    events: list[bytes] = []


class ComponentUpdate(Struct, array_like=True):
    """A fact's new value, or the tag of the kind that the entity no longer has."""

    entity: EntityId
    component: AnyReplicatedComponent | Annotated[int, Meta(ge=0, lt=len(COMPONENT_TYPES))]

    @property
    def key(self) -> ComponentKey:
        return self.entity, COMPONENT_TYPES[self.component] if isinstance(self.component, int) else type(
            self.component
        )


class _Effects(Struct, array_like=True):
    effects: list[AnyEffect]


class _News(Struct, array_like=True):
    news: AnyReliableEvent


def predictor_of(key: ComponentKey) -> int:
    """Whose prediction needs the fact, which then is in every snapshot until it arrives: 0 for no one's."""
    entity, kind = key
    return (
        EVERYONE
        if kind in (ItemRespawn, LogicState, MatchState)
        else owner_of(entity)
        if kind is Projectile
        else 0
    )


def encode_update(key: ComponentKey, component: ReplicatedComponent | None) -> bytes:
    return EXACT.encode([key[0], COMPONENT_TYPES.index(key[1]) if component is None else component])


def encode_effects(effects: list[Effect]) -> bytes:
    return COARSE.encode([effects]) if effects else b""


def decode_effects(data: bytes) -> list[AnyEffect]:
    return COARSE.decode(data, _Effects).effects if data else []


def encode_event(news: ReliableEvent) -> bytes:
    return COARSE.encode([news])


def decode_event(data: bytes) -> ReliableEvent:
    return COARSE.decode(data, _News).news
