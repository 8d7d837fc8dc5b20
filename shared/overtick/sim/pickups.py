"""Pickups: places a level's items, and gives them to the players who touch them."""

from math import floor
from typing import Final

from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import Vec3
from overtick.maps.entities import SUSPENDED
from overtick.maps.level import Entity
from overtick.sim.components import Body, Item
from overtick.sim.events import PickedUp
from overtick.sim.firing import select_weapon
from overtick.sim.items import ITEMS, KIND_BY_NAME, NEVER, ItemKind, grant, is_wanted
from overtick.sim.kinds import TICK_MAX
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import ItemRespawn
from overtick.sim.space import NOBODY
from overtick.sim.units import TICK_RATE, snapped
from overtick.sim.weapons import STINGER
from overtick.sim.world import World

REACH: Final = Vec3(20.0, 20.0, 20.0)  # Half the box that a player must touch.
REST_HEIGHT: Final = 16.0
_FOOT_MINS: Final = Vec3(-4.0, -4.0, 0.0)
_FOOT_MAXS: Final = Vec3(4.0, 4.0, 1.0)
_DROP_MAX: Final = 256.0
_CELL: Final = 256.0


def resting_place(world: World, entity: Entity) -> Vec3:
    """Returns where the centre of an item or flag ends up once it has dropped to the floor."""
    if entity.flags & SUSPENDED:
        return entity.origin
    below = entity.origin.raised(-_DROP_MAX)
    ground = world.space.trace(entity.origin, below, _FOOT_MINS, _FOOT_MAXS, MASK_PLAYER, NOBODY)
    return snapped(ground.end.raised(REST_HEIGHT)) if ground.fraction < 1.0 else entity.origin


class Pickups:
    """Puts the mode's items into the world, and finds those that a player touches."""

    def __init__(self, world: World) -> None:
        self._by_cell: dict[int, list[Item]] = {}
        for entity in world.level.entities:
            kind = KIND_BY_NAME.get(entity.kind)
            if kind is not None and entity.in_mode(world.traits.map_mode) and _belongs(world, ITEMS[kind]):
                item = Item(FIRST_PLACED + entity.index, kind, resting_place(world, entity))
                world.items[item.entity] = item
                corners = [item.position + Vec3(x, y, 0.0) for x in (-40.0, 40.0) for y in (-40.0, 40.0)]
                for cell in {_cell_of(corner) for corner in corners}:
                    self._by_cell.setdefault(cell, []).append(item)

    def touch(self, world: World, body: Body) -> None:
        items = self._by_cell.get(_cell_of(body.position))
        if items is not None:
            for item in items:
                at = item.position
                if body.position.distance(at) < 80.0 and body.touches(at - REACH, at + REACH):
                    _take(world, body.entity, item)


def _belongs(world: World, kind: ItemKind) -> bool:
    traits = world.traits
    has_items = traits.items and (traits.items_in_instagib or not world.rules.instagib)
    return has_items and (traits.health_items or not (kind.health or kind.armor))


def _cell_of(point: Vec3) -> int:
    return floor(point.x / _CELL) * 4096 + floor(point.y / _CELL)


def _take(world: World, actor: int, item: Item) -> None:
    kind, vitals, inventory = ITEMS[item.kind], world.vitals[actor], world.inventories[actor]
    if not world.is_available(item.entity) or not is_wanted(kind, vitals, inventory):
        return
    is_upgrade = kind.gives_weapon and not inventory.owns(kind.weapon) and inventory.weapon <= STINGER
    grant(kind, vitals, inventory, world.tick)
    if is_upgrade:
        select_weapon(inventory, kind.weapon, world.tick)
    respawn_s = world.traits.item_respawn_s or kind.respawn_s
    back_tick = TICK_MAX if kind.respawn_s == NEVER else world.tick + respawn_s * TICK_RATE
    world.publish(item.entity, ItemRespawn(back_tick))
    world.events.append(PickedUp(actor, item.entity))
