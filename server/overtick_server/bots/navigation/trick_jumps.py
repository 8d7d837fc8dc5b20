"""Trick jumps: tries strafe-jumps and rocket jumps from where ordinary moves stopped to unsampled ground."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.movement import JUMP_SPEED
from overtick.sim.slide import STEP_HEIGHT
from overtick_server.bots.navigation.jumps import Patches, landings, patch_of, run_up_node
from overtick_server.bots.navigation.kinds import ROCKET_JUMP, STRAFE_JUMP
from overtick_server.bots.navigation.samples import CELL, NavSamples, SampleNode
from overtick_server.bots.navigation.steering import ROCKET_JUMP_SPEED, flight_seconds

_RUN_UP: Final = 96.0
_REACH: Final = 640.0
_SPEED_MAX: Final = 460.0  # The highest average speed over a flight.
_FALL_MAX: Final = 320.0
_TRIES_MAX: Final = 3
_PENALTY: Final = 400
_GAP_PENALTY: Final = 4  # This is added for each unit of the gap, so that the shortest jump is preferred.
_HEIGHTS: Final = {STRAFE_JUMP: [61.0], ROCKET_JUMP: [280.0, 160.0]}


class FrontierPoint:
    """A walk from `node` in the direction `way` stopped at `place`."""

    def __init__(self, node: SampleNode, place: Vec3, way: Vec3) -> None:
        self.node: Final = node
        self.place: Final = place
        self.way: Final = way


class TrickJumps:
    """Finds the edges of one kind: STRAFE_JUMP or ROCKET_JUMP."""

    def __init__(self, samples: NavSamples, kind: int) -> None:
        self._samples: Final = samples
        self._kind: Final = kind
        self._tried_points = 0
        self._tries: Final[dict[Patches, int]] = {}

    def explore(self, frontier: list[FrontierPoint]) -> bool:
        """Tries the points that are new since the last call. Returns whether it added any node."""
        samples, known = self._samples, len(self._samples.nodes)
        for takeoff in frontier[self._tried_points :]:
            samples.pose(None, takeoff.place)
            for target in landings(samples.terrain, takeoff.place, takeoff.way, _HEIGHTS[self._kind], _REACH):
                patches = patch_of(takeoff.place), patch_of(target)
                tries = self._tries.get(patches, 0)
                if tries < _TRIES_MAX and self._is_worth_trying(takeoff.place, target, known):
                    self._tries[patches] = _TRIES_MAX if self._try(takeoff, target) else tries + 1
        self._tried_points = len(frontier)
        return len(samples.nodes) > known

    def _is_worth_trying(self, takeoff: Vec3, target: Vec3, known: int) -> bool:
        line = target - takeoff
        rise_speed = ROCKET_JUMP_SPEED if self._kind == ROCKET_JUMP else JUMP_SPEED
        seconds = flight_seconds(rise_speed, line.z - STEP_HEIGHT)
        if line.z < -_FALL_MAX or line.flat_length() > _SPEED_MAX * seconds + CELL:
            return False
        near = self._samples.around(target, target, CELL)
        sampled = any(node.index < known and abs(node.position.z - target.z) < CELL for node in near)
        return not sampled and self._samples.terrain.is_firm(target)

    def _try(self, takeoff: FrontierPoint, target: Vec3) -> bool:
        start = run_up_node(self._samples, takeoff.node, takeoff.place.along(takeoff.way, -_RUN_UP))
        penalty = _PENALTY + _GAP_PENALTY * int((target - takeoff.place).flat_length())
        return self._samples.try_flight(self._kind, start, target, penalty, takeoff.place)
