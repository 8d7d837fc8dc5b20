"""Slide move: moves a body along its velocity for one tick, along walls and up steps."""

from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.trace import GAP, Trace
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MINS, Body, Hitbox
from overtick.sim.space import Space
from overtick.sim.units import DT

STEP_HEIGHT: Final = 18.0
GROUND_NORMAL_Z_MIN: Final = 0.7
_BUMPS_MAX: Final = 4
_NO_WALLS: Final[list[Vec3]] = []
_STEP_PROBE: Final = 4.0 * GAP
_OVERCLIP: Final = 1.001  # Clips slightly away from a wall, so that rounding cannot steer back into it.


def sweep(space: Space, body: Body, end: Vec3, others: list[Hitbox]) -> Trace:
    return space.trace(body.position, end, MINS, body.maxs(), MASK_PLAYER, others)


def is_ground(trace: Trace) -> bool:
    return trace.fraction < 1.0 and trace.normal.z >= GROUND_NORMAL_Z_MIN


def slide_and_step(space: Space, body: Body, others: list[Hitbox]) -> None:
    """Slides; if something was in the way, tries again a step higher and keeps whichever got further."""
    start, velocity = body.position, body.velocity
    walls = _slide(space, body, others)
    if not walls:
        return
    low_end, low_velocity = body.position, body.velocity

    body.position, body.velocity = start, velocity.with_z(0.0)
    body.position = sweep(space, body, start.raised(STEP_HEIGHT), others).end
    climbed = body.position.z - start.z
    _slide(space, body, others)
    landing = sweep(space, body, body.position.raised(-climbed), others)
    met_riser = any(wall.z < GROUND_NORMAL_Z_MIN for wall in walls)
    if met_riser and landing.fraction == 1.0 and low_end.z < start.z:
        # A falling body may have begun the tick above the step whose edge it caught.
        landing = sweep(space, body, body.position.with_z(low_end.z), others)

    if is_ground(landing) and (landing.end - start).flat_length() > (low_end - start).flat_length() + 0.01:
        body.position = landing.end
        body.velocity = body.velocity.with_z(max(velocity.z, 0.0))
    elif met_riser and _is_short_of_step(space, body, low_end, low_velocity, others):
        # It keeps its speed, with which the next tick climbs the step.
        body.position, body.velocity = low_end, body.velocity.with_z(low_velocity.z)
    else:
        body.position, body.velocity = low_end, low_velocity


def _is_short_of_step(
    space: Space, raised: Body, low_end: Vec3, low_velocity: Vec3, others: list[Hitbox]
) -> bool:
    """Whether a step was met so late in the tick that the raised body did not get over its edge."""
    lost = (raised.velocity - low_velocity).with_z(0.0)
    if (raised.position - low_end).flat_length() > _STEP_PROBE * 0.5 or lost.length() * DT < _STEP_PROBE:
        return False
    over = sweep(space, raised, raised.position.along(lost.unit(), _STEP_PROBE), others).end
    below = over.with_z(low_end.z - GAP)
    return is_ground(space.trace(over, below, MINS, raised.maxs(), MASK_PLAYER, others))


def _slide(space: Space, body: Body, others: list[Hitbox]) -> list[Vec3]:
    """Returns the normals of what was hit."""
    time_left = DT
    wanted = body.velocity
    walls = _NO_WALLS
    for _ in range(_BUMPS_MAX):
        trace = sweep(space, body, body.position.along(body.velocity, time_left), others)
        body.position = trace.end
        if trace.fraction == 1.0:
            break
        time_left -= time_left * trace.fraction
        walls = [*walls, trace.normal]
        body.velocity = _along_walls(wanted, walls)
    return walls


def _along_walls(velocity: Vec3, walls: list[Vec3]) -> Vec3:
    """Clips a velocity so that it enters none of the walls: along one wall, along a crease, or to zero."""
    for wall in walls:
        clipped = velocity.along(wall, -velocity.dot(wall) * _OVERCLIP)
        if velocity.dot(wall) < 0.0 and _clears(clipped, walls):
            return clipped
    newest = walls[-1]
    for wall in walls:
        crease = newest.cross(wall)
        if crease.dot(crease) > 1e-6:
            crease = crease.unit()
            clipped = crease * crease.dot(velocity)
            if _clears(clipped, walls):
                return clipped
    return ZERO


def _clears(velocity: Vec3, walls: list[Vec3]) -> bool:
    return all(velocity.dot(wall) >= -1e-6 for wall in walls)
