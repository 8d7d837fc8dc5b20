"""The unreliable payloads, Inputs and Snapshot, and the values inside them.

Each Struct declares its wire fields in wire order. `codec.encode_payload` writes from it and `Codec.decode`
reads into it. The server's `SnapshotBuilder` writes the same layout without making a Snapshot.
"""

from typing import Annotated, get_args

from msgspec import Meta, Struct

from overtick.protocol.codec import COARSE, EXACT
from overtick.protocol.statuses import Status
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
    """What the client sends after each group of ticks: its commands and its acknowledgements."""

    epoch: Epoch  # Changes when the client's clock jumps; the server then drops its queued commands.
    tick: Tick  # The tick of the newest command.
    commands: bytes
    snapshot_tick: Tick  # The newest snapshot received.
    snapshot_bits: Bits  # Bit n says that the snapshot n ticks older was received too.
    event_count: Tick


class Snapshot(Struct, array_like=True):
    """What the server sends after each tick. Empty optional fields at the end are left off the wire."""

    tick: Tick
    epoch: Epoch
    command_ticks: Ticks  # The tick of the newest command received, minus `tick`.
    early_ticks: Ticks | None  # The shortest wait among the new commands; negative if one was late.
    complete: bool  # The client now has every component that its prediction needs.
    own_fields: Bits
    own_values: list[Annotated[int, Meta(ge=-(1 << 60), le=1 << 60)]]
    poses: bytes
    effects: bytes = b""
    components: list[bytes] = []
    event_index: Tick = 0  # How many reliable events came before the first of `events`.
    events: list[bytes] = []
    sounds: bytes = b""  # It belongs to the extension FOG.
    statuses: list[Status] = []  # They belong to DETAILS.


class ComponentUpdate(Struct, array_like=True):
    """A replicated component's new value, or the type tag of a component that the entity has lost."""

    entity: EntityId
    component: AnyReplicatedComponent | Annotated[int, Meta(ge=0, lt=len(COMPONENT_TYPES))]

    @property
    def key(self) -> ComponentKey:
        value = self.component
        return self.entity, COMPONENT_TYPES[value] if isinstance(value, int) else type(value)


class _Effects(Struct, array_like=True):
    effects: list[AnyEffect]


class _ReliableEvent(Struct, array_like=True):
    event: AnyReliableEvent


def predictor_of(key: ComponentKey) -> int:
    """The actor whose prediction needs this component: EVERYONE, one actor, or 0 for nobody.

    Such a component is repeated in every snapshot to that client until it is acknowledged.
    """
    entity, kind = key
    if kind is Projectile:
        return owner_of(entity)
    return EVERYONE if kind in (ItemRespawn, LogicState, MatchState) else 0


def encode_update(key: ComponentKey, component: ReplicatedComponent | None) -> bytes:
    return EXACT.encode([key[0], COMPONENT_TYPES.index(key[1]) if component is None else component])


def encode_effect(effect: Effect) -> bytes:
    return COARSE.encode(effect)


def decode_effects(data: bytes) -> list[AnyEffect]:
    return COARSE.decode(data, _Effects).effects if data else []


def encode_event(event: ReliableEvent) -> bytes:
    return COARSE.encode([event])


def decode_event(data: bytes) -> ReliableEvent:
    return COARSE.decode(data, _ReliableEvent).event
