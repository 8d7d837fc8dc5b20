"""Which poses go into a snapshot that has no room for them all."""

from typing import Final

from overtick.sim.components import Body
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.world import World

CLOSE: Final = 256.0  # So close that it matters even behind a wall.
NEAR: Final = 1200.0
_NEAR_AND_VISIBLE: Final = 0
_FAR: Final = 1
_HIDDEN: Final = 2
_ROW: Final = ACTOR_MAX + 1


class Relevance:
    """Ranks each pair of actors. Lines of sight cost too much to trace each tick, so viewers take turns."""

    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._ranks: Final = [_NEAR_AND_VISIBLE] * (_ROW * _ROW)
        self._actors: list[int] = []
        self._records: list[bytes] = []

    def update(self, records: dict[int, bytes], viewers: list[int]) -> None:
        self._actors, self._records = list(records), list(records.values())
        if not viewers:
            return
        viewer = viewers[self._world.tick % len(viewers)]
        body = self._world.bodies[viewer]
        for actor in self._actors:
            # A pair of viewers is ranked on the turn of one of them, for both.
            if actor > viewer or (actor < viewer and (body.flying or actor not in viewers)):
                rank = self._rank(body, self._world.bodies[actor])
                self._ranks[viewer * _ROW + actor] = self._ranks[actor * _ROW + viewer] = rank

    def engage(self, attacker: int, victim: int) -> None:
        """Two who trade blows matter to each other at once, whatever their last turn found."""
        self._ranks[attacker * _ROW + victim] = self._ranks[victim * _ROW + attacker] = _NEAR_AND_VISIBLE

    def choose(self, actor: int, viewer: int, budget_bytes: int, room_bytes: int) -> bytes:
        """The records for `actor`, who looks through the eyes of `viewer`.

        Those whose turn has come, and the near and visible, go whatever the budget, as far as there is room.
        """
        count, tick = len(self._actors), self._world.tick
        period = max(4, (count + 15) // 16)
        chosen: list[bytes] = []
        waiting: list[list[bytes]] = [[], [], []]
        size = 0
        for turn in range(count):
            index = (turn + tick) % count
            other, record = self._actors[index], self._records[index]
            if other == actor:
                continue
            if (tick + index) % period == 0 and size + len(record) <= room_bytes:
                chosen.append(record)
                size += len(record)
            else:
                waiting[self._ranks[viewer * _ROW + other]].append(record)
        for rank in range(len(waiting)):
            limit = room_bytes if rank == _NEAR_AND_VISIBLE else min(room_bytes, budget_bytes)
            for record in waiting[rank]:
                if size + len(record) > limit:
                    break
                chosen.append(record)
                size += len(record)
        return b"".join(chosen)

    def _rank(self, viewer: Body, other: Body) -> int:
        distance = viewer.position.distance(other.position)
        if distance < CLOSE:
            return _NEAR_AND_VISIBLE
        if not self._world.space.is_clear(viewer.eye(), other.eye()):
            return _HIDDEN
        return _NEAR_AND_VISIBLE if distance < NEAR else _FAR
