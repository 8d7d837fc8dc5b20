"""Draws pickups and flags."""

from dataclasses import dataclass
from math import sin
from typing import Final

from overtick.geom.vec import UP, Vec3
from overtick.sim.components import Item
from overtick.sim.items import ITEMS, ItemKind
from overtick.sim.pickups import REST_HEIGHT
from overtick.sim.world import World
from overtick_client.view import palette
from overtick_client.view.easing import smoothstep
from overtick_client.view.palette import dimmed
from overtick_client.view.scene import Colour, Instances, Tint
from overtick_client.view.scene_builder import SceneBuilder, ground_under
from overtick_client.view.sprites import HALO
from overtick_client.view.transform import Transform
from overtick_client.view.weapons import LOOKS, draw_at_rest

MINOR: Final = 0
MAJOR: Final = 1  # Has a halo, and a pad that shows its place while it is away.
POWER: Final = 2  # Rings orbit it, too.
_GROW_S: Final = 0.3


@dataclass
class ItemLook:
    model: str
    colour: Colour
    rank: int = MINOR
    scale: float = 1.0


_LOOKS: Final = {
    "item_health_small": ItemLook("vial", palette.GREEN),
    "item_health": ItemLook("medkit", palette.GREEN, scale=0.85),
    "item_health_large": ItemLook("medkit", palette.CYAN, scale=1.15),
    "item_health_mega": ItemLook("mega", palette.BLUE, POWER),
    "item_armor_shard": ItemLook("shard", palette.GOLD),
    "item_armor": ItemLook("armor", palette.GOLD, MAJOR, 1.1),
    "item_armor_heavy": ItemLook("heavy_armor", palette.RED, MAJOR, 1.15),
    "item_overdrive": ItemLook("overdrive", palette.OVERDRIVE, POWER),
    "item_shield": ItemLook("shield", palette.SHIELD, POWER),
    "item_treasure": ItemLook("treasure", palette.GOLD, scale=1.2),
    "item_life": ItemLook("life", palette.PINK, POWER),
    "item_key_red": ItemLook("key", palette.RED, MAJOR, 1.1),
    "item_key_green": ItemLook("key", palette.GREEN, MAJOR, 1.1),
    "item_key_blue": ItemLook("key", palette.BLUE, MAJOR, 1.1),
}


def look_of(kind: ItemKind) -> ItemLook:
    if kind.gives_weapon:
        return ItemLook(LOOKS[kind.weapon].model, LOOKS[kind.weapon].colour, MAJOR, 1.3)
    return ItemLook(kind.name, LOOKS[kind.weapon].colour) if kind.ammo else _LOOKS[kind.name]


class Pickup:
    """Draws one item's pad, and the item itself whenever it is available."""

    def __init__(self, world: World, item: Item) -> None:
        self.item: Final = item
        self._kind: Final = ITEMS[item.kind]
        self.look: Final = look_of(self._kind)
        self._tint: Final = Tint(self.look.colour)
        floor = world.space.ray(item.position, item.position.raised(-REST_HEIGHT - 2.0))
        self._floor: Final = floor.end if floor.fraction < 1.0 and floor.normal == UP else None
        self._ground: Final = ground_under(world.space, item.position)
        self._away_s = -_GROW_S  # When it was last seen to be away.

    def draw(self, builder: SceneBuilder, available: bool) -> None:
        if not available:
            self._away_s = builder.time_s
        layer = builder.layer(self.item.position, 16.0 if self.look.rank == MINOR else 28.0)
        if layer is None:
            return
        if self._floor is not None and self.look.rank != MINOR:
            tint = self._tint if available else Tint(self.look.colour, 0.04)
            layer.add("pad", Transform(self._floor), tint)
        if available:
            self._draw_item(builder, layer)

    def _draw_item(self, builder: SceneBuilder, layer: Instances) -> None:
        look, phase = self.look, builder.time_s + self.item.entity * 0.37
        centre = self.item.position.raised(4.0 * look.rank + 1.8 * sin(2.4 * phase))
        transform = Transform(centre).yawed(100.0 * phase)
        transform = transform.scaled(look.scale * smoothstep((builder.time_s - self._away_s) / _GROW_S + 0.1))
        if self._kind.gives_weapon:
            draw_at_rest(layer, self._kind.weapon, transform.pitched(12.0).moved(-8.0, 0.0, 1.0), self._tint)
        else:
            layer.add(look.model, transform, self._tint)
        if look.rank == POWER:
            layer.add("orbit", transform.yawed(-250.0 * phase).pitched(55.0).scaled(1.15), self._tint)
        if look.rank != MINOR:
            builder.glow(centre, 24.0, dimmed(look.colour, 0.05 * look.rank))
        builder.shadow_on(self._ground, 13.0 * look.scale)


def draw_flag(builder: SceneBuilder, foot: Transform, colour: Colour) -> None:
    centre = foot.point(0.0, 0.0, 44.0)
    builder.light(centre, 150.0, dimmed(colour, 1.2))
    layer = builder.layer(centre, 64.0)
    if layer is None:
        return
    tint = Tint(colour)
    layer.add("flag_pole", foot, tint)
    strip = foot.moved(-1.0, 0.0, 54.0)
    for index in range(4):
        strip = strip.yawed((12.0 + 5.0 * index) * sin(5.5 * builder.time_s - 1.4 * index))
        layer.add("flag_cloth" if index < 3 else "flag_tip", strip, tint)
        strip = strip.moved(-8.0, 0.0, 0.0)


def draw_flag_stand(builder: SceneBuilder, floor: Vec3, colour: Colour) -> None:
    layer = builder.layer(floor, 48.0)
    if layer is not None:
        layer.add("pad", Transform(floor).scaled(1.6), Tint(colour))
        pulse = builder.time_s * 0.7 % 1.0
        faded = dimmed(colour, (1.0 - pulse) ** 2)
        builder.immediate.add(HALO, floor.raised(3.0), UP, faded, 24.0 + 24.0 * pulse)
