"""Every shipped map, by name."""

from collections.abc import Callable

from .arenas import bastion, citadel, foundry, spire
from .kit.writer import Design

DESIGNS: dict[str, Callable[[], Design]] = {
    "foundry": foundry.design,
    "spire": spire.design,
    "bastion": bastion.design,
    "citadel": citadel.design,
}
