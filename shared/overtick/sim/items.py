"""The item table: the pickups, and what each gives."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from overtick.sim.components import BLUE_KEY, GREEN_KEY, RED_KEY, Inventory, Vitals
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import INFINITE_AMMO, MAUL, WEAPONS, add_ammo, give

HEALTH_FULL: Final = 100  # Health and armour above this drain away.
HEALTH_MAX: Final = 200
ARMOR_MAX: Final = 200
NEVER: Final = 0  # The respawn time of an item that never comes back.


class ItemGroup(IntEnum):
    HEALTH = 0
    MEGA_HEALTH = 1
    ARMOUR = 2
    HEAVY_ARMOUR = 3
    POWER_UP = 4
    WEAPON = 5
    OTHER = 6


@dataclass
class ItemKind:
    name: str  # Its classname in a map.
    title: str
    respawn_s: int
    health: int = 0
    health_cap: int = HEALTH_MAX
    armor: int = 0
    weapon: int = MAUL  # Whose ammunition it holds.
    ammo: int = 0
    gives_weapon: bool = False
    overdrive_s: int = 0
    shield_s: int = 0
    key: int = 0


def _weapon_items() -> list[ItemKind]:
    kinds = []
    for index, weapon in enumerate(WEAPONS):
        if index != MAUL:
            name, title, ammo = weapon.name, weapon.name.title(), weapon.ammo_pickup
            kinds.append(ItemKind(f"weapon_{name}", title, 5, weapon=index, ammo=ammo * 2, gives_weapon=True))
            kinds.append(ItemKind(f"ammo_{name}", f"{title} ammunition", 40, weapon=index, ammo=ammo))
    return kinds


ITEMS: Final = [
    ItemKind("item_health_small", "Health shard", 35, health=5),
    ItemKind("item_health", "Health", 35, health=25, health_cap=HEALTH_FULL),
    ItemKind("item_health_large", "Large health", 35, health=50, health_cap=HEALTH_FULL),
    ItemKind("item_health_mega", "Mega health", 35, health=100),
    ItemKind("item_armor_shard", "Armour shard", 25, armor=5),
    ItemKind("item_armor", "Armour", 25, armor=50),
    ItemKind("item_armor_heavy", "Heavy armour", 25, armor=100),
    ItemKind("item_overdrive", "Overdrive", 120, overdrive_s=25),
    ItemKind("item_shield", "Shield", 120, shield_s=5),
    ItemKind("item_treasure", "Treasure", NEVER),
    ItemKind("item_life", "Extra life", NEVER),
    ItemKind("item_key_red", "Red key", NEVER, key=RED_KEY),
    ItemKind("item_key_green", "Green key", NEVER, key=GREEN_KEY),
    ItemKind("item_key_blue", "Blue key", NEVER, key=BLUE_KEY),
    *_weapon_items(),
]
KIND_BY_NAME: Final = {kind.name: index for index, kind in enumerate(ITEMS)}


def group_of(kind: ItemKind) -> ItemGroup:
    if kind.health:
        return ItemGroup.MEGA_HEALTH if kind.health >= HEALTH_FULL else ItemGroup.HEALTH
    if kind.armor:
        return ItemGroup.HEAVY_ARMOUR if kind.armor >= HEALTH_FULL else ItemGroup.ARMOUR
    if kind.overdrive_s or kind.shield_s:
        return ItemGroup.POWER_UP
    return ItemGroup.WEAPON if kind.gives_weapon else ItemGroup.OTHER


def is_wanted(kind: ItemKind, vitals: Vitals, inventory: Inventory) -> bool:
    """Whether the item would do this player any good. If not, it stays for someone else."""
    if kind.health:
        return vitals.health < kind.health_cap
    if kind.armor:
        return vitals.armor < ARMOR_MAX
    if kind.key:
        return not vitals.keys & kind.key
    if kind.ammo and (inventory.owns(kind.weapon) or not kind.gives_weapon):
        ammo = inventory.ammo[kind.weapon]
        return ammo != INFINITE_AMMO and ammo < WEAPONS[kind.weapon].ammo_max
    return True


def grant(kind: ItemKind, vitals: Vitals, inventory: Inventory, tick: int) -> None:
    if kind.health:
        vitals.health = min(kind.health_cap, vitals.health + kind.health)
    vitals.armor = min(ARMOR_MAX, vitals.armor + kind.armor)
    vitals.keys |= kind.key
    if kind.gives_weapon:
        give(inventory, kind.weapon, kind.ammo)
    elif kind.ammo:
        add_ammo(inventory, kind.weapon, kind.ammo)
    if kind.overdrive_s:
        vitals.overdrive_until = tick + kind.overdrive_s * TICK_RATE
    if kind.shield_s:
        vitals.shield_until = tick + kind.shield_s * TICK_RATE
