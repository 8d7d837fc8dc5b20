"""Every shipped map, by name."""

from collections.abc import Callable

from .arenas import bastion, citadel, foundry, spire
from .kit.writer import Design
from .worlds import cinder, crown, gardens, glacier, tideworks

DESIGNS: dict[str, Callable[[], Design]] = {
    "foundry": foundry.design,
    "spire": spire.design,
    "bastion": bastion.design,
    "citadel": citadel.design,
    "world1": gardens.design,
    "world2": tideworks.design,
    "world3": cinder.design,
    "world4": glacier.design,
    "world5": crown.design,
}
