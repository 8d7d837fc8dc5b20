"""Steering behaviours, one for each kind of edge. Sampling tests an edge with the steering that bots use."""

from math import sqrt
from typing import Final

from overtick.geom.angles import PITCH_MAX, cosine, sine
from overtick.geom.vec import UP, ZERO, Vec3
from overtick.sim.command import CROUCH, FIRE, FULL, JUMP, KEEP_WEAPON, Command
from overtick.sim.components import AIR, SWIMMING, Body
from overtick.sim.movement import AIR_ACCELERATION, GRAVITY, JUMP_SPEED, SPEED
from overtick.sim.slide import is_ground
from overtick.sim.units import DT
from overtick_server.bots.navigation import kinds
from overtick_server.bots.navigation.graph import NavEdge
from overtick_server.bots.navigation.terrain import Terrain, is_airborne
from overtick_server.bots.navigation.zones import DEADLY

GOING: Final = 0
DONE: Final = 1
FAILED: Final = 2

ROCKET_JUMP_SPEED: Final = 660.0  # The upward speed from a jump and a rocket at the feet.
# The speed to hold along the wish direction. Just under the cap, all of the acceleration counts.
_STRAFE_SPEED: Final = SPEED - 10.0
_NEAR: Final = 20.0
_NEAR_EXACTLY: Final = 6.0
_LEVEL: Final = 40.0  # Heights that differ by less are one floor.
_LANDING_SLACK: Final = 96.0
_CLEARING_S: Final = 0.06  # The time from take-off until the feet are above spikes.
_GRIP: Final = 1.0 / 60.0  # The steering input for each unit a second by which the velocity is off.


class Controls:
    """A bot's movement input, in world space, so that it is independent of where the bot looks.

    `wish` is the wish direction: horizontal, and at most 1 long. `fires_down` asks for a shot at the feet.
    """

    def __init__(self) -> None:
        self.wish = ZERO
        self.buttons = 0
        self.fires_down = False

    def release(self) -> None:
        self.wish, self.buttons, self.fires_down = ZERO, 0, False

    def run(self, body: Body, line: Vec3, speed: float) -> None:
        """Runs along a line, and corrects any sideways drift."""
        wanted = line.with_z(0.0).unit() * speed
        wish = (wanted * (1.0 / SPEED)).along(wanted - body.velocity.with_z(0.0), _GRIP)
        self.wish = wish * (1.0 / max(1.0, wish.length()))

    def glide(self, body: Body, target: Vec3) -> None:
        """Steers in the air so as to come down on the target."""
        seconds = flight_seconds(body.velocity.z, target.z - body.position.z)
        error = ((target - body.position) * (1.0 / seconds) - body.velocity).with_z(0.0)
        self.wish = error.unit() if error.flat_length() > 4.0 else ZERO

    def strafe(self, body: Body, target: Vec3) -> None:
        """Air-strafes: gains speed by steering across the flight, on the side where the target is."""
        way = body.velocity.with_z(0.0).unit()
        across = UP.cross(way) * (1.0 if way.cross(target - body.position).z > 0.0 else -1.0)
        ahead = _STRAFE_SPEED / max(_STRAFE_SPEED, body.velocity.flat_length())
        self.wish = (way * ahead).along(across, sqrt(1.0 - ahead * ahead))

    def swim(self, line: Vec3) -> None:
        self.wish = line.with_z(0.0) * (1.0 / max(8.0, line.flat_length()))
        self.buttons = JUMP if line.z > 4.0 else CROUCH if line.z < -4.0 else 0

    def command(self, yaw: int, pitch: int, buttons: int = 0, select: int = KEEP_WEAPON) -> Command:
        east, north, wish = cosine(yaw) * FULL, sine(yaw) * FULL, self.wish
        forward, side = int(wish.x * east + wish.y * north), int(wish.x * north - wish.y * east)
        if self.fires_down:
            pitch, buttons = -PITCH_MAX, FIRE
        return Command(forward, side, self.buttons | buttons, yaw, pitch, select)


def flight_seconds(rise_speed: float, height: float) -> float:
    """The time until a body comes down to this height above its start, or peaks below that height."""
    square = rise_speed * rise_speed - 2.0 * GRAVITY * height
    return max(0.05, (rise_speed + sqrt(max(0.0, square))) / GRAVITY)


class Steering:
    """Walks or swims to the edge's target. With `halts` it stops right there, ready for a harder move."""

    def __init__(self, edge: NavEdge, terrain: Terrain) -> None:
        self.edge: Final = edge
        self.terrain: Final = terrain
        self.halts = False

    def is_committed(self) -> bool:
        """Whether it would be dangerous to do anything else now. Only a walk can be broken off."""
        return self.edge.kind != kinds.WALK

    def steer(self, body: Body, controls: Controls) -> int:
        """Sets the controls for one tick, and returns GOING, DONE or FAILED."""
        line = self.edge.target - body.position
        distance = line.flat_length()
        controls.buttons, controls.fires_down = 0, False
        if body.depth >= SWIMMING:
            controls.swim(line)
            return DONE if line.length() < _NEAR else GOING
        if body.ground == AIR:
            self.fly(body, controls)
            return GOING
        controls.buttons = CROUCH if self.terrain.must_duck(body.position, line) else 0
        controls.run(body, line, min(SPEED, 70.0 + distance * 8.0) if self.halts else SPEED)
        if distance < (_NEAR_EXACTLY if self.halts else _NEAR):
            return DONE if abs(line.z) < _LEVEL else FAILED
        return FAILED if line.z > _LEVEL + distance * 2.0 else GOING

    def fly(self, body: Body, controls: Controls) -> None:
        controls.glide(body, self.edge.target)


