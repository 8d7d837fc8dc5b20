"""Runs a level's machines. All their state is in `world.logic_states`, so a client can predict them."""

from typing import Final

from overtick.geom.brush import Brush, box_brush
from overtick.geom.contents import TRIGGER
from overtick.geom.solid import Solid
from overtick.sim.components import MINS, Body
from overtick.sim.events import PickedUp
from overtick.sim.map_logic.build import build_devices
from overtick.sim.map_logic.entity import LogicEntity
from overtick.sim.map_logic.pushing import shift
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import LogicState
from overtick.sim.space import UNINDEXED_MOVERS_MAX
from overtick.sim.world import World


class MapLogic:
    def __init__(self, world: World) -> None:
        """Builds the mode's machines, and adds the solid ones to `world.space` as Movers."""
        devices = build_devices(world.level, world.traits)
        self.entities: Final = devices
        self.by_entity: Final = {
            FIRST_PLACED + part.index: device for device in devices for part in device.parts
        }
        self._moving: Final = [device for device in devices if device.movers]
        self._firing: Final = [device for device in devices if device.has_effects()]
        self._sensing: Final[dict[Brush, LogicEntity]] = {}
        for device in devices:
            for mover in device.movers:
                world.space.add_mover(mover)
            if device.sensor is not None:
                self._sensing[box_brush(device.sensor.mins, device.sensor.maxs, TRIGGER)] = device
        if len(world.space.movers) > UNINDEXED_MOVERS_MAX:
            world.space.index_movers([d.stops(part) for d in devices for part in range(len(d.movers))])
        self._sensors: Final = Solid(list(self._sensing))
        self._greeted: Final[dict[int, list[LogicEntity]]] = {}
        self._first_event = 0
        self.place(world)

    def reset(self, world: World) -> None:
        """Puts every machine back as it was built. The caller then spawns the actors anew."""
        for entity in list(world.logic_states):
            world.retract(entity, LogicState)
        self._greeted.clear()
        self.place(world)

    def place(self, world: World) -> None:
        """Puts the movers where the facts have them at `world.tick`. A client calls it before a replay."""
        for device in self._moving:
            state = device.state(world)
            for part, mover in enumerate(device.movers):
                mover.offset = device.offset_at(state, world.tick, part)
                mover.previous_offset = device.offset_at(state, world.tick - 1, part)
                mover.present = not state.removed

    def advance(self, world: World) -> None:
        """First in a tick: moves the movers, carries riders, and pushes or crushes what is in the way."""
        self._first_event = len(world.events)
        for device in self._moving:
            for mover in device.movers:
                mover.previous_offset = mover.offset
            if device.movers[0].present and device.prepare(world):
                shift(world, device)

    def touch(self, world: World, body: Body) -> None:
        """After a living actor has moved: sets off what it touches."""
        if not self._sensing or body.entity in world.creatures:
            return
        position, greeted = body.position, self._greeted.get(body.entity)
        touched: list[LogicEntity] = []
        for box in self._sensors.near(position + MINS, position + body.maxs(), TRIGGER):
            device = self._sensing[box]
            sensor = device.sensor
            if sensor is None or not sensor.overlaps(position, MINS, body.maxs(), TRIGGER):
                continue
            if body.position is position and not device.state(world).removed:  # Unless it has teleported.
                touched.append(device)
                device.touch(world, body)
                if greeted is None or device not in greeted:
                    device.greet(world, body.entity)
        self._greeted[body.entity] = touched

    def settle(self, world: World) -> None:
        """Last in a tick: answers and empties `world.struck`, and fires the targets that are due.

        A machine fires at most once a tick, so targets that form a loop take no more time than others.
        """
        for entity, actor in world.struck:
            if self.by_entity[entity].shootable:
                self.by_entity[entity].activate(world, actor)
        world.struck.clear()
        if self._firing:
            for event in world.events[self._first_event :]:
                if isinstance(event, PickedUp):
                    self.fire(world, event.item, event.actor)
            for device in self._firing:
                device.deliver(world)

    def fire(self, world: World, entity: int, actor: int) -> None:
        """Fires the targets, if any, of an item that an actor has taken or an enemy that it has beaten."""
        device = self.by_entity.get(entity)
        if device is not None:
            device.fire(world, actor)
