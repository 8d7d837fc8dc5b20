"""A bounding volume hierarchy over brushes."""

from __future__ import annotations

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.polygon import bounds
from overtick.geom.vec import Vec3
from overtick.threads import let_others_run


class BvhNode:
    """A bounding box round one brush, or round two child nodes, of which `low` is first along `axis`."""

    def __init__(self, mins: Vec3, maxs: Vec3, contents: int) -> None:
        self.x: Final = (mins.x + maxs.x) * 0.5
        self.y: Final = (mins.y + maxs.y) * 0.5
        self.z: Final = (mins.z + maxs.z) * 0.5
        self.half_x: Final = (maxs.x - mins.x) * 0.5
        self.half_y: Final = (maxs.y - mins.y) * 0.5
        self.half_z: Final = (maxs.z - mins.z) * 0.5
        self.contents: Final = contents
        self.brush: Brush | None = None
        self.low: BvhNode | None = None
        self.high: BvhNode | None = None
        self.axis = 0


def build_tree(brushes: list[Brush]) -> BvhNode:
    """Builds the hierarchy by the surface area heuristic: it minimises each half's area times its brushes."""
    contents = 0
    for brush in brushes:
        contents |= brush.contents
    mins, maxs = bounds([brush.mins for brush in brushes] + [brush.maxs for brush in brushes])
    node = BvhNode(mins, maxs, contents)
    count = len(brushes)
    if count == 1:
        node.brush = brushes[0]
        return node
    least, best_order, best_split = -1.0, brushes, 1
    margin = max(1, count // 8)  # Keeps the tree shallow whatever the brushes are.
    for axis in range(3):
        let_others_run()
        order = _along(axis, brushes)
        before, after = _running_areas(order), _running_areas(order[::-1])
        for split in range(margin, count - margin + 1):
            cost = before[split - 1] * split + after[count - split - 1] * (count - split)
            if least < 0.0 or cost < least:
                least, best_order, best_split, node.axis = cost, order, split, axis
    node.low = build_tree(best_order[:best_split])
    node.high = build_tree(best_order[best_split:])
    return node


def _along(axis: int, brushes: list[Brush]) -> list[Brush]:
    if axis == 0:
        return sorted(brushes, key=lambda brush: brush.mins.x + brush.maxs.x)
    if axis == 1:
        return sorted(brushes, key=lambda brush: brush.mins.y + brush.maxs.y)
    return sorted(brushes, key=lambda brush: brush.mins.z + brush.maxs.z)


def _running_areas(brushes: list[Brush]) -> list[float]:
    """Half the surface area of the box round the first brush, the first two, and so on."""
    x0, y0, z0 = brushes[0].mins.xyz()
    x1, y1, z1 = brushes[0].maxs.xyz()
    areas = []
    for brush in brushes:
        x0, y0, z0 = min(x0, brush.mins.x), min(y0, brush.mins.y), min(z0, brush.mins.z)
        x1, y1, z1 = max(x1, brush.maxs.x), max(y1, brush.maxs.y), max(z1, brush.maxs.z)
        areas.append((x1 - x0) * (y1 - y0 + z1 - z0) + (y1 - y0) * (z1 - z0))
    return areas
