"""The collision world: traces against the level, its movers and the actors."""

from typing import Final

from overtick.geom.box_index import BoxIndex, numbers_in_mask
from overtick.geom.contents import MASK_PLAYER, MASK_SHOT
from overtick.geom.polygon import bounds
from overtick.geom.solid import Solid
from overtick.geom.trace import Trace, trace_box
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MINS, Hitbox

NOBODY: Final[list[Hitbox]] = []
UNINDEXED_MOVERS_MAX: Final = 64  # Up to this many, trying each is as quick as an index.


class Mover:
    """Brushes that can be somewhere other than where they were built. `MapLogic` moves them."""

    def __init__(self, entity: int, solid: Solid) -> None:
        self.entity: Final = entity
        self.solid: Final = solid
        self.offset = ZERO
        self.previous_offset = ZERO  # The offset a tick ago, for interpolation.
        self.present = True

    def is_near(self, start: Vec3, end: Vec3, reach: float) -> bool:
        low, high, offset = self.solid.mins, self.solid.maxs, self.offset
        return (
            self.present
            and min(start.x, end.x) - reach <= high.x + offset.x
            and max(start.x, end.x) + reach >= low.x + offset.x
            and min(start.y, end.y) - reach <= high.y + offset.y
            and max(start.y, end.y) + reach >= low.y + offset.y
            and min(start.z, end.z) - reach <= high.z + offset.z
            and max(start.z, end.z) + reach >= low.z + offset.z
        )


class Space:
    def __init__(self, level: Solid) -> None:
        self.level: Final = level
        self.movers: Final[list[Mover]] = []
        self.movers_by_entity: Final[dict[int, Mover]] = {}
        self.hitboxes: list[Hitbox] = []  # Those of the living actors.
        self._index: BoxIndex | None = None

    def add_mover(self, mover: Mover) -> None:
        self.movers.append(mover)
        self.movers_by_entity[mover.entity] = mover
        self._index = None

    def index_movers(self, stops: list[list[Vec3]]) -> None:
        """Builds a broad-phase index of the movers. Each must keep within the bounds of its `stops`."""
        boxes: list[tuple[Vec3, Vec3]] = []
        for mover, offsets in zip(self.movers, stops, strict=True):
            low, high = bounds(offsets)
            boxes.append((mover.solid.mins + low, mover.solid.maxs + high))
        self._index = BoxIndex(boxes)

    def keep_movers(self, movers: list[Mover]) -> None:
        """Makes traces ignore all movers but these from now on."""
        self.movers[:] = movers
        self._index = None

    def trace(
        self, start: Vec3, end: Vec3, mins: Vec3, maxs: Vec3, mask: int, hitboxes: list[Hitbox]
    ) -> Trace:
        """Sweeps a box against the level, the movers and the given hitboxes; `entity` says which it met."""
        nearest = self.level.trace(start, end, mins, maxs, mask)
        reach = _reach(mins, maxs)
        for mover in self._movers_around(start, nearest.end, reach):
            if mover.is_near(start, nearest.end, reach):
                trace = mover.solid.trace(start - mover.offset, end - mover.offset, mins, maxs, mask)
                trace.start_solid = nearest.start_solid = trace.start_solid or nearest.start_solid
                if trace.fraction < nearest.fraction:
                    trace.end = trace.end + mover.offset
                    trace.entity = mover.entity
                    nearest = trace
        for hitbox in hitboxes:
            at = hitbox.position
            if _passes_near(start, nearest.end, at, reach + _HITBOX_REACH):
                trace = trace_box(start, end, mins, maxs, at + MINS, at + hitbox.maxs())
                if trace.fraction < nearest.fraction:
                    trace.start_solid = nearest.start_solid
                    trace.entity = hitbox.entity
                    nearest = trace
        return nearest

    def ray(self, start: Vec3, end: Vec3) -> Trace:
        """Traces a shot or a line of sight, ignoring actors."""
        return self.trace(start, end, ZERO, ZERO, MASK_SHOT, NOBODY)

    def is_clear(self, start: Vec3, end: Vec3) -> bool:
        return self.ray(start, end).fraction == 1.0

    def is_solid(self, position: Vec3, maxs: Vec3) -> bool:
        """Whether a player's box here would be inside the level or a mover."""
        if self.level.overlaps(position, MINS, maxs, MASK_PLAYER):
            return True
        reach = _reach(MINS, maxs)
        for mover in self._movers_around(position, position, reach):
            if mover.is_near(position, position, reach) and mover.solid.overlaps(
                position - mover.offset, MINS, maxs, MASK_PLAYER
            ):
                return True
        return False

    def hitboxes_near(self, point: Vec3, reach: float, besides: int) -> list[Hitbox]:
        """Returns the hitboxes whose origin is within `reach` of the point along every axis."""
        near: list[Hitbox] = []
        for hitbox in self.hitboxes:
            if _passes_near(point, point, hitbox.position, reach) and hitbox.entity != besides:
                near.append(hitbox)
        return near

    def _movers_around(self, start: Vec3, end: Vec3, reach: float) -> list[Mover]:
        index = self._index
        if index is None:
            return self.movers
        low, high = bounds([start, end])
        margin = Vec3(reach, reach, reach)
        return [self.movers[at] for at in numbers_in_mask(index.touching(low - margin, high + margin))]


_HITBOX_REACH: Final = 32.0


def _reach(mins: Vec3, maxs: Vec3) -> float:
    return max(max(maxs.x, maxs.z), -mins.z) + 1.0


def _passes_near(start: Vec3, end: Vec3, point: Vec3, reach: float) -> bool:
    """Whether the point is in the segment's bounding box, grown by `reach`."""
    return not (
        (point.x + reach < start.x and point.x + reach < end.x)
        or (point.x - reach > start.x and point.x - reach > end.x)
        or (point.y + reach < start.y and point.y + reach < end.y)
        or (point.y - reach > start.y and point.y - reach > end.y)
        or (point.z + reach < start.z and point.z + reach < end.z)
        or (point.z - reach > start.z and point.z - reach > end.z)
    )
