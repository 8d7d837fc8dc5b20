"""Where every actor was lately, for judging a shot as its shooter saw it."""

from typing import Final

from overtick.protocol.poses import DEAD, EncodedPoses, PoseCodec, blend
from overtick.sim.components import Hitbox
from overtick.sim.firing import Cone
from overtick.sim.units import SUBTICKS_PER_MS, SUBTICKS_PER_TICK
from overtick.sim.world import World

REWIND_SUBTICKS_MAX: Final = 300 * SUBTICKS_PER_MS
REWIND_TICKS_MAX: Final = REWIND_SUBTICKS_MAX // SUBTICKS_PER_TICK
# A client blends across the records that it lost, so its boxes can be this far from ours.
HIT_MARGIN: Final = 1.5
_KEPT_TICKS: Final = 64


class LagCompensation:
    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._coder: Final = PoseCodec(world)
        self._kept: Final = [EncodedPoses(-1, b"")] * _KEPT_TICKS

    def record(self) -> dict[int, bytes]:
        """Encodes this tick's poses, once for all clients."""
        world = self._world
        records = {
            actor: self._coder.encode(world, body) for actor, body in world.bodies.items() if not body.flying
        }
        self._kept[world.tick % _KEPT_TICKS] = EncodedPoses(world.tick, b"".join(records.values()))
        return records

    def rewind(self, time_subticks: int, cone: Cone) -> list[Hitbox]:
        """The living in the way of a shot, as they stood at a moment or as near to it as the cap allows."""
        world, coder = self._world, self._coder
        now = world.tick * SUBTICKS_PER_TICK
        time_subticks = max(now - REWIND_SUBTICKS_MAX, min(now - SUBTICKS_PER_TICK, time_subticks))
        tick = time_subticks // SUBTICKS_PER_TICK
        earlier = self._kept[tick % _KEPT_TICKS]
        later = self._kept[min(tick + 1, world.tick - 1) % _KEPT_TICKS]
        hitboxes: list[Hitbox] = []
        if earlier.tick != tick:
            return hitboxes
        for actor in earlier.starts:
            before = coder.decode(earlier, actor)
            if (before.mover or cone.may_touch(before.position)) and not before.has(DEAD):
                after = coder.decode(later, actor) if actor in later.starts else before
                hitboxes.append(blend(before, after, time_subticks / SUBTICKS_PER_TICK, world.space, 1.0))
        return [hitbox for hitbox in hitboxes if hitbox.entity in world.bodies]
