"""Path movers: trains, crushers and bobbing platforms, which follow a track by a clock of their own."""

from bisect import bisect_right
from typing import Final

from overtick.geom.angles import TURN, sine
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Entity
from overtick.sim.damage import FATAL
from overtick.sim.map_logic.entity import (
    FOREVER,
    LogicEntity,
    mover_of,
    slide_of,
    solid_of,
    speed_of,
    travel_ticks,
    wait_ticks,
)
from overtick.sim.replicated import LogicState
from overtick.sim.units import snapped, ticks
from overtick.sim.world import World


class Track:
    """Offsets at rising times, joined by straight lines. Past the last time it goes back to `loop_time`."""

    def __init__(self, start: Vec3) -> None:
        self.times: Final = [0]
        self.offsets: Final = [start]
        self.halts: Final[list[int]] = []  # Times at which the clock stops until the mover is fired.
        self.loop_time = 0

    def add(self, duration_ticks: int, offset: Vec3) -> None:
        if duration_ticks == FOREVER:
            self.halts.append(self.times[-1])
        elif duration_ticks > 0:
            self.times.append(self.times[-1] + duration_ticks)
            self.offsets.append(offset)

    def period(self) -> int:
        return self.times[-1] - self.loop_time

    def offset_at(self, time: int) -> Vec3:
        time = self._wrapped(time)
        leg = bisect_right(self.times, time)
        if leg == len(self.times):
            return self.offsets[-1]
        start, end = self.times[leg - 1], self.times[leg]
        return self.offsets[leg - 1].lerp(self.offsets[leg], (time - start) / (end - start))

    def ticks_to_halt(self, time: int) -> int:
        """From a time to the first halt after it; FOREVER if there is none."""
        now = self._wrapped(time)
        next_lap = [halt + self.period() for halt in self.halts if halt > self.loop_time]
        return min([halt - now for halt in self.halts + next_lap if halt > now], default=FOREVER)

    def _wrapped(self, time: int) -> int:
        if time <= self.times[-1] or not self.period():
            return time
        return self.loop_time + (time - self.loop_time) % self.period()


class PathMover(LogicEntity):
    """Its clock reads 0 at `since_tick` and stands still from `until_tick`. With a name it starts stopped."""

    def __init__(self, entity: Entity, track: Track) -> None:
        super().__init__([entity])
        self.movers = [mover_of(entity)]
        self.track: Final = track
        self.initial = LogicState(since_tick=-round(entity.number("phase") % 1.0 * track.period()))
        self._starts_itself: Final = not entity.text("targetname")

    def clock(self, state: LogicState, tick: int) -> int:
        return max(0, min(tick, state.until_tick) - state.since_tick)

    def offset_at(self, state: LogicState, tick: int, part: int) -> Vec3:
        return snapped(self.track.offset_at(self.clock(state, tick)))

    def stops(self, part: int) -> list[Vec3]:
        return [snapped(offset) for offset in dict.fromkeys(self.track.offsets)]

    def prepare(self, world: World) -> bool:
        # It starts with the match, not with the server, so that every match has the same first lap.
        if self._starts_itself and self.entity not in world.logic_states:
            self.activate(world, 0)
        return world.tick <= self.state(world).until_tick

    def blocked(self, world: World) -> None:
        state = self.state(world)
        self.update(world, since_tick=state.since_tick + 1, until_tick=min(FOREVER, state.until_tick + 1))

    def activate(self, world: World, actor: int) -> None:
        state = self.state(world)
        if world.tick >= state.until_tick:
            time = self.clock(state, world.tick)
            until_tick = min(FOREVER, world.tick + self.track.ticks_to_halt(time))
            self.update(world, since_tick=world.tick - time, until_tick=until_tick)


class PathCorner:
    """A `path_corner`, read once for all the trains that pass it."""

    def __init__(self, entity: Entity) -> None:
        self.origin: Final = entity.origin
        self.wait_ticks: Final = wait_ticks(entity)
        self.target: Final = entity.text("target")


class Train(PathMover):
    def __init__(self, entity: Entity, corners: dict[str, PathCorner]) -> None:
        super().__init__(entity, _train_track(entity, corners))


class Crusher(PathMover):
    def __init__(self, entity: Entity) -> None:
        slide, pause_ticks = slide_of(entity), wait_ticks(entity)
        track = Track(ZERO)
        for end in (slide, ZERO):
            track.add(travel_ticks(speed_of(entity), slide.length()), end)
            track.add(pause_ticks, end)
        super().__init__(entity, track)
        self.block_damage = FATAL


class BobbingPlatform(PathMover):
    def __init__(self, entity: Entity) -> None:
        swing = entity.direction() * entity.number("height")
        # The cycle is never so short that the swing outruns a mover's top speed.
        period = max(ticks(entity.number("speed")), round(swing.length() * 0.5), 4)
        track = Track(ZERO)
        track.add(period // 4, swing)
        track.add(period // 2, -swing)
        track.add(period - period // 4 - period // 2, ZERO)
        super().__init__(entity, track)
        self._swing: Final = swing

    def offset_at(self, state: LogicState, tick: int, part: int) -> Vec3:
        period = self.track.period()
        return snapped(self._swing * sine(self.clock(state, tick) % period * TURN // period))


def _train_track(train: Entity, corners: dict[str, PathCorner]) -> Track:
    """Follows the corners until they end, or until one repeats."""
    anchor = train.shape.pivot or solid_of(train).mins
    corner = corners.get(train.text("target"))
    track = Track(ZERO if corner is None else corner.origin - anchor)
    speed = speed_of(train)
    departures: dict[PathCorner, int] = {}
    while corner is not None:
        track.loop_time = departures.get(corner, track.times[-1])
        if corner in departures:
            break
        departures[corner] = track.loop_time
        corner = corners.get(corner.target)
        if corner is not None:
            offset = corner.origin - anchor
            track.add(travel_ticks(speed, offset.distance(track.offsets[-1])), offset)
            track.add(corner.wait_ticks, offset)
    return track
