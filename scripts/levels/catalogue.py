"""Every shipped map, by name."""

from collections.abc import Callable

from .arenas import foundry
from .kit.writer import Design

DESIGNS: dict[str, Callable[[], Design]] = {
    "foundry": foundry.design,
}
