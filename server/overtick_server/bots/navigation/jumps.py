"""Jump and drop edges: finds the landings beyond a place where a walk or a swim had to stop."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.movement import JUMP_SPEED, SPEED
from overtick.sim.slide import STEP_HEIGHT, is_ground
from overtick_server.bots.navigation.kinds import DROP, IN_WATER, RUN_JUMP, WALK
from overtick_server.bots.navigation.samples import CELL, NavSamples, SampleNode
from overtick_server.bots.navigation.steering import flight_seconds
from overtick_server.bots.navigation.terrain import ARRIVED, Terrain
from overtick_server.bots.navigation.zones import DEADLY

# The heights of flight to scan: a jump plus a step up, through a window, and under a lintel.
_HEIGHTS: Final = [61.0, 32.0, 0.0]
_BANK_HEIGHTS: Final = [72.0, 32.0]
_REACH: Final = 384.0
_BANK_REACH: Final = 80.0
_DEPTH: Final = 2048.0
_FOOTHOLD: Final = 28.0  # A jump aims this far past the first ground, so as not to land on the brink.
_STANDING_JUMP: Final = 44.0  # A higher ledge must be met at speed, to step up in the air.
_RUN_UP: Final = 48.0
_PATCH: Final = 128.0  # One jump edge is enough between two patches of ground of this size.
_TRIES_MAX: Final = 3
_DROP_PENALTY: Final = 24
_JUMP_PENALTY: Final = 96

Patch = tuple[int, int, int]
Patches = tuple[Patch, Patch]


class JumpFinder:
    def __init__(self, samples: NavSamples) -> None:
        self._samples: Final = samples
        self._tries: Final[dict[Patches, int]] = {}

    def explore(self, node: SampleNode, takeoff: Vec3, way: Vec3) -> None:
        """Adds the jumps from `takeoff`, where a walk from the node in the direction `way` stopped."""
        terrain, in_water = self._samples.terrain, bool(node.flags & IN_WATER)
        heights, reach = (_BANK_HEIGHTS, _BANK_REACH) if in_water else (_HEIGHTS, _REACH)
        for target in landings(terrain, takeoff, way, heights, reach):
            if not _is_in_range(takeoff, target) or (in_water and terrain.is_water(target)):
                continue
            patches = patch_of(takeoff), patch_of(target)
            tries = self._tries.get(patches, 0)
            if tries < _TRIES_MAX:
                self._tries[patches] = _TRIES_MAX if self._cross(node, takeoff, way, target) else tries + 1

    def _cross(self, node: SampleNode, takeoff: Vec3, way: Vec3, target: Vec3) -> bool:
        samples = self._samples
        if node.flags & IN_WATER:
            return samples.try_flight(WALK, node, target, 0, node.position)
        known = samples.find(target) if samples.terrain.portal(target) is None else None
        if known is not None and samples.terrain.is_firm(known.position):
            target = known.position
        gap, height = (target - takeoff).flat_length(), target.z - takeoff.z
        start = node
        if gap > 3.0 * CELL or height > _STANDING_JUMP:
            # Spikes need an early take-off, and so a longer run-up.
            over_spikes = samples.terrain.harm(takeoff.along(way, CELL)) >= DEADLY
            start = run_up_node(samples, node, takeoff.along(way, -_RUN_UP * (2.0 if over_spikes else 1.0)))
        falls_there = height < 0.0 and gap < SPEED * flight_seconds(0.0, height) + CELL
        if falls_there and samples.try_flight(DROP, start, target, _DROP_PENALTY, start.position):
            return True
        return samples.try_flight(RUN_JUMP, start, target, _JUMP_PENALTY + int(gap), start.position)


def landings(terrain: Terrain, takeoff: Vec3, way: Vec3, heights: list[float], reach: float) -> list[Vec3]:
    """A landing point on each separate floor that lies ahead, under a flight at one of these heights."""
    found: list[Vec3] = []
    distance, last_z = 12.0, takeoff.z + _DEPTH
    for height in heights:
        top = terrain.sweep(takeoff, takeoff.raised(height)).end
        clear = terrain.sweep(top, top.along(way, reach)).fraction * reach
        while distance < clear + CELL and clear > 1.0:
            above = top.along(way, min(distance, clear))
            landing = _below(terrain, above)
            if landing is not None and abs(landing.z - last_z) > STEP_HEIGHT + 14.0:
                inland = _below(terrain, above.along(way, max(0.0, min(_FOOTHOLD, clear - distance))))
                level = inland is not None and abs(inland.z - landing.z) <= STEP_HEIGHT
                found.append(inland if inland is not None and level else landing)
            last_z = takeoff.z + _DEPTH if landing is None else landing.z
            distance += CELL
    return found


def _below(terrain: Terrain, above: Vec3) -> Vec3 | None:
    floor = terrain.sweep(above, above.raised(-_DEPTH))
    portal = terrain.portal_below(above, floor.end.z)
    if portal is not None:
        return portal
    return floor.end if is_ground(floor) and terrain.harm(floor.end) < DEADLY else None


def run_up_node(samples: NavSamples, node: SampleNode, place: Vec3) -> SampleNode:
    """The node where a run-up starts: the one at `place` if that can be walked to, or else `node`."""
    probe = samples.terrain.walk(node.position, place)
    behind = samples.find(probe.end) if probe.outcome == ARRIVED else None
    return behind if behind is not None and behind.stop is node.stop and not behind.flags & IN_WATER else node


def _is_in_range(takeoff: Vec3, landing: Vec3) -> bool:
    seconds = flight_seconds(JUMP_SPEED, landing.z - takeoff.z - STEP_HEIGHT)
    return (landing - takeoff).flat_length() < SPEED * seconds + CELL + _FOOTHOLD


def patch_of(point: Vec3) -> Patch:
    return int(point.x // _PATCH), int(point.y // _PATCH), int(point.z // CELL)
