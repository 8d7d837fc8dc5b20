"""Player movement for one tick, Quake style. The server, prediction and navigation all call `move`."""

from math import sqrt
from typing import Final

from overtick.geom.angles import cosine, direction, sine
from overtick.geom.contents import MASK_LIQUID
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.command import CROUCH, FULL, JUMP, Command
from overtick.sim.components import AIR, DRY, MAXS, MINS, SUBMERGED, SWIMMING, WADING, Body, Hitbox
from overtick.sim.slide import STEP_HEIGHT, is_ground, slide_and_step, sweep
from overtick.sim.space import NOBODY, Space
from overtick.sim.units import DT, snapped

SPEED: Final = 320.0
CROUCH_SPEED: Final = 140.0
SNEAKING_SPEED: Final = 150.0  # Slower than this, a player makes no footsteps.
STRIDE: Final = 105.0
SWIM_SPEED: Final = 200.0
FLY_SPEED: Final = 640.0
SPEED_MAX: Final = 8000.0
GROUND_ACCELERATION: Final = 10.0
AIR_ACCELERATION: Final = 1.0
SWIM_ACCELERATION: Final = 5.0
FRICTION: Final = 6.0
WATER_FRICTION: Final = 2.5
STOP_SPEED: Final = 100.0
GRAVITY: Final = 800.0
JUMP_SPEED: Final = 270.0
WATER_EXIT_SPEED: Final = 330.0
SINK_SPEED: Final = 40.0
LIFT_OFF_SPEED: Final = 100.0  # A weaker push upward leaves the feet on the ground.
_GROUND_PROBE: Final = 0.25
_WATER_EXIT_TICKS: Final = 24
_NUDGES: Final = [
    Vec3(x, y, z) * (1.0 / 64.0) for z in (0.0, 1.0, -1.0) for y in (0.0, 1.0, -1.0) for x in (0.0, 1.0, -1.0)
]


def move(space: Space, body: Body, command: Command, others: list[Hitbox] = NOBODY) -> bool:
    """`others` are the actors that could be in the way. Returns whether the body jumped."""
    body.yaw, body.pitch = command.yaw, command.pitch
    speed = body.velocity.length()
    if speed > SPEED_MAX:
        body.velocity = body.velocity * (SPEED_MAX / speed)
    start, jumped = body.position, False
    if body.flying:
        _fly(body, command)
    else:
        _crouch(space, body, bool(command.buttons & CROUCH) and body.depth < SWIMMING, others)
        if body.depth >= SWIMMING:
            _swim(space, body, command, others)
        else:
            jumped = _run(space, body, command, others)
        _measure_depth(space, body)
    body.skid_ticks = max(0, body.skid_ticks - 1)
    body.position, body.velocity = snapped(body.position), snapped(body.velocity)
    if not body.flying and body.position != start and space.is_solid(body.position, body.maxs()):
        _step_out(space, body, start)
    return jumped


def _step_out(space: Space, body: Body, start: Vec3) -> None:
    """Frees a body from a slanted wall, into which rounding can push it a little in every tick."""
    for nudge in _NUDGES:
        if not space.is_solid(body.position + nudge, body.maxs()):
            body.position = body.position + nudge
            return
    if not space.is_solid(start, body.maxs()):
        body.position = start


def _run(space: Space, body: Body, command: Command, others: list[Hitbox]) -> bool:
    jumped = body.ground != AIR and bool(command.buttons & JUMP)
    if jumped:
        # Leaving before friction is applied is what lets a chain of jumps keep its speed.
        body.velocity = body.velocity.with_z(max(body.velocity.z, 0.0) + JUMP_SPEED)
    if body.velocity.z > LIFT_OFF_SPEED:
        body.ground = AIR

    pace = float(body.speed_percent) / 100.0
    if body.ground == AIR:
        _accelerate(body, _wish(command, 0, 0.0), SPEED * pace, AIR_ACCELERATION)
        _fall(space, body, others)
        return jumped

    body.velocity = body.velocity.with_z(0.0)
    skidding = body.skid_ticks > 0
    if not skidding:
        _brake(body, FRICTION, STOP_SPEED)
    top_speed = (CROUCH_SPEED if body.crouched else SPEED) * pace
    acceleration = AIR_ACCELERATION if skidding else GROUND_ACCELERATION
    _accelerate(body, _wish(command, 0, 0.0), top_speed, acceleration)
    if body.velocity.x != 0.0 or body.velocity.y != 0.0:
        slide_and_step(space, body, others)
    _find_ground(space, body, STEP_HEIGHT + _GROUND_PROBE, others)
    return False