class AirSteering(Steering):
    """Comes down on the target, as after a jump pad, and walks the last steps."""

    def __init__(self, edge: NavEdge, terrain: Terrain) -> None:
        super().__init__(edge, terrain)
        self.flown = False

    def steer(self, body: Body, controls: Controls) -> int:
        line = self.edge.target - body.position
        if body.depth >= SWIMMING and self.terrain.is_water(self.edge.target):
            return DONE
        if body.ground == AIR:
            self.flown = self.flown or body.depth < SWIMMING
        elif not self.flown:
            controls.buttons = 0
            self.take_off(body, line, controls)
            return GOING
        elif line.flat_length() > _LANDING_SLACK or abs(line.z) > _LEVEL + line.flat_length() * 0.5:
            return FAILED
        return super().steer(body, controls)

    def take_off(self, body: Body, line: Vec3, controls: Controls) -> None:
        self.flown = True


class DropSteering(AirSteering):
    """Runs off an edge, no faster than it takes to reach the target."""

    def take_off(self, body: Body, line: Vec3, controls: Controls) -> None:
        controls.run(body, line, max(90.0, min(SPEED, line.flat_length() / flight_seconds(0.0, line.z))))
        self.flown = line.length() < _NEAR


class JumpSteering(AirSteering):
    """Runs up, and jumps as soon as its speed is enough, or else at the last moment."""

    def __init__(self, edge: NavEdge, terrain: Terrain) -> None:
        super().__init__(edge, terrain)
        self.rise_speed = JUMP_SPEED
        self._run_ticks = 0

    def take_off(self, body: Body, line: Vec3, controls: Controls) -> None:
        controls.run(body, line, SPEED)
        self._run_ticks += 1
        seconds, distance = flight_seconds(self.rise_speed, line.z), max(1.0, line.flat_length())
        speed = (body.velocity.x * line.x + body.velocity.y * line.y) / distance
        gain = min(SPEED - speed, SPEED * AIR_ACCELERATION * seconds * 0.25)
        stalled = self._run_ticks > 12 and speed < 60.0
        if (speed + gain) * seconds >= distance or stalled or self._runs_out_of_ground(body):
            controls.buttons = JUMP

    def _runs_out_of_ground(self, body: Body) -> bool:
        ahead = self.terrain.sweep(body.position, body.position.along(body.velocity, 2.0 * DT))
        floor = self.terrain.floor(ahead.end)
        soon = floor.end.along(body.velocity, _CLEARING_S)
        return not is_ground(floor) or max(self.terrain.harm(floor.end), self.terrain.harm(soon)) >= DEADLY


class StrafeJumpSteering(JumpSteering):
    """Gathers speed in the air for as long as it would come down short."""

    def fly(self, body: Body, controls: Controls) -> None:
        line, speed = self.edge.target - body.position, body.velocity.flat_length()
        if speed * flight_seconds(body.velocity.z, line.z) < line.flat_length() and speed > _STRAFE_SPEED:
            controls.strafe(body, self.edge.target)
        else:
            controls.glide(body, self.edge.target)


class RocketJumpSteering(StrafeJumpSteering):
    """A rocket jump. The navigator starts it only once the launcher is ready."""

    def take_off(self, body: Body, line: Vec3, controls: Controls) -> None:
        self.rise_speed = ROCKET_JUMP_SPEED
        super().take_off(body, line, controls)
        controls.fires_down = controls.buttons == JUMP


class TeleportSteering(Steering):
    """Releases the controls after a teleporter, until the body has landed."""

    def steer(self, body: Body, controls: Controls) -> int:
        controls.release()
        if is_airborne(body):
            return GOING
        return DONE if body.position.distance(self.edge.target) < _LANDING_SLACK else FAILED


class RideSteering(Steering):
    """Stands on a mover until it has brought the body to the target."""

    def steer(self, body: Body, controls: Controls) -> int:
        controls.release()
        if body.position.distance(self.edge.target) < _NEAR:
            return DONE
        return FAILED if body.ground == 0 else GOING


_STEERING_BY_KIND: Final[dict[int, type[Steering]]] = {
    kinds.WALK: Steering,
    kinds.DROP: DropSteering,
    kinds.RUN_JUMP: JumpSteering,
    kinds.PAD: AirSteering,
    kinds.TELEPORT: TeleportSteering,
    kinds.RIDE: RideSteering,
    kinds.DASH: Steering,  # A run past a crusher. The navigator picks the moment.
    kinds.STRAFE_JUMP: StrafeJumpSteering,
    kinds.ROCKET_JUMP: RocketJumpSteering,
}


def steering_for(edge: NavEdge, terrain: Terrain) -> Steering:
    return _STEERING_BY_KIND[edge.kind](edge, terrain)
