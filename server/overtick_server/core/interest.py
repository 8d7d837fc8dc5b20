"""Which poses go into a snapshot that has no room for them all."""

from typing import Final

from overtick.sim.components import Body
from overtick.sim.events import Event, Hit, Spawned, Teleported
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.world import World

CLOSE: Final = 256.0  # So close that it matters even behind a wall.
NEAR: Final = 1200.0
_NEIGHBOURS: Final = 15
_RANKING_TICKS_MIN: Final = 16


class _Interest:
    """Whom one viewer cares about: the near and visible, and then the others among the nearest."""

    def __init__(self) -> None:
        self.vital: Final[list[int]] = []
        self.spare: Final[list[int]] = []

    def promote(self, actor: int) -> None:
        if actor not in self.vital:
            self.vital.append(actor)
        if actor in self.spare:
            self.spare.remove(actor)


class InterestManager:
    """Everyone comes in turn, and those who matter to a viewer in between.

    Lines of sight cost too much to trace each tick, so viewers take turns at that too.
    """

    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._interests: Final = [_Interest() for _ in range(ACTOR_MAX + 1)]
        self._in_turn: list[bytes] = []
        self._out_of_turn: list[bytes] = []  # By actor; empty for the rest.

    def update(self, records: dict[int, bytes], viewers: list[int]) -> None:
        tick, period = self._world.tick, max(4, (len(records) + 15) // 16)
        self._in_turn, self._out_of_turn = [], [b""] * (ACTOR_MAX + 1)
        for index, (actor, record) in enumerate(records.items()):
            if (tick + index) % period == 0:
                self._in_turn.append(record)
            else:
                self._out_of_turn[actor] = record
        turn = tick % max(_RANKING_TICKS_MIN, len(viewers))
        if turn < len(viewers):
            self._interests[viewers[turn]] = self._rank(self._world.bodies[viewers[turn]])

    def notice(self, event: Event) -> None:
        """Those who trade blows, or appear beside each other, matter at once and do not wait for a turn."""
        if isinstance(event, Hit):
            self._interests[event.attacker].promote(event.actor)
            self._interests[event.actor].promote(event.attacker)
        elif isinstance(event, (Spawned, Teleported)) and event.actor in self._world.bodies:
            interest = self._interests[event.actor] = self._rank(self._world.bodies[event.actor])
            for other in interest.vital:
                self._interests[other].promote(event.actor)

    def choose(self, actor: int, viewer: int, budget_bytes: int, room_bytes: int) -> bytes:
        """The records for `actor`, who looks through the eyes of `viewer`.

        Those whose turn has come, and the near and visible, go whatever the budget, as far as there is room.
        """
        interest = self._interests[viewer]
        records = self._in_turn.copy()
        records.append(self._out_of_turn[viewer])
        for other in interest.vital:
            records.append(self._out_of_turn[other])
        vital_count = len(records)
        for other in interest.spare:
            records.append(self._out_of_turn[other])

        chosen: list[bytes] = []
        size = 0
        for index, record in enumerate(records):
            if len(record) > 0 and record[0] != actor:
                size += len(record)
                if size > room_bytes or (index >= vital_count and size > budget_bytes):
                    break
                chosen.append(record)
        return b"".join(chosen)

    def _rank(self, viewer: Body) -> _Interest:
        world, interest = self._world, _Interest()
        # Distance and actor in one number, which sorts far faster than a pair.
        order = [
            int(viewer.position.distance(other.position)) << 8 | other.entity
            for other in world.bodies.values()
            if other is not viewer and not other.flying
        ]
        for place, key in enumerate(sorted(order)):
            distance, actor = key >> 8, key & 255
            if distance < CLOSE or (
                distance < NEAR and world.space.is_clear(viewer.eye(), world.bodies[actor].eye())
            ):
                interest.vital.append(actor)
            elif place < _NEIGHBOURS:
                interest.spare.append(actor)
        return interest
