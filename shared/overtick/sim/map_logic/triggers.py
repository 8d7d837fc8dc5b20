"""Triggers: logic entities that pass a firing on, or tell the mode where a player has got to."""

from typing import Final

from overtick.geom.angles import direction
from overtick.geom.brush import box_brush
from overtick.geom.contents import SHOT_CLIP
from overtick.geom.solid import Solid
from overtick.geom.vec import ZERO
from overtick.maps.entities import TRIGGER_NO_TOUCH
from overtick.maps.level import Entity
from overtick.sim.components import Body
from overtick.sim.events import HintShown, Milestone, Reached
from overtick.sim.map_logic.entity import FOREVER, LogicEntity, solid_of, wait_ticks
from overtick.sim.space import Mover
from overtick.sim.world import World


class Relay(LogicEntity):
    def activate(self, world: World, actor: int) -> None:
        self.fire(world, actor)


class Counter(LogicEntity):
    def __init__(self, entity: Entity) -> None:
        super().__init__([entity])
        self.count: Final = max(1, round(entity.number("count")))

    def activate(self, world: World, actor: int) -> None:
        count = self.state(world).count + 1
        if count <= self.count:
            self.update(world, count=count)
        if count == self.count:
            self.fire(world, actor)


class Trigger(LogicEntity):
    """Fires when it is touched, shot or fired, and then not again before `until_tick`."""

    def __init__(self, entity: Entity) -> None:
        super().__init__([entity])
        solid = solid_of(entity)
        self.wait_ticks: Final = wait_ticks(entity) if entity.kind == "trigger_multiple" else FOREVER
        self.facing: Final = entity.direction() if is_aimed(entity) else ZERO
        self.shootable = entity.number("health") > 0.0
        if self.shootable:
            self.movers = [Mover(self.entity, Solid([box_brush(solid.mins, solid.maxs, SHOT_CLIP)]))]
        elif not entity.flags & TRIGGER_NO_TOUCH:
            self.sensor = solid

    def touch(self, world: World, body: Body) -> None:
        if direction(body.yaw, 0).dot(self.facing) >= 0.0:
            self.activate(world, body.entity)

    def activate(self, world: World, actor: int) -> None:
        if world.tick < self.state(world).until_tick:
            return
        self.update(world, until_tick=min(FOREVER, world.tick + self.wait_ticks))
        self.fire(world, actor)
        if self.wait_ticks == FOREVER:
            self.remove(world)
        if self.parts[0].kind == "trigger_secret":
            world.events.append(Reached(actor, Milestone.SECRET, self.entity))


class HintTrigger(LogicEntity):
    def __init__(self, entity: Entity) -> None:
        super().__init__([entity])
        self.sensor = solid_of(entity)

    def on_enter(self, world: World, actor: int) -> None:
        if self.message:
            world.events.append(HintShown(actor, self.message))


class MilestoneTrigger(LogicEntity):
    """A checkpoint or an exit. The mode decides what reaching it does."""

    def __init__(self, entity: Entity, milestone: Milestone) -> None:
        super().__init__([entity])
        self.sensor = solid_of(entity)
        self.milestone: Final = milestone

    def on_enter(self, world: World, actor: int) -> None:
        world.events.append(Reached(actor, self.milestone, self.entity))


def is_aimed(entity: Entity) -> bool:
    """Whether a trigger has a direction. An angle of 0 means none, and 360 means +X."""
    return entity.number("angle") != 0.0 or (entity.vector("angles") or ZERO) != ZERO
