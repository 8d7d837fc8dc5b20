"""Where every actor was lately, for judging a shot as its shooter saw it."""

from typing import Final

from overtick.protocol.poses import DEAD, PoseCoder, Records, blend
from overtick.sim.components import Figure
from overtick.sim.firing import Cone
from overtick.sim.units import MOMENTS_PER_MS, MOMENTS_PER_TICK
from overtick.sim.world import World

REWIND_MOMENTS_MAX: Final = 300 * MOMENTS_PER_MS
REWIND_TICKS_MAX: Final = REWIND_MOMENTS_MAX // MOMENTS_PER_TICK
# A client blends across the records that it lost, so its boxes can be this far from ours.
HIT_MARGIN: Final = 1.5
_KEPT_TICKS: Final = 64


class History:
    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._coder: Final = PoseCoder(world)
        self._kept: Final = [Records(-1, b"")] * _KEPT_TICKS

    def record(self) -> dict[int, bytes]:
        """Encodes this tick's poses, once for all clients."""
        world = self._world
        records = {
            actor: self._coder.encode(world, body) for actor, body in world.bodies.items() if not body.flying
        }
        self._kept[world.tick % _KEPT_TICKS] = Records(world.tick, b"".join(records.values()))
        return records

    def rewind(self, moment: int, cone: Cone) -> list[Figure]:
        """The living in the way of a shot, as they stood at a moment or as near to it as the cap allows."""
        world, coder = self._world, self._coder
        now = world.tick * MOMENTS_PER_TICK
        moment = max(now - REWIND_MOMENTS_MAX, min(now - MOMENTS_PER_TICK, moment))
        tick = moment // MOMENTS_PER_TICK
        earlier = self._kept[tick % _KEPT_TICKS]
        later = self._kept[min(tick + 1, world.tick - 1) % _KEPT_TICKS]
        figures: list[Figure] = []
        if earlier.tick != tick:
            return figures
        for actor in earlier.starts:
            before = coder.decode(earlier, actor)
            if (before.mover or cone.may_touch(before.position)) and not before.has(DEAD):
                after = coder.decode(later, actor) if actor in later.starts else before
                figures.append(blend(before, after, moment / MOMENTS_PER_TICK, world.space, 1.0))
        return [figure for figure in figures if figure.entity in world.bodies]
