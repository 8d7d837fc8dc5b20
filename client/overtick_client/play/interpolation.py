"""The other actors, each drawn between two of its records."""

from typing import Final

from overtick.protocol.poses import Pose, blend
from overtick.sim.space import Space

EXTRAPOLATION_TICKS_MAX: Final = 6.0  # Then the actor stands still until there is word of it.
SILENCE_TICKS_MAX: Final = 40  # An actor that snapshots have left out this long is gone.
_RECORDS_MAX: Final = 64


class Interpolation:
    def __init__(self) -> None:
        self._tracks: Final[dict[int, list[Pose]]] = {}
        self._shown_tick = 0

    def add(self, poses: list[Pose]) -> None:
        for pose in poses:
            track = self._tracks.get(pose.entity)
            if track is None:
                self._tracks[pose.entity] = [pose]
                continue
            index = len(track)
            while index > 0 and track[index - 1].tick > pose.tick:
                index -= 1
            if index == len(track):
                track.append(pose)
            else:
                track.insert(index, pose)
            while len(track) > 2 and (track[1].tick < self._shown_tick or len(track) > _RECORDS_MAX):
                track.pop(0)

    def sample(self, tick: float, newest_tick: int, space: Space, alpha: float) -> dict[int, Pose]:
        self._shown_tick = int(tick)
        poses: dict[int, Pose] = {}
        gone: list[int] = []
        for entity, track in self._tracks.items():
            index = len(track) - 1
            last_tick = track[index].tick
            if newest_tick - last_tick > SILENCE_TICKS_MAX:
                gone.append(entity)
                continue
            while index > 1 and track[index - 1].tick > self._shown_tick:
                index -= 1
            limited = min(tick, float(last_tick) + EXTRAPOLATION_TICKS_MAX)
            poses[entity] = blend(track[max(0, index - 1)], track[index], limited, space, alpha)
        for entity in gone:
            self.forget(entity)
        return poses

    def forget(self, entity: int) -> None:
        self._tracks.pop(entity, None)

    def record_from(self, entity: int, tick: int) -> Pose | None:
        """The server's first record of the actor at or after the tick, if one has come."""
        found: Pose | None = None
        for pose in reversed(self._tracks.get(entity, [])):
            if pose.tick < tick:
                break
            found = pose
        return found
