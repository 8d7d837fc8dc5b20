"""Timing for cyclic movers: when to pass a crusher or board a platform. Players can learn these cycles."""

from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import Vec3
from overtick.sim.components import MAXS, MINS
from overtick.sim.kinds import TICK_MAX
from overtick.sim.map_logic.path_movers import PathMover
from overtick.sim.movement import SPEED
from overtick.sim.replicated import LogicState
from overtick.sim.units import DT

_START_TICKS: Final = 28  # The time that a player loses by starting from rest, plus a margin.
_LOOK_TICKS: Final = 4
_BOARDING_TICKS: Final = 48
_BOARDING_DRIFT: Final = 24.0


def can_cross(crusher: PathMover, state: LogicState, tick: int, start: Vec3, end: Vec3) -> bool:
    """Whether a crusher stays clear of the remaining path of a player who starts to run at this tick."""
    run_ticks = 1 + int(start.distance(end) / (SPEED * DT))
    for elapsed in range(0, _START_TICKS + run_ticks, _LOOK_TICKS):
        offset = crusher.offset_at(state, tick + elapsed, 0)
        player = start.lerp(end, max(0, elapsed - _START_TICKS) / run_ticks)
        trace = crusher.movers[0].solid.trace(player - offset, end - offset, MINS, MAXS, MASK_PLAYER)
        if trace.start_solid or trace.fraction < 1.0:
            return False
    return True


def can_ever_cross(crusher: PathMover, start: Vec3, end: Vec3) -> bool:
    running = LogicState(until_tick=TICK_MAX)
    ticks = range(0, max(1, crusher.track.period()), _LOOK_TICKS)
    return any(can_cross(crusher, running, tick, start, end) for tick in ticks)


def can_board(platform: PathMover, state: LogicState, tick: int, stop: Vec3) -> bool:
    """Whether a platform will still be at this stop when a player has stepped on."""
    return platform.offset_at(state, tick + _BOARDING_TICKS, 0).distance(stop) < _BOARDING_DRIFT
