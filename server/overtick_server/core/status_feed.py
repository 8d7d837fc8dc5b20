"""Status feed: tells one client the health of its team-mates, and all about the player whom it follows."""

from typing import Final

from librt.strings import BytesWriter

from overtick.protocol.packing import pack_array_header, pack_int
from overtick.sim.components import Pawn
from overtick.sim.kinds import Team
from overtick.sim.world import World

_FOLLOWED_TICKS: Final = 4
_TEAM_TICKS: Final = 16


class StatusFeed:
    """Statuses are sent again and again and never acknowledged, so a lost one costs nothing."""

    def __init__(self, world: World, actor: int) -> None:
        self._world: Final = world
        self._actor: Final = actor
        self._followed_tick = 0
        self._team_tick = world.tick + actor % _TEAM_TICKS  # The clients take turns.

    def take(self, followed: int) -> bytes:
        """The packed `statuses` that are due, if any. `followed` is 0 unless the client may inspect them."""
        world = self._world
        tells_followed = followed != 0 and world.tick >= self._followed_tick
        tells_team = world.tick >= self._team_tick
        if not (tells_followed or tells_team):
            return b""
        mates: list[Pawn] = []
        if tells_team:
            self._team_tick = world.tick + _TEAM_TICKS
            mates = self._mates(followed)
        if not (tells_followed or mates):
            return b""
        out = BytesWriter()
        pack_array_header(out, len(mates) + int(tells_followed))
        for mate in mates:
            _write_health(out, mate, 3)
        if tells_followed:
            self._followed_tick = world.tick + _FOLLOWED_TICKS
            _write_all(out, world.pawn(followed))
        return out.getvalue()

    def _mates(self, followed: int) -> list[Pawn]:
        world, team = self._world, self._world.team_of(self._actor)
        if team is not Team.RED and team is not Team.BLUE:
            return []
        members = [actor for actor, player in world.players.items() if player.team is team]
        return [world.pawn(actor) for actor in members if actor != self._actor and actor != followed]


def _write_health(out: BytesWriter, pawn: Pawn, fields: int) -> None:
    pack_array_header(out, fields)
    pack_int(out, pawn.body.entity)
    pack_int(out, pawn.vitals.health)
    pack_int(out, pawn.vitals.armor)


def _write_all(out: BytesWriter, pawn: Pawn) -> None:
    vitals, inventory = pawn.vitals, pawn.inventory
    _write_health(out, pawn, 8)
    for value in [inventory.weapon, inventory.owned, vitals.shield_until, vitals.overdrive_until]:
        pack_int(out, value)
    pack_array_header(out, len(inventory.ammo))
    for ammo in inventory.ammo:
        pack_int(out, ammo)
