"""Entity interpolation: draws each remote actor between two of the poses that the server sent."""

from typing import Final

from overtick.protocol.poses import WITHHELD, EncodedPoses, Pose, PoseCodec, blend
from overtick.sim.world import World

EXTRAPOLATION_TICKS_MAX: Final = 6.0  # After this, the actor stands still until a new pose arrives.
SILENCE_TICKS_MAX: Final = 40  # An actor that snapshots have left out this long is gone.
_PAST_SNAPSHOTS: Final = 20  # Enough to hold two poses of the actors who are sent least often.
_SNAPSHOTS_MAX: Final = 128


class Interpolation:
    def __init__(self, world: World) -> None:
        self._space: Final = world.space
        self._codec: Final = PoseCodec(world)
        self._snapshots: Final[list[EncodedPoses]] = []  # Oldest first.
        self._newest: Final[dict[int, EncodedPoses]] = {}  # The newest snapshot that holds each actor.

    def add(self, encoded: EncodedPoses) -> None:
        snapshots = self._snapshots
        index = self._count_until(float(encoded.tick))
        is_newest = index == len(snapshots)
        for entity in encoded.starts:
            if is_newest or self._newest.get(entity, encoded).tick <= encoded.tick:
                self._newest[entity] = encoded
        snapshots.insert(index, encoded)
        if len(snapshots) > _SNAPSHOTS_MAX:
            snapshots.pop(0)

    def sample(self, tick: float, alpha: float, only: list[int] | None = None) -> dict[int, Pose]:
        past = self._count_until(tick)
        if past > _PAST_SNAPSHOTS:
            del self._snapshots[: past - _PAST_SNAPSHOTS]
            past = _PAST_SNAPSHOTS
        poses: dict[int, Pose] = {}
        for entity in list(self._newest) if only is None else only:
            newest = self._newest.get(entity)
            if newest is not None and self._snapshots[-1].tick - newest.tick <= SILENCE_TICKS_MAX:
                after = self._find(entity, past, 1) or newest
                before = self._find(entity, self._count_until(min(tick, after.tick - 1.0)) - 1, -1) or after
                start, end = self._codec.decode(before, entity), self._codec.decode(after, entity)
                shown_tick = min(tick, after.tick + EXTRAPOLATION_TICKS_MAX)
                pose = blend(start, end, shown_tick, self._space, alpha)
                if not pose.has(WITHHELD):
                    poses[entity] = pose
                elif (revealed := self._revealed(entity, past)) is not None:
                    poses[entity] = blend(revealed, revealed, shown_tick, self._space, alpha)
        return poses

    def forget(self, entity: int) -> None:
        self._newest.pop(entity, None)

    def first_pose_from(self, entity: int, tick: int) -> Pose | None:
        """The actor's first pose at or after the tick, or None if none has arrived."""
        encoded = self._find(entity, self._count_until(tick - 1.0), 1)
        return None if encoded is None else self._codec.decode(encoded, entity)

    def _revealed(self, entity: int, index: int) -> Pose | None:
        """The next pose of a withheld actor. It is drawn early, in case the camera has just spawned."""
        for encoded in self._snapshots[index:]:
            if entity in encoded.starts and not (pose := self._codec.decode(encoded, entity)).has(WITHHELD):
                return pose
        return None

    def _count_until(self, tick: float) -> int:
        count = len(self._snapshots)
        while count > 0 and self._snapshots[count - 1].tick > tick:
            count -= 1
        return count

    def _find(self, entity: int, index: int, step: int) -> EncodedPoses | None:
        while 0 <= index < len(self._snapshots):
            if entity in self._snapshots[index].starts:
                return self._snapshots[index]
            index += step
        return None
