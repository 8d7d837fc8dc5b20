"""Item goals: scores the items by one bot's needs, by distance, and by what the bot believes is there."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.components import Inventory, Vitals
from overtick.sim.items import HEALTH_FULL, ITEMS, ItemKind, is_wanted
from overtick.sim.movement import SPEED
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import STINGER, WEAPONS
from overtick_server.bots.bot import Bot, BotPart
from overtick_server.bots.navigation.graph import Goal, NavGraph
from overtick_server.bots.navigation.kinds import CAN_RETURN

_NEARNESS: Final = 350.0  # An item this far away is worth half as much as one at the bot's feet.
_AVOID_TICKS: Final = 30 * TICK_RATE
_CHOICES_MAX: Final = 160


def is_armed(inventory: Inventory) -> bool:
    weapons = range(STINGER + 1, len(WEAPONS))
    return any(inventory.owns(weapon) and inventory.ammo[weapon] for weapon in weapons)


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


class ItemGoals(BotPart):
    """Remembers when each missing item is expected back, and chooses which item to fetch."""

    def __init__(self, bot: Bot, navigation: NavGraph) -> None:
        super().__init__(bot)
        self._navigation: Final = navigation
        self._items: Final = list(bot.world.items.values())
        self._back_ticks: Final[dict[int, int]] = {}

    def mark_taken(self, entity: int, just_taken: bool) -> None:
        """Notes that an item is gone. Unless the bot noticed it being taken, the wait is a guess."""
        wait_ticks = ITEMS[self.world.items[entity].kind].respawn_s * TICK_RATE or _AVOID_TICKS
        self._back_ticks[entity] = self.world.tick + (wait_ticks if just_taken else wait_ticks // 2)

    def avoid(self, entity: int) -> None:
        self._back_ticks[entity] = self.world.tick + _AVOID_TICKS

    def knows_taken(self, entity: int) -> bool:
        """Whether the bot knows that the item is gone."""
        return self._back_ticks.get(entity, 0) > self.world.tick

    def expects(self, entity: int, position: Vec3) -> bool:
        """Whether the item should be back by the time the bot gets there."""
        distance = position.distance(self.body.position)
        return self._back_ticks.get(entity, 0) <= self.world.tick + int(distance / SPEED * TICK_RATE)

    def choose(self, around: Vec3, reach: float, least: float) -> Goal | None:
        """The best item within reach of a place, if its worth, reduced for distance, exceeds `least`."""
        at, best = self.body.position, None
        vitals, inventory = self.world.vitals[self.actor], self.world.inventories[self.actor]
        near = [item for item in self._items if item.position.distance(around) < reach]
        for item in near[:: len(near) // _CHOICES_MAX + 1]:
            distance = item.position.distance(at) + 2.0 * abs(item.position.z - at.z)
            worth = _worth(ITEMS[item.kind], vitals, inventory) * _NEARNESS / (_NEARNESS + distance)
            if worth > least and self.expects(item.entity, item.position):
                goal = self._navigation.goals.get(item.entity)
                if goal is not None and self._navigation.nodes[goal.edge.end].flags & CAN_RETURN:
                    # The random factor keeps a crowd of bots from all choosing one item.
                    best, least = goal, worth * (0.7 + 0.6 * self.random.random())
        return best
