"""The plain values that plug-ins are given, and give back."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, get_args

from msgspec import Struct

from overtick.errors import UserError
from overtick.net.reasons import Reason
from overtick.sim.kinds import Team

WeaponName = Literal["maul", "stinger", "scatter", "mortar", "rocket", "arc", "lance", "pulse"]


class Refusal(UserError):  # noqa: N818 (It is an answer, not a fault.)
    """Raise it in a command, or in a hook that may refuse. The player is shown its text."""

    reason = Reason.KICKED


class Role(IntEnum):
    PLAYER = 0
    MODERATOR = 1
    ADMIN = 2


class Settings(Struct, frozen=True):
    """The base of a plug-in's settings. Each field has a type and a default."""


@dataclass(frozen=True)
class Visitor:
    """Someone who asks to join."""

    name: str
    key: str
    address: str
    role: Role


@dataclass(frozen=True)
class Standing:
    """One player's result. A bot's `key` is empty."""

    name: str
    key: str
    team: Team
    points: int
    won: bool


@dataclass(frozen=True)
class Controls:
    """One tick of a bot's input. `forward` and `right` run from -1 to 1, and the angles are in degrees."""

    forward: float = 0.0
    right: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    jump: bool = False
    crouch: bool = False
    fire: bool = False


@dataclass(frozen=True)
class WeaponValues:
    """None keeps the usual value."""

    damage: int | None = None
    splash_damage: int | None = None
    reload_ms: int | None = None


def weapon_index(name: WeaponName) -> int:
    if name not in get_args(WeaponName):
        raise ValueError(f"{name!r} is no weapon; they are {', '.join(get_args(WeaponName))}")
    return get_args(WeaponName).index(name)
