"""Player input for one tick, before it is quantised into a command. Angles are in degrees."""

from typing import Final

from overtick.geom.angles import pitch_from_degrees, yaw_from_degrees
from overtick.geom.vec import Vec3
from overtick.protocol.commands import LAG_MAX
from overtick.sim.command import CROUCH, FIRE, FULL, JUMP, KEEP_WEAPON, Aim, Command
from overtick.sim.components import Hitbox
from overtick.sim.units import SUBTICKS_PER_TICK, snapped


class AimSample:
    """What the player saw when they fired, for lag compensation. `LiveMatch.sample_aim` makes one."""

    def __init__(
        self, yaw: float, pitch: float, eye: Vec3, alpha: float, view_tick: float, hitboxes: list[Hitbox]
    ) -> None:
        self.yaw: Final = yaw
        self.pitch: Final = pitch
        self.eye: Final = eye
        self.alpha: Final = alpha
        self.view_tick: Final = view_tick
        self.hitboxes: Final = hitboxes

    def aim(self, tick: int) -> Aim:
        subtick = min(SUBTICKS_PER_TICK - 1, int(self.alpha * SUBTICKS_PER_TICK))
        lag = max(0, min(LAG_MAX, round((tick - self.view_tick) * SUBTICKS_PER_TICK)))
        yaw, pitch = yaw_from_degrees(self.yaw), pitch_from_degrees(self.pitch)
        return Aim(yaw, pitch, subtick, lag, snapped(self.eye))


class Intent:
    """The input for one tick. `forward` and `side` (rightward) run from -1 to 1.

    With no `aim_sample`, a shot is aimed at what the last frame showed.
    """

    def __init__(
        self,
        forward: float = 0.0,
        side: float = 0.0,
        jump: bool = False,
        crouch: bool = False,
        fire: bool = False,
        yaw: float = 0.0,
        pitch: float = 0.0,
        select: int | None = None,
        aim_sample: AimSample | None = None,
    ) -> None:
        self.forward = forward
        self.side = side
        self.jump = jump
        self.crouch = crouch
        self.fire = fire
        self.yaw = yaw
        self.pitch = pitch
        self.select = select
        self.aim_sample = aim_sample

    def command(self, aim: Aim | None) -> Command:
        """The command fires only with an aim, since the server is told of shots and not of the trigger."""
        return Command(
            _axis(self.forward),
            _axis(self.side),
            (JUMP if self.jump else 0) | (CROUCH if self.crouch else 0) | (0 if aim is None else FIRE),
            yaw_from_degrees(self.yaw),
            pitch_from_degrees(self.pitch),
            KEEP_WEAPON if self.select is None else self.select,
            aim,
        )


def _axis(value: float) -> int:
    return round(max(-1.0, min(1.0, value)) * FULL)
