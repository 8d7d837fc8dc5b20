"""Terrain: the treads by which a player can get higher, and the ledges by which they can get lower.

With these, the volume of a camera on level ground stays as low as a jump, and out of the floor.
"""

from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.polygon import bounds
from overtick.geom.solid import Solid
from overtick.geom.vec import UP, ZERO, Vec3
from overtick.sim.components import MAXS, MAXS_CROUCHED, MINS
from overtick.sim.slide import STEP_HEIGHT
from overtick.threads import let_others_run
from overtick_server.core.fog.occluders import Occluders, Slab

_HEADROOM: Final = MAXS_CROUCHED.z - MINS.z
_BODY_RADIUS: Final = MAXS.x * 1.5
_PROBE_SPACING: Final = 24.0  # Less than the narrowest hole that a player fits through.
_BOTTOMLESS: Final = 65536.0
_SLACK: Final = 0.5
_MERGE_SIZE: Final = 96.0
_MERGE_HEIGHT: Final = 4.0

_Ledges = dict[tuple[int, int, int, int], Slab]  # Those of one small block are merged.


def find_terrain(world: Solid) -> tuple[list[Slab], list[Slab]]:
    """Returns the treads and the ledges. A slope is both. A ledge's `bottom` is the ground at its foot."""
    treads: list[Slab] = []
    ledges: _Ledges = {}
    for brush in world.brushes:
        let_others_run()
        for side, polygon in zip(brush.sides, brush.polygons, strict=True):
            if polygon and side.normal.z > 0.01 and brush.contents & MASK_PLAYER:
                mins, maxs = bounds(polygon)
                above = world.near(mins, maxs.raised(_HEADROOM), MASK_PLAYER)
                if not any(other is not brush and _leaves_no_room(other, polygon) for other in above):
                    treads.append(Slab(mins.x, mins.y, maxs.x, maxs.y, mins.z, maxs.z))
                    treads[-1].is_slope = maxs.z > mins.z
                    for index, corner in enumerate(polygon):
                        _add_ledges(world, polygon[index - 1], corner, ledges)
    return treads, [*ledges.values(), *[tread for tread in treads if tread.is_slope]]


def highest_tread(occluders: Occluders, feet: Vec3, radius: float, rise: float) -> float:
    """The highest that feet get within the radius by stairs and slopes, after they have risen by `rise`."""
    x, y, reach = feet.x, feet.y, radius + _BODY_RADIUS
    cells = occluders.cells_in(x - reach, y - reach, x + reach, y + reach)
    highest, has_risen = feet.z, True
    while has_risen and highest < feet.z + rise + radius:
        has_risen = False
        for cell in cells:
            for tread in cell.treads:
                if tread.bottom > max(feet.z + rise, highest + STEP_HEIGHT + _SLACK):
                    break
                if tread.top > highest and tread.is_within(x, y, reach):
                    highest, has_risen = tread.top, True
    return highest


def lowest_ground(
    occluders: Occluders, ground: Vec3, radius: float, ceiling: float, step_max: float
) -> float:
    """The lowest ground within the radius, by way of ledges under the ceiling and no deeper than a limit."""
    x, y, reach = ground.x, ground.y, radius + _BODY_RADIUS + _PROBE_SPACING
    cells = occluders.cells_in(x - reach, y - reach, x + reach, y + reach)
    lowest, has_sunk = ground.z, True
    while has_sunk:
        has_sunk = False
        for cell in cells:
            for ledge in cell.ledges:
                if ledge.bottom >= lowest - _SLACK:
                    break
                top, depth = ledge.top - _MERGE_HEIGHT, ledge.top - ledge.bottom - 2.0 * _MERGE_HEIGHT
                is_taken = ledge.is_slope or (top <= ceiling and depth <= step_max)
                if is_taken and ledge.top >= lowest - _SLACK and ledge.is_within(x, y, reach):
                    lowest, has_sunk = ledge.bottom, True
    return lowest - _SLACK


def _leaves_no_room(brush: Brush, polygon: list[Vec3]) -> bool:
    for height in (1.0, _HEADROOM * 0.5, _HEADROOM - 1.0):
        if all(side.height(point.raised(height)) < 0.01 for side in brush.sides for point in polygon):
            return True
    return False


def _add_ledges(world: Solid, start: Vec3, end: Vec3, ledges: _Ledges) -> None:
    """Probes just beyond one edge of a tread, for places with room above and nothing underfoot."""
    outwards = (end - start).cross(UP).unit()
    count = int(start.distance(end) / _PROBE_SPACING) + 1
    for step in range(count):
        edge = start.lerp(end, (step + 0.5) / count)
        probe = edge + outwards
        if world.contents(probe.raised(-_SLACK), MASK_PLAYER) or world.contents(
            probe.raised(STEP_HEIGHT + 2.0), MASK_PLAYER
        ):
            continue
        foot = world.trace(probe.raised(-_SLACK), probe.raised(-_BOTTOMLESS), ZERO, ZERO, MASK_PLAYER).end.z
        key = (
            int(edge.x // _MERGE_SIZE),
            int(edge.y // _MERGE_SIZE),
            int(edge.z // _MERGE_HEIGHT),
            int(foot // _MERGE_HEIGHT),
        )
        old = ledges.get(key) or Slab(edge.x, edge.y, edge.x, edge.y, foot, edge.z)
        x0, y0, x1, y1 = min(old.x0, edge.x), min(old.y0, edge.y), max(old.x1, edge.x), max(old.y1, edge.y)
        ledges[key] = Slab(x0, y0, x1, y1, min(old.bottom, foot), max(old.top, edge.z))
