"""Where every actor was lately, for judging a shot as its shooter saw it."""

from typing import Final

from overtick.protocol.poses import DEAD, Pose, PoseCoder, blend
from overtick.sim.components import Figure
from overtick.sim.units import MOMENTS_PER_MS, MOMENTS_PER_TICK
from overtick.sim.world import World

REWIND_MOMENTS_MAX: Final = 300 * MOMENTS_PER_MS
REWIND_TICKS_MAX: Final = REWIND_MOMENTS_MAX // MOMENTS_PER_TICK
# A client blends across the records that it lost, so its boxes can be this far from ours.
HIT_MARGIN: Final = 1.5
_KEPT_TICKS: Final = 64


class _Frame:
    """One tick's records. They are decoded only if a shot asks for them."""

    def __init__(self, tick: int, records: dict[int, bytes]) -> None:
        self.tick: Final = tick
        self.records: Final = records
        self.poses: dict[int, Pose] | None = None


class History:
    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._coder: Final = PoseCoder(world)
        self._frames: Final = [_Frame(-1, {}) for _ in range(_KEPT_TICKS)]

    def record(self) -> dict[int, bytes]:
        """Encodes this tick's poses, once for all clients."""
        world = self._world
        records = {
            actor: self._coder.encode(world, body) for actor, body in world.bodies.items() if not body.flying
        }
        self._frames[world.tick % _KEPT_TICKS] = _Frame(world.tick, records)
        return records

    def rewind(self, moment: int) -> list[Figure]:
        """The living as they stood at a moment, or as near to it as the cap allows."""
        world = self._world
        now = world.tick * MOMENTS_PER_TICK
        moment = max(now - REWIND_MOMENTS_MAX, min(now - MOMENTS_PER_TICK, moment))
        tick = moment // MOMENTS_PER_TICK
        earlier, later = self._poses(tick), self._poses(min(tick + 1, world.tick - 1))
        figures: list[Figure] = []
        for actor, before in earlier.items():
            if actor in world.bodies and not before.has(DEAD):
                figures.append(
                    blend(before, later.get(actor, before), moment / MOMENTS_PER_TICK, world.space, 1.0)
                )
        return figures

    def _poses(self, tick: int) -> dict[int, Pose]:
        frame = self._frames[tick % _KEPT_TICKS]
        if frame.tick != tick:
            return {}
        if frame.poses is None:
            frame.poses = {
                pose.entity: pose for pose in self._coder.decode(b"".join(frame.records.values()), tick)
            }
        return frame.poses
