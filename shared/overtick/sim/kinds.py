"""The enumerations and bounded types that components, events and messages share.

The bounds are checked when a value is decoded, so what a peer sends is safe to use as it is.
"""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

TICK_MAX = 1 << 48

Tick = Annotated[int, Meta(ge=0, le=TICK_MAX)]
Actor = Annotated[int, Meta(ge=0, le=255)]  # 0 is nobody.
EntityId = Annotated[int, Meta(ge=0, lt=1 << 20)]
WeaponIndex = Annotated[int, Meta(ge=0, le=7)]
Count = Annotated[int, Meta(ge=-(1 << 30), le=1 << 30)]
Name = Annotated[str, Meta(max_length=64)]
Line = Annotated[str, Meta(max_length=400)]


class Team(IntEnum):
    NONE = 0
    RED = 1
    BLUE = 2
    SPECTATOR = 3

    @property
    def other(self) -> "Team":
        return Team.BLUE if self is Team.RED else Team.RED


class MatchStage(IntEnum):
    WARMUP = 0
    COUNTDOWN = 1
    LIVE = 2
    ROUND_OVER = 3
    OVER = 4


class Cause(IntEnum):
    """The source of damage. The first eight are the weapons, by index."""

    MAUL = 0
    STINGER = 1
    SCATTER = 2
    MORTAR = 3
    ROCKET = 4
    ARC = 5
    LANCE = 6
    PULSE = 7
    FALL = 8
    LAVA = 9
    SLIME = 10
    SPIKES = 11
    HURT = 12
    CRUSH = 13
    TELEFRAG = 14
    STOMP = 15
    ENEMY = 16


class Hue(IntEnum):
    """A colour, by its meaning. The client chooses the shade, and the teams' follow the player's settings."""

    WHITE = 0
    RED = 1
    BLUE = 2
    GREEN = 3
    AMBER = 4
    CYAN = 5
    VIOLET = 6

    @staticmethod
    def of(team: Team) -> "Hue":
        return Hue.RED if team is Team.RED else Hue.BLUE if team is Team.BLUE else Hue.WHITE


class Medal(IntEnum):
    DOUBLE_KILL = 0
    TRIPLE_KILL = 1
    STREAK = 2
    LONG_STREAK = 3
    MID_AIR = 4
    DEFENCE = 5


class Signal(IntEnum):
    """What a player can tell their side without typing: a ping, or an order for its bots."""

    PING = 0
    ATTACK = 1
    DEFEND = 2
    FOLLOW = 3


class Species(IntEnum):
    PATROLLER = 0
    CHASER = 1
    TURRET = 2
