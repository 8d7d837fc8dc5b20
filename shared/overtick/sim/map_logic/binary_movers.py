"""Binary movers: doors, lifts and buttons, which slide out when activated, wait, and slide back."""

from typing import Final

from overtick.geom.polygon import bounds
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.entities import DOOR_STARTS_OPEN, DOOR_TOGGLES, DOOR_UNLINKED, KEY_COLOURS
from overtick.maps.level import Entity
from overtick.sim.components import Body
from overtick.sim.events import HintShown, Milestone, Reached
from overtick.sim.map_logic.entity import (
    FOREVER,
    LogicEntity,
    box_sensor,
    mover_of,
    slide_of,
    solid_of,
    speed_of,
    travel_ticks,
    wait_ticks,
)
from overtick.sim.replicated import LogicState
from overtick.sim.units import snapped
from overtick.sim.world import World

_DOOR_FIELD: Final = Vec3(60.0, 60.0, 8.0)
_CONTACT: Final = Vec3(2.0, 2.0, 2.0)
_LIFT_INSET: Final = 25.0
_LIFT_LIP: Final = 8.0


class BinaryMover(LogicEntity):
    """Its state is two ticks: it left its rest at `since_tick`, and is back at `until_tick`.

    To reverse on the way, it shifts those ticks to the values that give its present position.
    """

    def __init__(self, parts: list[Entity], ends: list[tuple[Vec3, Vec3]]) -> None:
        super().__init__(parts)
        self.movers = [mover_of(part) for part in parts]
        self._ends: Final = ends
        self._durations: Final = [
            travel_ticks(speed_of(parts[at]), a.distance(b)) for at, (a, b) in enumerate(ends)
        ]
        self.travel_ticks: Final = max(self._durations)
        self.wait_ticks = wait_ticks(parts[0])

    def progress(self, state: LogicState, tick: int) -> int:
        """Returns how far out it is: from 0 at rest to `travel_ticks` when all the way out."""
        return max(0, min(min(tick - state.since_tick, state.until_tick - tick), self.travel_ticks))

    def offset_at(self, state: LogicState, tick: int, part: int) -> Vec3:
        rest, out = self._ends[part]
        return snapped(rest.lerp(out, min(1.0, self.progress(state, tick) / self._durations[part])))

    def stops(self, part: int) -> list[Vec3]:
        return [snapped(end) for end in self._ends[part]]

    def prepare(self, world: World) -> bool:
        state = self.state(world)
        return self.progress(state, world.tick) != self.progress(state, world.tick - 1)

    def blocked(self, world: World) -> None:
        state = self.state(world)
        reached = self.progress(state, world.tick - 1)
        returning = self.progress(state, world.tick) < reached
        turns = self.wait_ticks != FOREVER
        if returning == turns:
            self._go_out(world, reached)
        else:
            self._go_back(world, reached)

    def _is_out(self, world: World) -> bool:
        """Whether it is out or on its way there."""
        state = self.state(world)
        return state.until_tick - world.tick > self.progress(state, world.tick)

    def _set_off(self, world: World) -> bool:
        """Sends it out, or keeps it out. Returns whether it had to set out."""
        state = self.state(world)
        was_out = self._is_out(world)
        # The wait is renewed only once half of it has passed, so that clients are sent few updates.
        if not was_out or state.until_tick - world.tick - self.travel_ticks < self.wait_ticks // 2:
            self._go_out(world, self.progress(state, world.tick))
        return not was_out

    def _go_out(self, world: World, reached: int) -> None:
        since_tick = world.tick - reached
        until_tick = min(FOREVER, since_tick + 2 * self.travel_ticks + max(1, self.wait_ticks))
        self.update(world, since_tick=since_tick, until_tick=until_tick)

    def _go_back(self, world: World, reached: int) -> None:
        self.update(world, since_tick=world.tick - reached, until_tick=world.tick + reached)


