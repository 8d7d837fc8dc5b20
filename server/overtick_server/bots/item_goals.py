"""Which item one bot wants most, by what it believes is there."""

from random import Random
from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.components import Inventory, Vitals
from overtick.sim.items import HEALTH_FULL, ITEMS, ItemKind, is_wanted
from overtick.sim.movement import SPEED
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import STINGER, WEAPONS
from overtick.sim.world import World
from overtick_server.bots.navigation.graph import CAN_RETURN, Goal, NavGraph

_NEARNESS: Final = 350.0  # An item this far off is worth half of one underfoot.
_AVOID_TICKS: Final = 30 * TICK_RATE
_CHOICES_MAX: Final = 160


def is_armed(inventory: Inventory) -> bool:
    return any(
        inventory.owns(weapon) and inventory.ammo[weapon] for weapon in range(STINGER + 1, len(WEAPONS))
    )


def _worth(kind: ItemKind, vitals: Vitals, inventory: Inventory) -> float:
    if not is_wanted(kind, vitals, inventory):
        return 0.0
    if kind.health:
        need = 1.0 + max(0, HEALTH_FULL - vitals.health) / 25.0
        return min(kind.health, kind.health_cap - vitals.health) * need * 0.7
    if kind.armor:
        return kind.armor * (1.0 if vitals.armor < 100 else 0.4)
    if kind.gives_weapon and not inventory.owns(kind.weapon):
        return 60.0 if is_armed(inventory) else 180.0
    if kind.ammo:
        low = inventory.ammo[kind.weapon] < WEAPONS[kind.weapon].ammo_pickup
        return 1.0 if not inventory.owns(kind.weapon) else 40.0 if low else 5.0
    return 150.0


class ItemGoals:
    def __init__(self, world: World, navigation: NavGraph, actor: int, random: Random) -> None:
        self._world: Final = world
        self._navigation: Final = navigation
        self._actor: Final = actor
        self._random: Final = random
        self._items: Final = list(world.items.values())
        self._back_ticks: Final[dict[int, int]] = {}

    def mark_taken(self, entity: int, just_taken: bool) -> None:
        """An item is away. Unless the bot noticed it go, it can only guess for how long."""
        wait_ticks = ITEMS[self._world.items[entity].kind].respawn_s * TICK_RATE or _AVOID_TICKS
        self._back_ticks[entity] = self._world.tick + (wait_ticks if just_taken else wait_ticks // 2)

    def avoid(self, entity: int) -> None:
        self._back_ticks[entity] = self._world.tick + _AVOID_TICKS

    def knows_taken(self, entity: int) -> bool:
        """Whether the bot knows that it is away."""
        return self._back_ticks.get(entity, 0) > self._world.tick

    def expects(self, entity: int, position: Vec3) -> bool:
        """Whether it should be there by the time the bot is."""
        distance = position.distance(self._world.bodies[self._actor].position)
        return self._back_ticks.get(entity, 0) <= self._world.tick + int(distance / SPEED * TICK_RATE)

    def choose(self, around: Vec3, reach: float, least: float) -> Goal | None:
        """The best item within reach of a place, if its worth, less for distance, comes to `least`."""
        world, best = self._world, None
        vitals, inventory, at = (
            world.vitals[self._actor],
            world.inventories[self._actor],
            world.bodies[self._actor].position,
        )
        near = [item for item in self._items if item.position.distance(around) < reach]
        for item in near[:: len(near) // _CHOICES_MAX + 1]:
            distance = item.position.distance(at) + 2.0 * abs(item.position.z - at.z)
            worth = _worth(ITEMS[item.kind], vitals, inventory) * _NEARNESS / (_NEARNESS + distance)
            if worth > least and self.expects(item.entity, item.position):
                goal = self._navigation.goals.get(item.entity)
                if goal is not None and self._navigation.nodes[goal.edge.end].flags & CAN_RETURN:
                    # Chance keeps a crowd of bots from all wanting one thing.
                    best, least = goal, worth * (0.7 + 0.6 * self._random.random())
        return best
