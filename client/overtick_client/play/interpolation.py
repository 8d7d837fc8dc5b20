"""Entity interpolation: draws each remote actor between two of the poses that the server sent."""

from typing import Final

from overtick.protocol.poses import ABSENT, WITHHELD, EncodedPoses, Pose, PoseCodec, blend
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
        at = 0
        while at < len(encoded.data):
            entity, at = encoded.data[at], int(encoded.after(at))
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
                after = self._find(entity, past, 1) or self._codec.decode(newest, newest.find(entity))
                before = self._find(entity, self._count_until(min(tick, after.tick - 1.0)) - 1, -1) or after
                shown_tick = min(tick, after.tick + EXTRAPOLATION_TICKS_MAX)
                pose = blend(before, after, shown_tick, self._space, alpha)
                if not pose.has(WITHHELD):
                    poses[entity] = pose
                elif (revealed := self._revealed(entity, past)) is not None:
                    poses[entity] = blend(revealed, revealed, shown_tick, self._space, alpha)
        return poses

    def forget(self, entity: int) -> None:
        self._newest.pop(entity, None)

    def first_pose_from(self, entity: int, tick: int) -> Pose | None:
        """The actor's first pose at or after the tick, or None if none has arrived."""
        return self._find(entity, self._count_until(tick - 1.0), 1)

    def _revealed(self, entity: int, index: int) -> Pose | None:
        """The next pose of a withheld actor. It is drawn early, in case the camera has just spawned."""
        pose = self._find(entity, index, 1)
        while pose is not None and pose.has(WITHHELD):
            pose = self.first_pose_from(entity, pose.tick + 1)
        return pose

    def _count_until(self, tick: float) -> int:
        count = len(self._snapshots)
        while count > 0 and self._snapshots[count - 1].tick > tick:
            count -= 1
        return count

    def _find(self, entity: int, index: int, step: int) -> Pose | None:
        while 0 <= index < len(self._snapshots):
            at = self._snapshots[index].find(entity)
            if at != ABSENT:
                return self._codec.decode(self._snapshots[index], at)
            index += step
        return None
