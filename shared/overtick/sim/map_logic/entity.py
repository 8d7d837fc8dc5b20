"""The base class of logic entities: each has a state in the world, targets to fire, and a sensor."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from overtick.geom.brush import box_brush
from overtick.geom.contents import TRIGGER
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Entity
from overtick.sim.components import Body
from overtick.sim.events import HintShown
from overtick.sim.kinds import TICK_MAX
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import LogicState
from overtick.sim.space import Mover
from overtick.sim.units import ticks
from overtick.sim.world import World
from overtick.text import plain

FOREVER: Final = TICK_MAX
_OWED_MAX: Final = 16
_MESSAGE_LENGTH_MAX: Final = 400
_SPEED_MAX: Final = 2000.0  # At this, a mover cannot push a player through a wall in one tick.


class LogicEntity:
    """One map entity, or several linked doors. This base class by itself is a wall that can be removed.

    The object never changes. All that does is in its `LogicState`, so a client can rewind and replay it.
    """

    def __init__(self, parts: list[Entity]) -> None:
        self.parts: Final = parts
        self.entity: Final = FIRST_PLACED + parts[0].index
        self.initial = LogicState()
        self.movers: list[Mover] = []
        self.sensor: Solid | None = None  # The volume in which a player activates it.
        self.shootable = False
        self.targets: list[LogicEntity] = []  # Other entities may share this list, and the next.
        self.kill_targets: list[LogicEntity] = []  # What it removes when it fires.
        self.message = message_of(parts[0])
        self.block_damage = round(parts[0].number("dmg"))
        self._delay_ticks: Final = max(0, ticks(parts[0].number("delay")))

    def state(self, world: World) -> LogicState:
        return world.logic_states.get(self.entity, self.initial)

    def update(self, world: World, **changes: int) -> None:
        world.publish(self.entity, replace(self.state(world), **changes))

    def offset_at(self, state: LogicState, tick: int, part: int) -> Vec3:
        """Returns how far a mover is from where it was built, if nothing activates it before `tick`."""
        return ZERO

    def stops(self, part: int) -> list[Vec3]:
        """The offsets at which one of `movers` rests or turns, starting with the one that it begins at."""
        return [ZERO]

    def prepare(self, world: World) -> bool:
        """Called as a tick begins. Returns whether the movers may have anywhere to go in it."""
        return False

    def blocked(self, world: World) -> None:
        """Called when a player is in the way. It must change the state so that the movers stay put."""

    def touch(self, world: World, body: Body) -> None:
        """Called in each tick in which a player is in the sensor."""

    def on_enter(self, world: World, actor: int) -> None:
        """Called when a player enters the sensor. It is not predicted, so emit only reliable events."""

    def activate(self, world: World, actor: int) -> None:
        """Called when another entity fires this one, or when it is shot."""

    def fire(self, world: World, actor: int, after_ticks: int = 0) -> None:
        """Schedules the targets' activation for after the delay. Firings that overlap arrive together."""
        if self.has_effects():
            state = self.state(world)
            due_tick = state.due_tick if state.owed else world.tick + after_ticks + self._delay_ticks
            self.update(world, owed=min(state.owed + 1, _OWED_MAX), due_tick=due_tick, activator=actor)

    def has_effects(self) -> bool:
        return bool(self.targets or self.kill_targets or self.message)

    def deliver(self, world: World) -> None:
        state = self.state(world)
        if not state.owed or state.due_tick > world.tick:
            return
        self.update(world, owed=0)
        if self.message and state.activator:
            world.events.append(HintShown(state.activator, self.message))
        for target in self.kill_targets:
            target.remove(world)
        for target in self.targets * state.owed:
            if not target.state(world).removed:
                target.activate(world, state.activator)

    def remove(self, world: World) -> None:
        self.update(world, removed=True)
        for mover in self.movers:
            mover.present = False


def solid_of(entity: Entity) -> Solid:
    assert entity.solid is not None
    return entity.solid


def mover_of(entity: Entity) -> Mover:
    return Mover(FIRST_PLACED + entity.index, solid_of(entity))


def box_sensor(mins: Vec3, maxs: Vec3) -> Solid:
    return Solid([box_brush(mins, maxs, TRIGGER)])


def message_of(entity: Entity) -> str:
    return plain(entity.text("message").replace("\\n", " "), _MESSAGE_LENGTH_MAX)


def wait_ticks(entity: Entity) -> int:
    wait_s = entity.number("wait")
    return FOREVER if wait_s < 0.0 else ticks(wait_s)


def speed_of(entity: Entity) -> float:
    return max(1.0, min(entity.number("speed"), _SPEED_MAX))


def travel_ticks(speed: float, distance: float) -> int:
    return max(1, ticks(distance / speed))


def slide_of(entity: Entity) -> Vec3:
    """Returns a door's travel: along its angle, by its own extent in that direction less its lip."""
    way, solid = entity.direction(), solid_of(entity)
    size = solid.maxs - solid.mins
    return way * (abs(way.x) * size.x + abs(way.y) * size.y + abs(way.z) * size.z - entity.number("lip"))
