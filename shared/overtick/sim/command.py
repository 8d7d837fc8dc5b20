"""The user command: one tick of input from a player, a bot or a creature."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from overtick.geom.vec import Vec3

JUMP: Final = 1
CROUCH: Final = 2
FIRE: Final = 4
FULL: Final = 127  # A movement axis pushed all the way.
KEEP_WEAPON: Final = 15


@mypyc_attr(acyclic=True)
class Aim:
    """What was on the shooter's screen when the button went down."""

    def __init__(self, yaw: int, pitch: int, subtick: int, lag: int, eye: Vec3) -> None:
        self.yaw: Final = yaw
        self.pitch: Final = pitch
        self.subtick: Final = subtick  # The time within the tick, in subticks.
        self.lag: Final = lag  # Subticks by which the other players on screen trailed the command's tick.
        self.eye: Final = eye


@mypyc_attr(acyclic=True)
class Command:
    """Positive `side` is to the right. Firing with no `aim` uses the current eye, with no rewind."""

    def __init__(
        self,
        forward: int = 0,
        side: int = 0,
        buttons: int = 0,
        yaw: int = 0,
        pitch: int = 0,
        select: int = KEEP_WEAPON,
        aim: Aim | None = None,
    ) -> None:
        self.forward: Final = forward
        self.side: Final = side
        self.buttons: Final = buttons
        self.yaw: Final = yaw
        self.pitch: Final = pitch
        self.select: Final = select
        self.aim: Final = aim

    def movement_only(self) -> Command:
        return Command(self.forward, self.side, self.buttons & ~FIRE, self.yaw, self.pitch)

    def at_rest(self) -> Command:
        return Command(0, 0, self.buttons & CROUCH, self.yaw, self.pitch)
