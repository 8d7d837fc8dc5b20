"""The read-only match: all that the view, the HUD, the scoreboard and the sound may know of a match.

`LiveMatch` gives it during play. It names no netcode, so a recording can give it too.
"""

from dataclasses import dataclass
from typing import Protocol

from overtick.geom.vec import Vec3
from overtick.protocol.poses import Pose
from overtick.protocol.statuses import Status
from overtick.sim.components import Body, Inventory, Vitals
from overtick.sim.replicated import Projectile
from overtick.sim.world import World


class MatchView(Protocol):
    """One match on one map, as one player sees it in this frame. Each map has a new one.

    Events and chat lines are not part of it: whoever drives the frame passes those in as plain data.
    This module is not compiled, so that interpreted and compiled classes alike can give the interface.
    """

    @property
    def world(self) -> World:
        """The level, the rules, the tick, the scores and every other replicated component."""

    @property
    def actor(self) -> int:
        """The entity of the local player, whose `body`, `vitals` and `inventory` these are."""

    @property
    def body(self) -> Body: ...
    @property
    def vitals(self) -> Vitals: ...
    @property
    def inventory(self) -> Inventory: ...

    @property
    def remote_poses(self) -> dict[int, Pose]:
        """The other players and the creatures, by entity, where this frame draws them."""

    @property
    def following(self) -> int:
        """The player whom a spectator watches, or 0."""

    @property
    def statuses(self) -> dict[int, Status]:
        """The last that is known of team-mates and of the followed player. Any others are out of date."""

    @property
    def alpha(self) -> float:
        """How far this frame lies between the last two ticks, from 0 to 1."""

    def position(self) -> Vec3:
        """Where this frame draws the local player."""

    def projectiles(self) -> list[tuple[int, Projectile, Vec3]]:
        """The entity, the path and the drawn position of each projectile in flight."""


@dataclass(frozen=True, eq=False)  # The same words, said twice, are two lines.
class ChatLine:
    time_s: float
    actor: int  # 0 is the server.
    name: str
    text: str
    team_only: bool
