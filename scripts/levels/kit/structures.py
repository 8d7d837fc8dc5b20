"""Floors, bridges, columns and towers."""

import math

from .outlines import Outline, Spot, edges, inset, polygon, rect
from .parts import Part, Point, Skin, group
from .solids import beam, block, box, lathe, loft, moulding, plate, prism, rim
from .walls import along

DECK_DEPTH = 32


def inlay(outline: Outline, z: float, material: str) -> Part:
    """A figure on the floor."""
    return prism(outline, z, z + 1, Skin(material, "skip", "skip")).ghost()


def border(outline: Outline, width: float, z: float, material: str) -> Part:
    """A line on the floor, inside an outline."""
    return rim(outline, width, z, z + 1, Skin(material, "skip", "skip")).ghost()


def deck(outline: Outline, z: float, floor: str = "floor", fascia: str = "trim") -> Part:
    """A raised floor with a lit edge."""
    return prism(outline, z - DECK_DEPTH, z, Skin(floor, fascia, "ceiling"))


def stripe(start: Spot, end: Spot, z: float, width: float, material: str) -> Part:
    return along(start, end, z, lambda length: inlay(rect(0, -width / 2, length, width / 2), 0, material))


def bridge(start: Point, end: Point, width: float, floor: str = "grate", glow: str = "glow") -> Part:
    """A walkway, level or sloping, with a lit girder along each edge."""
    length, rise, half = math.dist(start[:2], end[:2]), end[2] - start[2], width / 2
    way = beam((0, 0, 0), (length, 0, rise), width - 24, 16, Skin(floor, "metal", "ceiling"))
    girder = beam((0, half - 6, 0), (length, half - 6, rise), 12, DECK_DEPTH, "metal")
    lines = beam((0, half - 6, 1), (length, half - 6, rise + 1), 4, 1, Skin(glow, "skip", "skip"))
    lines += beam((0, half, -14), (length, half, rise - 14), 2, 4, glow)
    return along(start[:2], end[:2], start[2], lambda _: way + (girder + lines.ghost()).both_sides())


def parapet(start: Spot, end: Spot, z: float, glow: str = "glow") -> Part:
    """A lit rail, low enough to see and to jump over."""

    def build(length: float) -> Part:
        body = plate([(0, 0), (length, 0), (length - 16, 26), (16, 26)], -6, 6, "metal")
        return body + box(20, -7, 15, length - 20, 7, 19, Skin("skip", glow, "skip", "skip")).ghost()

    return along(start, end, z, build)


def column(height: float, radius: float = 22, shaft: str = "wall", glow: str = "glow") -> Part:
    foot = [(20, radius, "metal"), (height - 54, radius, shaft)]
    return lathe(radius + 6, [*foot, (6, radius, glow), (28, radius + 12, "metal")], 6)


def lamp_post(glow: str, height: float = 128) -> Part:
    stem = [(height - 44, 5, "metal"), (28, 11, glow), (0, 15, ""), (16, 0, "metal")]
    return lathe(10, stem, 4)


def crates(size: float = 64) -> Part:
    """Cover, with a low box beside it from which to jump on top."""
    return block(size, size, 0, size, "crate") + block(40, 40, 0, 40, "crate").at(size / 2 + 20, 0)


def turret(radius: float, height: float, wall: str, roof: str, glow: str, sides: int = 8) -> Part:
    """A tower with a corbelled lantern and a pointed roof, which starts at `height`."""
    wide = radius * 1.22
    shaft = [
        (height - radius * 1.1, radius, wall),
        (radius * 0.35, wide, "metal"),
        (radius * 0.55, wide, wall),
    ]
    cap = [
        (radius * 0.2, wide, glow),
        (0, wide * 1.2, ""),
        (radius * 0.6, radius * 0.7, roof),
        (radius * 2, 0, roof),
    ]
    return lathe(radius * 1.1, shaft + cap, sides)


def corbels(outline: Outline, z: float, depth: float, paint: str = "wall_dark") -> Part:
    """The tapering underside of something that stands on little or nothing."""
    x, y = (math.fsum(axis) / len(outline) for axis in zip(*outline, strict=True))
    top = inset(outline, 8)
    return loft([(x + (px - x) * 0.3, y + (py - y) * 0.3) for px, py in top], z - depth, top, z, paint)


def halo(radius: float, width: float, height: float, paint: Skin | str, sides: int = 12) -> Part:
    """A level ring."""
    return rim(polygon(radius, sides), width, 0, height, paint)


def battlements(outline: Outline, z: float, wall: str, pitch: float = 128) -> Part:
    """Merlons on the walls that `storey` builds around this outline."""
    merlon = moulding([(-32, 0), (0, 0), (0, 48), (-32, 32)], -pitch / 4, pitch / 4, wall)

    def build(length: float) -> Part:
        count = round(length / pitch)
        return group(merlon.at(length * (index + 0.5) / count, 0) for index in range(count))

    return group(along(start, end, z, build) for start, end in edges(outline))
