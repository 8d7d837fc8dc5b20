"""The plug-in interface. Later releases keep these names, and docs/plugins.md describes them."""

from overtick.geom.vec import Vec3
from overtick.sim.kinds import Hue, Team
from overtick_server.plugins.commands import Caller, command
from overtick_server.plugins.match import Match
from overtick_server.plugins.player import Player
from overtick_server.plugins.plugin import Mode, Plugin
from overtick_server.plugins.storage import Storage
from overtick_server.plugins.values import (
    Controls,
    Refusal,
    Role,
    Settings,
    Standing,
    Visitor,
    WeaponName,
    WeaponValues,
)

__all__ = [
    "Caller",
    "Controls",
    "Hue",
    "Match",
    "Mode",
    "Player",
    "Plugin",
    "Refusal",
    "Role",
    "Settings",
    "Standing",
    "Storage",
    "Team",
    "Vec3",
    "Visitor",
    "WeaponName",
    "WeaponValues",
    "command",
]
