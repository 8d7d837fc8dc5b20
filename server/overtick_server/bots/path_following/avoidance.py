"""Local avoidance: short runs off the route, round another player, out of a jam or back to the graph."""

from typing import Final

from overtick.geom.angles import TURN, direction
from overtick.geom.vec import UP, ZERO, Vec3
from overtick.sim.command import JUMP
from overtick.sim.components import AIR, MAXS, SWIMMING, Hitbox
from overtick.sim.movement import SPEED
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.steering import Controls
from overtick_server.bots.navigation.terrain import ARRIVED, BLOCKED

_NOTICE: Final = 72.0
_CLEARANCE: Final = 46.0  # Two boxes clear each other at this distance, even corner to corner.
_SWERVE_TICKS: Final = 24
_RETREAT: Final = 112.0
_RETREAT_TICKS: Final = 48
_RETREAT_TRIES: Final = 6


class LocalAvoidance(BotPart):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._target = ZERO
        self._until_tick = 0
        self._hops = False

    def is_active(self) -> bool:
        return self.world.tick < self._until_tick

    def stop(self) -> None:
        self._until_tick = 0

    def steer(self, controls: Controls) -> None:
        body, line = self.body, self._target - self.body.position
        controls.release()
        if body.depth >= SWIMMING:
            controls.swim(line)
        elif body.ground == AIR:
            controls.glide(body, self._target)
        elif line.flat_length() > 8.0:
            controls.run(body, line, min(SPEED, 100.0 + 8.0 * line.flat_length()))
            blocked = body.velocity.flat_length() < 10.0 and self.world.tick % 16 == 0
            controls.buttons = JUMP if self._hops and blocked else 0
        elif not self._hops:
            self.stop()

    def pass_by(self, target: Vec3) -> Hitbox | None:
        """Swerves round a player who is in the way to the target, if there is room. Returns that player."""
        at = self.body.position
        for other in self.world.space.hitboxes_near(at, _NOTICE, self.actor):
            line, offset = (target - at).with_z(0.0), other.position - at
            ahead = line.unit()
            right = ahead.cross(UP)
            in_lane = abs(offset.dot(right)) < _CLEARANCE - 8.0 and abs(offset.z) < _CLEARANCE
            if in_lane and 0.0 < offset.dot(ahead) < line.length() + _CLEARANCE * 0.5:
                # Two bots that meet head on both keep to the right.
                side = -_CLEARANCE if offset.dot(right) > 4.0 else _CLEARANCE
                for aside in (side, -side):
                    if self._try(other.position.along(right, aside), _SWERVE_TICKS, hops=False):
                        return other
        return None

    def retreat(self) -> bool:
        """Backs away from a crowd, if there is safe ground. A random pause lets one bot of a jam go first."""
        at, away = self.body.position, ZERO
        for other in self.world.space.hitboxes_near(at, _NOTICE, self.actor):
            away = away + (at - other.position).with_z(0.0).unit()
        ticks = int(_RETREAT_TICKS * (1.0 + self.random.random() * min(1.0, away.length())))
        for attempt in range(_RETREAT_TRIES):
            way = direction(int(self.random.random() * TURN), 0).along(away.unit(), 1.5 / (1 + attempt))
            if self._try(at.along(way.unit(), _RETREAT), ticks, hops=True):
                return True
        return False

    def dash(self, target: Vec3) -> None:
        """Runs straight at a place, without checking the ground between."""
        self._target, self._until_tick, self._hops = target, self.world.tick + _RETREAT_TICKS, True

    def _try(self, target: Vec3, ticks: int, hops: bool) -> bool:
        probe = self.terrain.walk(self.body.position, target, careful=True)
        shortfall = (target - probe.end).flat_length()
        squeezes_by = probe.outcome == BLOCKED and shortfall < _CLEARANCE - 2.0 * MAXS.x
        if not (probe.outcome == ARRIVED or squeezes_by) or probe.penalty:
            return False
        self._target, self._until_tick, self._hops = probe.end, self.world.tick + ticks, hops
        return True
