"""Flat figures. An outline is convex and runs anticlockwise, so its inside is on the left."""

import math
from collections.abc import Sequence

Spot = tuple[float, float]
Outline = Sequence[Spot]


def rect(x0: float, y0: float, x1: float, y1: float) -> Outline:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def chamfered(x0: float, y0: float, x1: float, y1: float, cut: float) -> Outline:
    """A rectangle without its corners. Edge 0 is the east one."""
    east = [(x1, y0 + cut), (x1, y1 - cut), (x1 - cut, y1), (x0 + cut, y1)]
    return [*east, (x0, y1 - cut), (x0, y0 + cut), (x0 + cut, y0), (x1 - cut, y0)]


def polygon(radius: float, sides: int = 8) -> Outline:
    """A regular figure whose edges are `radius` from the origin. Edge 0 faces east."""
    reach = radius / math.cos(math.pi / sides)
    turns = [math.tau * (index - 0.5) / sides for index in range(sides)]
    return [(reach * math.cos(turn), reach * math.sin(turn)) for turn in turns]


def edges(outline: Outline) -> list[tuple[Spot, Spot]]:
    return list(zip(outline, [*outline[1:], outline[0]], strict=True))


def heading(start: Spot, end: Spot) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def inset(outline: Outline, distance: float) -> Outline:
    """Every edge moved inward, or outward for a negative distance."""
    inward = [((a[1] - b[1]) / math.dist(a, b), (b[0] - a[0]) / math.dist(a, b)) for a, b in edges(outline)]
    corners = []
    for index, (x, y) in enumerate(outline):
        (ax, ay), (bx, by) = inward[index - 1], inward[index]
        mitre = distance / (1 + ax * bx + ay * by)
        corners.append((x + (ax + bx) * mitre, y + (ay + by) * mitre))
    return corners


def archway(width: float, height: float, pointed: bool = False) -> Outline:
    """An opening as (x, z), centred on x = 0: up its right side, over the top and down the left."""
    half = width / 2
    rise = min(half * (1.3 if pointed else 1), height * 0.55)
    curve = [(1, 0), (0.86, 0.42), (0.52, 0.76)] if pointed else [(1, 0), (0.82, 0.58), (0.34, 1)]
    right = [(half, 0.0), *((half * x, height - rise + rise * z) for x, z in curve)]
    return [*right, *([(0.0, height)] if pointed else []), *((-x, z) for x, z in reversed(right))]