def _fall(space: Space, body: Body, others: list[Hitbox]) -> None:
    # Half of gravity before the move and half after gives the exact parabola.
    half_pull = GRAVITY * DT * 0.5
    height = body.position.z
    body.velocity = body.velocity.raised(-half_pull)
    sinking = body.velocity.z < 0.0
    slide_and_step(space, body, others)
    wedged = sinking and abs(body.velocity.z) < 0.1 and abs(body.position.z - height) < 0.001
    body.velocity = body.velocity.raised(-half_pull)
    if body.velocity.z <= LIFT_OFF_SPEED:
        _find_ground(space, body, _GROUND_PROBE, others)
    if wedged and body.ground == AIR:
        body.ground = 0  # Caught between slopes too steep to stand on: allow a jump out.


def _find_ground(space: Space, body: Body, reach: float, others: list[Hitbox]) -> None:
    """Snaps the feet to ground within reach, which keeps a player on stairs and slopes going down."""
    trace = sweep(space, body, body.position.raised(-reach), others)
    if is_ground(trace):
        body.position, body.ground = trace.end, trace.entity
        body.velocity = body.velocity.with_z(0.0)
    else:
        body.ground = AIR


def _swim(space: Space, body: Body, command: Command, others: list[Hitbox]) -> None:
    if body.skid_ticks == 0:
        _brake(body, WATER_FRICTION, 0.0)
    wish = _wish(command, command.pitch, _rise(command))
    if wish == ZERO:
        wish = Vec3(0.0, 0.0, -SINK_SPEED / SWIM_SPEED)
    _accelerate(body, wish, SWIM_SPEED * (float(body.speed_percent) / 100.0), SWIM_ACCELERATION)
    if body.depth == SWIMMING and command.forward > 0 and _faces_a_bank(space, body):
        body.velocity = body.velocity.with_z(WATER_EXIT_SPEED)
        body.skid_ticks = _WATER_EXIT_TICKS
    slide_and_step(space, body, others)
    body.ground = AIR
    if body.velocity.z <= 0.0:
        _find_ground(space, body, _GROUND_PROBE, others)


def _faces_a_bank(space: Space, body: Body) -> bool:
    ahead = body.position.along(direction(body.yaw, 0), 8.0)
    return space.is_solid(ahead, MAXS) and not space.is_solid(ahead.raised(64.0), MAXS)


def _fly(body: Body, command: Command) -> None:
    _brake(body, FRICTION, STOP_SPEED)
    _accelerate(body, _wish(command, command.pitch, _rise(command)), FLY_SPEED, GROUND_ACCELERATION)
    body.position = body.position.along(body.velocity, DT)


def _rise(command: Command) -> float:
    return (1.0 if command.buttons & JUMP else 0.0) - (1.0 if command.buttons & CROUCH else 0.0)


def _wish(command: Command, pitch: int, rise: float) -> Vec3:
    """Returns the wish direction. It is at most 1 long, so that diagonals are no faster."""
    forward, side = float(command.forward) / FULL, float(command.side) / FULL
    east, north = cosine(command.yaw), sine(command.yaw)
    if pitch != 0:
        rise += forward * sine(pitch)
        forward *= cosine(pitch)
    scale = 1.0 / max(1.0, sqrt(forward * forward + side * side + rise * rise))
    x, y = east * forward + north * side, north * forward - east * side
    return Vec3(x * scale, y * scale, rise * scale)


def _accelerate(body: Body, wish: Vec3, top_speed: float, acceleration: float) -> None:
    """Only the speed along the wish is capped, so wishing sideways in the air gains speed: strafe-jumping."""
    effort = wish.length()
    if effort == 0.0:
        return
    wanted = top_speed * effort
    lacking = wanted - body.velocity.dot(wish) / effort
    if lacking > 0.0:
        body.velocity = body.velocity.along(wish, min(lacking, acceleration * wanted * DT) / effort)


def _brake(body: Body, friction: float, stop_speed: float) -> None:
    speed = body.velocity.length()
    if speed > 0.0:
        slower = max(0.0, speed - max(speed, stop_speed) * friction * DT)
        body.velocity = body.velocity * (slower / speed)


def _crouch(space: Space, body: Body, wanted: bool, others: list[Hitbox]) -> None:
    if wanted:
        body.crouched = True
    elif body.crouched:
        headroom = sweep(space, body, body.position.raised(MAXS.z - body.maxs().z), others)
        body.crouched = headroom.fraction < 1.0 and (
            space.is_solid(body.position, MAXS) or headroom.entity in [other.entity for other in others]
        )


def _measure_depth(space: Space, body: Body) -> None:
    body.liquid = space.level.contents(body.position.raised(MINS.z + 1.0), MASK_LIQUID)
    if not body.liquid:
        body.depth = DRY
    elif not space.level.contents(body.position, MASK_LIQUID):
        body.depth = WADING
    else:
        body.depth = SUBMERGED if space.level.contents(body.eye(), MASK_LIQUID) else SWIMMING
