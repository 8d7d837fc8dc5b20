"""Combat movement: circle-strafing at the weapon's best range, weaving and dodging, always on safe ground."""

from typing import Final

from overtick.geom.vec import UP, ZERO, Vec3
from overtick.sim.command import JUMP
from overtick.sim.components import AIR, SWIMMING
from overtick.sim.movement import SPEED
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.units import DT
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.steering import Controls
from overtick_server.bots.navigation.terrain import ARRIVED

_STRIDE: Final = 104.0
_STRIDE_TICKS: Final = 32  # Less than it takes to run a stride, so the next is checked in time.
_HOP: Final = 256.0
_HOP_TICKS: Final = 104
_HOP_SPEED: Final = 280.0
_WEAVE_TICKS: Final = 20
_WEAVE_LEAN: Final = 1.3
_REVERSE_CHANCE: Final = 0.3
_WARNING_S: Final = 0.8
_BLAST_REACH: Final = 100.0


class Missile:
    """A projectile that is worth dodging, as it flies just now."""

    def __init__(self, entity: int, owner: int, position: Vec3, velocity: Vec3) -> None:
        self.entity: Final = entity
        self.owner: Final = owner
        self.position: Final = position
        self.velocity: Final = velocity

    def threatens(self, position: Vec3) -> bool:
        if self.position.distance(position) > self.velocity.length() * _WARNING_S + _BLAST_REACH:
            return False
        return self.nearest_to(position).distance(position) < _BLAST_REACH

    def nearest_to(self, position: Vec3) -> Vec3:
        seconds = (position - self.position).dot(self.velocity) / max(1.0, self.velocity.dot(self.velocity))
        return self.position.along(self.velocity, max(0.0, seconds))


class CombatMovement(BotPart):
    """Moves in strides: short runs whose ground is checked before they start."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._side = 1.0
        self._target = ZERO
        self._hops = False
        self._until_tick = 0
        self._lean = ZERO
        self._weave_until = 0

    def is_moving(self) -> bool:
        return self.world.tick < self._until_tick

    def is_idle(self) -> bool:
        """Whether a tick has passed with no new stride, so that a route is worth planning again."""
        return self.world.tick > self._until_tick

    def stop(self) -> None:
        self._until_tick = 0

    def circle(self, enemy: Vec3, best_range: float, hop_chance: float = 0.0) -> None:
        """Starts the next stride, if there is safe ground for one."""
        line = (enemy - self.body.position).with_z(0.0)
        closing = max(-0.8, min(1.6, (line.length() - best_range) / 200.0))
        toward = line.unit()
        if self.random.random() < _REVERSE_CHANCE:
            self._side = -self._side
        hops = self.random.random() < hop_chance
        for _ in range(2):
            way = (toward.cross(UP) * self._side).along(toward, closing)
            if (hops and self._start(way, hops=True)) or self._start(way):
                return
            self._side = -self._side

    def weave(self, controls: Controls) -> None:
        """Zigzags along the route to spoil an enemy's aim, where there is ground to the side."""
        body, tick = self.body, self.world.tick
        if body.ground != 0 or controls.wish.flat_length() < 0.9:
            return
        if tick >= self._weave_until:
            self._weave_until = tick + int(_WEAVE_TICKS * (1.0 + self.random.random()))
            self._side = -self._side
            ahead = controls.wish.unit()
            lean = ahead.cross(UP) * self._side
            is_safe = self._safe_end(body.position.along((ahead + lean).unit(), _STRIDE)) is not None
            self._lean = lean if is_safe else ZERO
        controls.wish = controls.wish.along(self._lean, _WEAVE_LEAN).unit()

    def dodge(self, missile: Missile) -> None:
        at = self.body.position
        across = missile.velocity.cross(UP) if missile.velocity != ZERO else at - missile.position
        if across.dot(at - missile.nearest_to(at)) < 0.0:
            across = -across
        if not self._start(across):
            self._start(-across)

    def steer(self, controls: Controls) -> None:
        body = self.body
        controls.buttons = 0
        if body.ground == AIR:
            controls.glide(body, self._target)
        else:
            line = self._target - body.position
            controls.run(body, line, min(SPEED, line.flat_length() / (8.0 * DT)))
            if self._hops and body.velocity.dot(line.unit()) > _HOP_SPEED:
                self._hops, controls.buttons = False, JUMP

    def _start(self, way: Vec3, hops: bool = False) -> bool:
        body = self.body
        if body.ground == AIR or body.depth >= SWIMMING:
            return False
        way = way.with_z(0.0).unit()
        end = self._safe_end(body.position.along(way, _HOP + _STRIDE if hops else _STRIDE))
        if end is None or (hops and abs(end.z - body.position.z) > STEP_HEIGHT):
            return False
        # Nobody can stop in the air, so a hop needs a stride of ground to spare.
        self._target, self._hops = end.along(way, -_STRIDE) if hops else end, hops
        self._until_tick = self.world.tick + (_HOP_TICKS if hops else _STRIDE_TICKS)
        return True

    def _safe_end(self, target: Vec3) -> Vec3 | None:
        stride = self.terrain.walk(self.body.position, target, careful=True)
        return stride.end if stride.outcome == ARRIVED and not stride.penalty else None