class Door(BinaryMover):
    """`key` is the bit of `Vitals.keys` that it needs, or 0. An `automatic` one opens for whoever is near."""

    def __init__(self, parts: list[Entity], has_locks: bool) -> None:
        ends = [(slide_of(p), ZERO) if p.flags & DOOR_STARTS_OPEN else (ZERO, slide_of(p)) for p in parts]
        super().__init__(parts, ends)
        colours = [part.text("key") for part in parts if has_locks and part.text("key")]
        self._colour: Final = colours[0] if colours else ""
        self.key: Final = 1 << KEY_COLOURS.index(colours[0]) if colours else 0
        self.shootable = any(part.number("health") > 0.0 for part in parts)
        remote = any(part.text("targetname") or part.flags & DOOR_UNLINKED for part in parts)
        self.automatic: Final = not (remote or self.shootable or self.key)
        self._toggles: Final = bool(parts[0].flags & DOOR_TOGGLES)
        if self.key or self._toggles:
            self.wait_ticks = FOREVER
        # A door's message is for a player who finds it shut.
        self._notice: Final = f"You need the {self._colour} key" if self.key else self.message
        self.message = ""
        corners = [corner for mover in self.movers for corner in (mover.solid.mins, mover.solid.maxs)]
        mins, maxs = bounds(corners)
        reach = _DOOR_FIELD if self.automatic else _CONTACT
        self.sensor = box_sensor(mins - reach, maxs + reach)

    def touch(self, world: World, body: Body) -> None:
        vitals = world.vitals[body.entity]
        if self.automatic:
            self._open(world, body.entity)
        elif vitals.keys & self.key and not self._is_out(world):
            vitals.keys &= ~self.key
            world.events.append(Reached(body.entity, Milestone.UNLOCKED, self.entity))
            self._open(world, body.entity)

    def on_enter(self, world: World, actor: int) -> None:
        if self._notice and self.state(world) == self.initial:
            world.events.append(HintShown(actor, self._notice))

    def activate(self, world: World, actor: int) -> None:
        if self._toggles and self._is_out(world):
            self._go_back(world, self.progress(self.state(world), world.tick))
        else:
            self._open(world, actor)

    def _open(self, world: World, actor: int) -> None:
        if self._set_off(world):
            self.fire(world, actor)


class Lift(BinaryMover):
    """Rests at the bottom. One with a name is held at the top until it is fired, and then works as usual."""

    def __init__(self, entity: Entity) -> None:
        low, high = solid_of(entity).mins, solid_of(entity).maxs
        height = entity.number("height") or high.z - low.z - _LIFT_LIP
        super().__init__([entity], [(Vec3(0.0, 0.0, -height), ZERO)])
        if entity.text("targetname"):
            self.initial = LogicState(since_tick=-self.travel_ticks - 1, until_tick=FOREVER)
        east = min(_LIFT_INSET, (high.x - low.x) * 0.5 - 0.5)
        north = min(_LIFT_INSET, (high.y - low.y) * 0.5 - 0.5)
        bottom, top = min(0.0, -height), max(0.0, -height) + _LIFT_LIP
        self.sensor = box_sensor(low + Vec3(east, north, bottom), high + Vec3(-east, -north, top))

    def touch(self, world: World, body: Body) -> None:
        mover = self.movers[0]
        is_above = body.position.z > mover.solid.mins.z + mover.offset.z
        if is_above and (self._is_out(world) or self.progress(self.state(world), world.tick) == 0):
            self._set_off(world)

    def activate(self, world: World, actor: int) -> None:
        state = self.state(world)
        if state.until_tick == FOREVER:
            self._go_back(world, self.progress(state, world.tick))


class PushButton(BinaryMover):
    def __init__(self, entity: Entity) -> None:
        super().__init__([entity], [(ZERO, slide_of(entity))])
        self.shootable = entity.number("health") > 0.0
        if not self.shootable:
            self.sensor = box_sensor(solid_of(entity).mins - _CONTACT, solid_of(entity).maxs + _CONTACT)

    def touch(self, world: World, body: Body) -> None:
        self.activate(world, body.entity)

    def activate(self, world: World, actor: int) -> None:
        if self.progress(self.state(world), world.tick) == 0 and not self._is_out(world):
            self._go_out(world, 0)
            self.fire(world, actor, self.travel_ticks)
