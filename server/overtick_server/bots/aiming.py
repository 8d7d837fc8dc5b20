"""Aiming and weapon selection: where one bot looks, which weapon it holds and when it fires."""

from typing import Final

from overtick.geom.angles import PITCH_MAX, TURN, angles_of, direction, turn_between
from overtick.geom.vec import Vec3
from overtick.sim.components import Inventory
from overtick.sim.firing import can_fire
from overtick.sim.movement import GRAVITY
from overtick.sim.projectiles import LOB
from overtick.sim.units import DT
from overtick.sim.weapons import ARC, LANCE, MAUL, MORTAR, PULSE, ROCKET, SCATTER, STINGER, WEAPONS, usable
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.perception import Sighting

# _WORTH scores each weapon up to each of _RANGES, and beyond. BEST_RANGE is the distance to fight at.
_RANGES: Final = [140.0, 420.0, 740.0, 1300.0]
_WORTH: Final = {
    MAUL: [2, 1, 1, 1, 1],
    STINGER: [4, 4, 4, 5, 6],
    SCATTER: [10, 7, 3, 2, 2],
    MORTAR: [1, 5, 3, 0, 0],
    ROCKET: [2, 10, 7, 4, 2],
    ARC: [9, 9, 9, 0, 0],
    LANCE: [5, 6, 8, 10, 10],
    PULSE: [8, 8, 6, 6, 3],
}
BEST_RANGE: Final = {
    MAUL: 0.0,
    STINGER: 450.0,
    SCATTER: 120.0,
    MORTAR: 320.0,
    ROCKET: 320.0,
    ARC: 400.0,
    LANCE: 900.0,
    PULSE: 300.0,
}
_STEPS_PER_DEGREE: Final = TURN / 360.0
_EASING: Final = 0.22  # The share of the remaining turn that one tick covers.
_WOBBLE_TICKS: Final = 40
_BURST_TICKS: Final = 384
_TRIGGER_SLACK: Final = 26.0  # The bot fires when its aim passes this near the aim point.


def best_weapon(inventory: Inventory, distance: float) -> int:
    band = len([limit for limit in _RANGES if distance > limit])
    best, most = MAUL, 0.0
    for weapon in range(len(WEAPONS)):
        # Changing weapons costs time, so the one in hand wins a close comparison.
        worth = _WORTH[weapon][band] + (1.5 if weapon == inventory.weapon != MAUL else 0.0)
        if worth > most and _WORTH[weapon][band] and usable(inventory, weapon):
            best, most = weapon, worth
    return best


class Aimer(BotPart):
    """Holds a bot's view angles, and turns them at the speed and with the error of its skill."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.yaw = 0
        self.pitch = 0
        self._turn_max: Final = int(bot.skill.turn_degrees_per_s * _STEPS_PER_DEGREE * DT)
        self._wobble_yaw = 0
        self._wobble_pitch = 0
        self._wobble_until = 0

    def view(self) -> Vec3:
        return direction(self.yaw, self.pitch)

    def look_at(self, point: Vec3) -> bool:
        """Turns towards a point, and returns whether it is in the sights."""
        return self._turn(point, 0, 0)

    def look_down(self) -> None:
        self.look_at(self.body.position.along(self.view().with_z(0.0).unit(), 4.0).raised(-64.0))

    def engage(self, enemy: Sighting) -> bool:
        """Turns to shoot at an enemy, and returns whether to fire."""
        world, actor = self.world, self.actor
        weapon = world.inventories[actor].weapon
        if world.tick >= self._wobble_until:
            self._wobble_until = world.tick + _WOBBLE_TICKS
            self._wobble_yaw, self._wobble_pitch = self._wobble(1.0), self._wobble(0.6)
        point = self._aim_point(enemy, weapon)
        on_target = self._turn(point, self._wobble_yaw, self._wobble_pitch)
        in_reach = point.distance(self.body.eye()) < WEAPONS[weapon].reach + 24.0
        # A beginner fires in bursts, with long pauses between them.
        is_willing = (world.tick + actor * 97) % _BURST_TICKS < self.bot.skill.firing * _BURST_TICKS
        return (
            is_willing
            and on_target
            and in_reach
            and can_fire(world, actor, world.tick + 1)
            and self._is_safe(weapon)
        )

    def _aim_point(self, enemy: Sighting, weapon: int) -> Vec3:
        kind, eye = WEAPONS[weapon], self.body.eye()
        point = enemy.position_at(self.world.tick + 1).raised(8.0)
        if kind.speed == 0.0:
            return point
        seconds = point.distance(eye) / kind.speed
        point = point.along(enemy.velocity.with_z(0.0), min(seconds, 1.0) * self.bot.skill.lead)
        if kind.bounces:
            return point.raised(0.5 * GRAVITY * seconds * seconds - LOB * kind.speed * seconds)
        # A rocket that misses the body by a little still bursts on the floor beside it.
        at_feet = weapon == ROCKET and enemy.grounded and point.z < eye.z
        return point.raised(-28.0 * self.bot.skill.lead) if at_feet else point

    def _is_safe(self, weapon: int) -> bool:
        reach = WEAPONS[weapon].splash * 0.8
        eye = self.body.eye()
        return reach < 32.0 or self.world.space.is_clear(eye, eye.along(self.view(), reach))

    def _wobble(self, share: float) -> int:
        spread = self.random.random() + self.random.random() - 1.0
        return int(spread * 2.0 * share * self.bot.skill.wobble_degrees * _STEPS_PER_DEGREE)

    def _turn(self, point: Vec3, yaw_error: int, pitch_error: int) -> bool:
        line = point - self.body.eye()
        yaw, pitch = angles_of(line)
        across, up = turn_between(self.yaw, yaw + yaw_error), pitch + pitch_error - self.pitch
        self.yaw = (self.yaw + self._step(across)) & (TURN - 1)
        self.pitch = max(-PITCH_MAX, min(PITCH_MAX, self.pitch + self._step(up)))
        miss = max(abs(across), abs(up)) * (6.2832 / TURN) * line.length()
        return miss < _TRIGGER_SLACK

    def _step(self, turn: int) -> int:
        return max(-self._turn_max, min(self._turn_max, int(turn * _EASING)))
