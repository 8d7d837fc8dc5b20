"""The weapon table, in the order of the number keys."""

from dataclasses import dataclass, replace
from typing import Final

from overtick.sim.components import Inventory
from overtick.sim.traits import WeaponChange

MAUL: Final = 0
STINGER: Final = 1
SCATTER: Final = 2
MORTAR: Final = 3
ROCKET: Final = 4
ARC: Final = 5
LANCE: Final = 6
PULSE: Final = 7

INFINITE_AMMO: Final = -1  # The ammunition count of a weapon that never runs out.
SWITCH_MS: Final = 200


@dataclass
class Weapon:
    name: str
    damage: int
    reload_ms: int
    ammo_pickup: int
    ammo_max: int
    reach: float = 16384.0
    pellets: int = 1
    spread: float = 0.0  # How far a pellet may stray for each unit that it flies.
    speed: float = 0.0  # The speed of its projectile; 0 is hitscan.
    splash: float = 0.0
    splash_damage: int = 0
    fuse_ms: int = 6000
    bounces: bool = False
    zooms: bool = False


WEAPONS: Final = [
    Weapon("maul", 50, 400, 0, 0, reach=64.0),
    Weapon("stinger", 7, 100, 50, 200, spread=0.012),
    Weapon("scatter", 10, 1000, 10, 30, pellets=11, spread=0.085),
    Weapon(
        "mortar", 100, 800, 5, 25, speed=700.0, splash=150.0, splash_damage=100, fuse_ms=2500, bounces=True
    ),
    Weapon("rocket", 100, 800, 5, 25, speed=900.0, splash=120.0, splash_damage=100),
    Weapon("arc", 8, 50, 60, 200, reach=768.0),
    Weapon("lance", 100, 1500, 5, 25, zooms=True),
    Weapon("pulse", 20, 100, 40, 200, speed=2000.0, splash=20.0, splash_damage=15, fuse_ms=3000),
]

# The weapons to switch to from an empty one, best first. Explosives come late, as they can hurt their owner.
FALLBACKS: Final = [ARC, PULSE, SCATTER, LANCE, STINGER, ROCKET, MORTAR, MAUL]


def usable(inventory: Inventory, weapon: int) -> bool:
    return inventory.owns(weapon) and (weapon == MAUL or inventory.ammo[weapon] != 0)


def give(inventory: Inventory, weapon: int, ammo: int) -> None:
    inventory.owned |= 1 << weapon
    add_ammo(inventory, weapon, ammo)


def add_ammo(inventory: Inventory, weapon: int, ammo: int) -> None:
    if ammo == INFINITE_AMMO or inventory.ammo[weapon] == INFINITE_AMMO:
        inventory.ammo[weapon] = INFINITE_AMMO
    else:
        inventory.ammo[weapon] = min(WEAPONS[weapon].ammo_max, inventory.ammo[weapon] + ammo)


def changed_weapons(changes: tuple[WeaponChange, ...]) -> list[Weapon]:
    weapons = list(WEAPONS)
    for each in changes:
        weapons[each.weapon] = replace(
            WEAPONS[each.weapon],
            damage=each.damage,
            splash_damage=each.splash_damage,
            reload_ms=each.reload_ms,
        )
    return weapons
