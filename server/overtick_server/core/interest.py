"""Interest management: chooses which actors' poses go into a snapshot that has no room for them all."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from overtick.geom.ranking import INDEX_BITS, INDEX_MASK, rank
from overtick.protocol.poses import POSE_BYTES, withheld_pose
from overtick.sim.components import Body
from overtick.sim.events import Event, Hit, Spawned, Teleported
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.world import World
from overtick_server.core.fog.snapshot_filter import SnapshotFilter

NEAR_RANGE: Final = 256.0  # An actor this close has high priority even behind a wall.
SIGHT_RANGE: Final = 1200.0  # An actor this close has high priority while it is visible.
_NEIGHBOURS: Final = 15
_RANKING_TICKS_MIN: Final = 16
_NONE_HIDDEN: Final = vec[bool]([False] * (ACTOR_MAX + 1))


class InterestManager:
    """Sends every actor's pose every few ticks in rotation, and the relevant ones in between as well.

    For each viewer, those who are near and visible have high priority, and the rest of the nearest have low
    priority. Tracing every line of sight in every tick would cost too much, so a tick ranks one viewer.
    """

    def __init__(self, world: World) -> None:
        self._world: Final = world
        # By viewer. Each holds an actor in a byte.
        self._high_priority: Final = [b""] * (ACTOR_MAX + 1)
        self._low_priority: Final = [b""] * (ACTOR_MAX + 1)
        self._filters: Final[dict[int, SnapshotFilter]] = {}  # By viewer, as of its last ranking.
        self._poses: list[bytes] = []
        self._period: i64 = 1
        self._by_actor: Final = [b""] * (ACTOR_MAX + 1)
        self._choices: i64 = 0
        self._chosen_in: Final = vec[i64]([0] * (ACTOR_MAX + 1))  # The last choice that took each actor.

    def update(self, poses: list[bytes], events: list[Event]) -> None:
        for pose in self._poses:
            self._by_actor[pose[0]] = b""
        for pose in poses:
            self._by_actor[pose[0]] = pose
        self._poses, self._period = poses, max(4, (len(poses) + 15) // 16)
        for event in events:
            self._on_event(event)

    def ranking_turn(self, viewers: int) -> int:
        """Which of so many viewers to `rank` in this tick. It may be past the last."""
        return self._world.tick % max(_RANKING_TICKS_MIN, viewers)

    def rank(self, viewer: int, client: SnapshotFilter) -> None:
        self._filters[viewer] = client
        self._rank(self._world.pawn(viewer).body)

    def choose(self, client: SnapshotFilter, viewer: int, ticks: i64, budget: i64, room: i64) -> bytes:
        """The poses for a client whose camera follows `viewer`, and whose last snapshot is `ticks` old.

        Those that are due in the rotation or have high priority ignore the `budget` of bytes, and only have
        to fit in `room`.
        """
        out, poses, hidden = BytesWriter(), self._poses, client.hidden
        self._choices += 1
        self._chosen_in[client.actor] = self._choices
        for actor in client.take_announcements():
            pose = self._by_actor[actor]
            if pose and len(out) + len(pose) <= room:
                out.write(withheld_pose(pose) if hidden[actor] else pose)
                self._chosen_in[actor] = self._choices
        tick: i64 = self._world.tick
        for age in range(min(ticks, self._period)):
            index = (tick - age) % self._period
            while index < len(poses):
                self._add(out, poses[index][0], hidden, room)
                index += self._period
        self._add(out, viewer, hidden, room)
        for actor in self._high_priority[viewer]:
            self._add(out, actor, hidden, room)
        if len(out) + POSE_BYTES <= budget:
            for actor in self._low_priority[viewer]:
                self._add(out, actor, hidden, min(budget, room))
        return out.getvalue()

    def _add(self, out: BytesWriter, actor: i64, hidden: vec[bool], limit: i64) -> None:
        if not hidden[actor] and self._chosen_in[actor] != self._choices:
            pose = self._by_actor[actor]
            if len(out) + len(pose) <= limit:
                out.write(pose)
                self._chosen_in[actor] = self._choices

    def _on_event(self, event: Event) -> None:
        """Promotes actors when one hits the other or appears nearby, without waiting for the next ranking."""
        if isinstance(event, Hit):
            self._promote(event.attacker, event.actor)
            self._promote(event.actor, event.attacker)
        elif isinstance(event, (Spawned, Teleported)) and event.actor in self._world.bodies:
            self._rank(self._world.bodies[event.actor])
            for other in self._high_priority[event.actor]:
                self._promote(other, event.actor)

    def _promote(self, viewer: int, actor: int) -> None:
        if actor not in self._high_priority[viewer]:
            self._high_priority[viewer] += bytes([actor])

    def _rank(self, viewer: Body) -> None:
        world, client = self._world, self._filters.get(viewer.entity)
        hidden = _NONE_HIDDEN if client is None else client.hidden
        high, low, eye = BytesWriter(), BytesWriter(), viewer.eye()
        order = [
            rank(viewer.position.distance(pawn.body.position), pawn.body.entity)
            for pawn in world.pawns
            if pawn.body is not viewer and not pawn.body.flying
        ]
        for place, key in enumerate(sorted(order)):
            distance, actor = key >> INDEX_BITS, key & INDEX_MASK
            if distance < NEAR_RANGE or (
                distance < SIGHT_RANGE
                and not hidden[actor]
                and world.space.is_clear(eye, world.pawn(actor).body.eye())
            ):
                high.append(actor)
            elif place < _NEIGHBOURS:
                low.append(actor)
        self._high_priority[viewer.entity], self._low_priority[viewer.entity] = (
            high.getvalue(),
            low.getvalue(),
        )
