"""Savepoints: all that a world needs to go on from a checkpoint. A client keeps one, and hands it back."""

from typing import Annotated

from msgspec import Meta, Struct

from overtick.sim.kinds import TICK_MAX, Count, EntityId
from overtick.sim.registry import MATCH
from overtick.sim.replicated import LogicState
from overtick.sim.world import World

ENTITIES_MAX = 128  # Of each kind. With this many, a savepoint still fits in one message.

Ticks = Annotated[int, Meta(ge=-(1 << 30), le=1 << 30)]


class SavedLogic(Struct, frozen=True, array_like=True):
    """A door, button or trigger that has changed for good. `since_ticks` counts from the savepoint."""

    entity: EntityId
    since_ticks: Ticks
    lasts: bool
    count: Count
    removed: bool

    def state_at(self, tick: int) -> LogicState:
        until_tick = TICK_MAX if self.lasts else 0
        return LogicState(tick + self.since_ticks, until_tick, self.count, removed=self.removed)


class Savepoint(Struct, frozen=True):
    digest: Annotated[str, Meta(max_length=64)]  # The map's. Entities mean nothing on another.
    checkpoint: EntityId
    keys: Annotated[int, Meta(ge=0, le=7)]
    owned: Annotated[int, Meta(ge=0, le=255)]
    secrets: Count
    taken: Annotated[list[EntityId], Meta(max_length=ENTITIES_MAX)]
    logic: Annotated[list[SavedLogic], Meta(max_length=ENTITIES_MAX)]


def savepoint_of(world: World, actor: int) -> Savepoint:
    logic = [
        SavedLogic(entity, max(-(1 << 30), state.since_tick - world.tick), lasts, state.count, state.removed)
        for entity, state in world.logic_states.items()
        if (lasts := state.until_tick == TICK_MAX) or state.count or state.removed
    ]
    taken = [entity for entity, respawn in world.taken.items() if respawn.back_tick == TICK_MAX]
    found = world.collectibles.get(MATCH)
    return Savepoint(
        world.level.digest,
        world.explorers[actor].checkpoint,
        world.vitals[actor].keys & 7,
        world.inventories[actor].owned & 255,
        found.secrets if found else 0,
        taken[:ENTITIES_MAX],
        logic[:ENTITIES_MAX],
    )
