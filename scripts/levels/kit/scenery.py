"""Rock, ice and trees. Shapes vary by a seed, so that a map is the same each time it is written."""

import random

from .outlines import Outline, polygon
from .parts import Part, Skin, group
from .solids import lathe, loft


def scaled(outline: Outline, factor: float, x: float = 0, y: float = 0) -> Outline:
    return [(x + px * factor, y + py * factor) for px, py in outline]


def peak(radius: float, height: float, seed: int, cap: str = "snow") -> Part:
    """A leaning summit between two lesser ones."""
    dice = random.Random(seed)
    part = Part()
    for size, offset in ((1, 0), (0.7, 0.6), (0.55, -0.65)):
        base, top, lean = polygon(radius * size, 5), height * size, dice.uniform(-0.15, 0.15) * radius
        shoulder = scaled(base, 0.42, lean * 0.6)
        summit = loft(base, 0, shoulder, top * 0.6, Skin("rock", "rock", "skip"))
        summit += loft(shoulder, top * 0.6, scaled(base, 0, lean), top, cap)
        part += summit.at(0, offset * radius, 0, dice.uniform(0, 72))
    return part


def crystals(height: float, glow: str, seed: int) -> Part:
    """A cluster of leaning shards with lit tips."""
    dice = random.Random(seed)

    def shard(size: float, lean: float) -> Part:
        base, top = polygon(height * size * 0.15, 5), height * size
        neck = scaled(base, 1.15, lean * top * 0.7)
        return loft(base, 0, neck, top * 0.7, "ice") + loft(
            neck, top * 0.7, scaled(base, 0, lean * top), top, glow
        )

    lesser = (
        shard(dice.uniform(0.5, 0.7), 0.35).at(height * 0.1, 0).turned(120 * i + seed * 40) for i in range(3)
    )
    return shard(1, 0) + group(lesser)


def tree(height: float, leaves: str = "grass") -> Part:
    """A conifer of three tiers."""
    unit = height / 8
    tiers = [(0, unit * 2, ""), (unit * 2, unit, leaves), (0, unit * 1.6, ""), (unit * 2, unit * 0.6, leaves)]
    top = [(0, unit * 1.1, ""), (unit * 2, 0, leaves)]
    return lathe(unit * 0.4, [(unit * 2, unit * 0.3, "wood"), *tiers, *top], 5)
