"""The animation state machine: picks a character's state, and blends towards that state's stance."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from math import tau
from typing import Final

from overtick.geom.vec import ZERO, Vec3
from overtick_client.view.actor import Actor
from overtick_client.view.easing import clamp, ease_factor, mix, turn
from overtick_client.view.transform import look_along
from overtick_client.view.weapons import LONG_AGO_S, Gun


class AnimState(Enum):
    IDLE = 0
    RUN = 1
    STRAFE = 2
    CROUCH = 3
    JUMP = 4
    FALL = 5
    LAND = 6
    SWIM = 7
    FIRE = 8
    DEATH = 9


@dataclass
class Stance:
    """A key pose. Positions are from the floor under the character, with X the way that its hips face."""

    hip_height: float
    lean: float  # Degrees forward.
    left_foot: Vec3
    right_foot: Vec3
    stride: float = 0.0  # How far the feet swing at full speed.

    def towards(self, other: Stance, amount: float) -> Stance:
        return Stance(
            mix(self.hip_height, other.hip_height, amount),
            mix(self.lean, other.lean, amount),
            self.left_foot.lerp(other.left_foot, amount),
            self.right_foot.lerp(other.right_foot, amount),
            mix(self.stride, other.stride, amount),
        )


_STANCES: Final = {
    AnimState.IDLE: Stance(29.4, 3.0, Vec3(4.0, 6.5, 0.0), Vec3(-4.5, -7.0, 0.0)),
    AnimState.RUN: Stance(27.6, 15.0, Vec3(-2.0, 3.8, 0.0), Vec3(-2.0, -3.8, 0.0), 17.0),
    AnimState.STRAFE: Stance(27.2, 7.0, Vec3(1.0, 5.2, 0.0), Vec3(-2.0, -5.2, 0.0), 14.0),
    AnimState.CROUCH: Stance(15.0, 27.0, Vec3(6.5, 6.5, 0.0), Vec3(-4.0, -6.5, 0.0), 12.0),
    AnimState.JUMP: Stance(30.0, 8.0, Vec3(6.0, 4.5, 12.0), Vec3(-11.0, -4.5, 5.0)),
    AnimState.FALL: Stance(30.0, -3.0, Vec3(7.0, 7.5, 3.0), Vec3(-6.0, -7.0, 8.0)),
    AnimState.LAND: Stance(19.0, 24.0, Vec3(3.0, 8.0, 0.0), Vec3(-3.0, -8.0, 0.0), 8.0),
    AnimState.SWIM: Stance(30.0, 38.0, Vec3(-15.0, 4.5, 6.0), Vec3(-15.0, -4.5, 6.0), 8.0),
    AnimState.FIRE: Stance(27.4, 9.0, Vec3(8.0, 7.0, 0.0), Vec3(-9.0, -7.5, 0.0)),
    AnimState.DEATH: Stance(4.5, -86.0, Vec3(25.0, 9.0, 0.0), Vec3(16.0, -6.0, 0.0)),
}
_MOVING_SPEED: Final = 30.0
_FULL_SPEED: Final = 260.0
_CYCLE_LENGTH: Final = 165.0  # The ground covered by two steps.
_TWIST_MAX: Final = 55.0
_LAND_S: Final = 0.14
_HARD_FALL_SPEED: Final = 180.0
_BRACED_S: Final = 0.5


class Renderable:
    """The component that makes an actor visible. It keeps what the animation needs between frames."""

    def __init__(self) -> None:
        self.state = AnimState.IDLE
        self.stance = _STANCES[AnimState.IDLE]
        self.gun: Final = Gun()
        self.cycle = 0.0  # Radians through a pair of steps.
        self.pace = 0.0  # From 0, standing, to 1, at full speed.
        self.course = 0.0  # Degrees from the aim to the way that it moves.
        self.twist = 0.0  # Degrees from the aim to the hips.
        self.since_hurt_s = LONG_AGO_S
        self.since_death_s = LONG_AGO_S
        self.shot_length = 0.0
        self.muzzle = ZERO
        self._since_fall_s = LONG_AGO_S

    def advance(self, actor: Actor, frame_s: float) -> None:
        self.gun.hold(actor.weapon)
        self.gun.since_shot_s += frame_s
        self.since_hurt_s += frame_s
        self.since_death_s = 0.0 if actor.alive else self.since_death_s + frame_s
        falling = not actor.grounded and actor.velocity.z < -_HARD_FALL_SPEED
        self._since_fall_s = 0.0 if falling else self._since_fall_s + frame_s
        speed = actor.velocity.flat_length() if actor.alive else 0.0
        self._walk(actor, speed, frame_s)

        state = self._state_of(actor, speed)
        reborn = self.state is AnimState.DEATH and actor.alive
        amount = 1.0 if reborn else ease_factor(6.0 if state is AnimState.DEATH else 16.0, frame_s)
        self.state, self.stance = state, self.stance.towards(_STANCES[state], amount)

    def _walk(self, actor: Actor, speed: float, frame_s: float) -> None:
        amount = ease_factor(12.0, frame_s)
        twist = 0.0
        if speed > _MOVING_SPEED:
            self.course += turn(self.course, look_along(actor.velocity)[0] - actor.yaw) * amount
            # The hips follow the course, or its opposite when backing away.
            aside = turn(0.0, self.course)
            twist = clamp(aside if abs(aside) < 105.0 else turn(180.0, aside), -_TWIST_MAX, _TWIST_MAX)
        self.twist = mix(self.twist, twist, amount)
        effort = max(speed, 0.7 * _FULL_SPEED) if actor.swimming else speed
        self.pace = mix(self.pace, min(effort / _FULL_SPEED, 1.0), amount)
        self.cycle = (self.cycle + tau * effort * frame_s / (_CYCLE_LENGTH * (0.4 + 0.6 * self.pace))) % tau

    def _state_of(self, actor: Actor, speed: float) -> AnimState:
        if not actor.alive:
            return AnimState.DEATH
        if actor.crouched:
            return AnimState.CROUCH
        if not actor.grounded:
            airborne = AnimState.JUMP if actor.velocity.z > 0.0 else AnimState.FALL
            return AnimState.SWIM if actor.swimming else airborne
        if self._since_fall_s < _LAND_S:
            return AnimState.LAND
        if speed > _MOVING_SPEED:
            return AnimState.STRAFE if 50.0 < abs(turn(0.0, self.course)) < 130.0 else AnimState.RUN
        return AnimState.FIRE if self.gun.since_shot_s < _BRACED_S else AnimState.IDLE
