"""Statuses: what a client is told of the health of team-mates, and of all that a followed player has."""

from typing import Annotated

from msgspec import Meta, Struct

from overtick.sim.components import Inventory, Vitals
from overtick.sim.kinds import Actor, Tick, WeaponIndex

Amount = Annotated[int, Meta(ge=-1, le=9999)]


class Status(Struct, frozen=True, array_like=True):
    """A team-mate's ends after `armor`."""

    actor: Actor
    health: Amount
    armor: Amount
    weapon: WeaponIndex = 0
    owned: Annotated[int, Meta(ge=0, le=255)] = 0
    shield_until: Tick = 0
    overdrive_until: Tick = 0
    ammo: Annotated[tuple[Amount, ...], Meta(min_length=8, max_length=8)] = (0,) * 8

    def vitals(self) -> Vitals:
        vitals = Vitals()
        vitals.health, vitals.armor = self.health, self.armor
        vitals.shield_until, vitals.overdrive_until = self.shield_until, self.overdrive_until
        return vitals

    def inventory(self) -> Inventory:
        inventory = Inventory()
        inventory.weapon, inventory.owned, inventory.ammo = self.weapon, self.owned, list(self.ammo)
        return inventory
