"""The map logic system. All of its state is in `world.logic_states`, so a client can predict it."""

from typing import Final

from overtick.geom.brush import Brush, box_brush
from overtick.geom.contents import TRIGGER
from overtick.geom.solid import Solid
from overtick.sim.components import MAXS, MINS, Body
from overtick.sim.events import PickedUp
from overtick.sim.map_logic.build import build_logic_entities
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.map_logic.pushing import push_movers
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import LogicState
from overtick.sim.space import UNINDEXED_MOVERS_MAX
from overtick.sim.world import World


class MapLogic:
    def __init__(self, world: World) -> None:
        """Builds the mode's logic entities, and adds the solid ones to `world.space` as Movers."""
        logics = build_logic_entities(world.level, world.traits)
        self.entities: Final = logics
        self.by_entity: Final = {FIRST_PLACED + part.index: logic for logic in logics for part in logic.parts}
        self._moving: Final = [logic for logic in logics if logic.movers]
        self._firing: Final = [logic for logic in logics if logic.has_effects()]
        self._sensing: Final[dict[Brush, LogicEntity]] = {}
        for logic in logics:
            for mover in logic.movers:
                world.space.add_mover(mover)
            if logic.sensor is not None:
                self._sensing[box_brush(logic.sensor.mins, logic.sensor.maxs, TRIGGER)] = logic
        if len(world.space.movers) > UNINDEXED_MOVERS_MAX:
            world.space.index_movers([d.stops(part) for d in logics for part in range(len(d.movers))])
        self._sensors: Final = Solid(list(self._sensing))
        self._touching: Final[dict[int, list[LogicEntity]]] = {}
        self._first_event = 0
        self.place(world)

    def reset(self, world: World) -> None:
        """Puts every logic entity back as it was built. The caller then spawns the actors anew."""
        for entity in list(world.logic_states):
            world.retract(entity, LogicState)
        self._touching.clear()
        self.place(world)

    def place(self, world: World) -> None:
        """Puts the movers where their states have them at `world.tick`. A client calls it to reconcile."""
        for logic in self._moving:
            state = logic.state(world)
            for part, mover in enumerate(logic.movers):
                mover.offset = logic.offset_at(state, world.tick, part)
                mover.previous_offset = logic.offset_at(state, world.tick - 1, part)
                mover.present = not state.removed

    def advance(self, world: World) -> None:
        """Runs first in a tick: moves the movers, which carry, push or crush the actors."""
        self._first_event = len(world.events)
        for logic in self._moving:
            for mover in logic.movers:
                mover.previous_offset = mover.offset
            if logic.movers[0].present and logic.prepare(world):
                push_movers(world, logic)

    def touch(self, world: World, body: Body) -> None:
        """Activates what a living player touches, after they have moved."""
        position, touching = body.position, self._touching.pop(body.entity, None) if self._touching else None
        if not self._sensors.is_near(position, MAXS.z + 1.0):
            return
        touched: list[LogicEntity] = []
        for box in self._sensors.near(position + MINS, position + body.maxs(), TRIGGER):
            logic = self._sensing[box]
            sensor = logic.sensor
            if sensor is None or not sensor.overlaps(position, MINS, body.maxs(), TRIGGER):
                continue
            if body.position is position and not logic.state(world).removed:  # Unless it has teleported.
                touched.append(logic)
                logic.touch(world, body)
                if touching is None or logic not in touching:
                    logic.on_enter(world, body.entity)
        self._touching[body.entity] = touched

    def settle(self, world: World) -> None:
        """Runs last in a tick: activates the movers that were shot, and fires the targets that are due.

        An entity fires at most once a tick, so targets that form a loop take no more time than others.
        """
        for entity, actor in world.struck:
            if self.by_entity[entity].shootable:
                self.by_entity[entity].activate(world, actor)
        world.struck.clear()
        if self._firing:
            for event in world.events[self._first_event :]:
                if isinstance(event, PickedUp):
                    self.fire(world, event.item, event.actor)
            for logic in self._firing:
                logic.deliver(world)

    def fire(self, world: World, entity: int, actor: int) -> None:
        """Fires the targets, if any, of an item that an actor has taken or an enemy that it has beaten."""
        logic = self.by_entity.get(entity)
        if logic is not None:
            logic.fire(world, actor)
