"""Lag compensation: keeps recent hitboxes, and rewinds them to the time that the shooter saw."""

from typing import Final

from mypy_extensions import i64

from overtick.protocol.poses import ABSENT, DEAD, EncodedPoses, PoseCodec, blend
from overtick.sim.components import Hitbox
from overtick.sim.firing import Cone
from overtick.sim.units import SUBTICKS_PER_TICK, TICK_RATE
from overtick.sim.world import World

# A client interpolates across the poses that it lost, so its hitboxes can be this far from the server's.
HIT_MARGIN: Final = 1.5
_HISTORY_TICKS: Final = TICK_RATE + 2  # Covers the highest rewind limit that a host can set.


class LagCompensation:
    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._codec: Final = PoseCodec(world)
        self._history: Final = [EncodedPoses(-1, b"")] * _HISTORY_TICKS

    def record(self) -> list[bytes]:
        """Encodes this tick's poses and stores them. Returns them, for all clients' snapshots."""
        world, codec = self._world, self._codec
        poses = [codec.encode(world, pawn) for pawn in world.pawns if not pawn.body.flying]
        self._history[world.tick % _HISTORY_TICKS] = EncodedPoses(world.tick, b"".join(poses))
        return poses

    def rewind(self, time_subticks: int, cone: Cone) -> list[Hitbox]:
        """The hitboxes of the living actors that a shot may touch, as they stood at the given time.

        `CommandQueue` has already bounded the time.
        """
        world, codec = self._world, self._codec
        time_subticks = min((world.tick - 1) * SUBTICKS_PER_TICK, time_subticks)
        tick = time_subticks // SUBTICKS_PER_TICK
        earlier = self._history[tick % _HISTORY_TICKS]
        later = self._history[min(tick + 1, world.tick - 1) % _HISTORY_TICKS]
        hitboxes: list[Hitbox] = []
        if earlier.tick != tick:
            return hitboxes
        at: i64 = 0
        while at < len(earlier.data):
            if earlier.is_riding(at) or cone.may_touch(codec.position(earlier, at)):
                before = codec.decode(earlier, at)
                if not before.has(DEAD) and before.entity in world.bodies:
                    later_at = later.find(before.entity)
                    after = before if later_at == ABSENT else codec.decode(later, later_at)
                    hitboxes.append(blend(before, after, time_subticks / SUBTICKS_PER_TICK, world.space, 1.0))
            at = earlier.after(at)
        return hitboxes
