"""Interest management: chooses which actors' poses go into a snapshot that has no room for them all."""

from typing import Final

from overtick.geom.ranking import INDEX_BITS, INDEX_MASK, rank
from overtick.protocol.poses import POSE_BYTES
from overtick.sim.components import Body
from overtick.sim.events import Event, Hit, Spawned, Teleported
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.world import World
from overtick_server.core.fog.snapshot_filter import SnapshotFilter

NEAR_RANGE: Final = 256.0  # An actor this close has high priority even behind a wall.
SIGHT_RANGE: Final = 1200.0  # An actor this close has high priority while it is visible.
_NEIGHBOURS: Final = 15
_RANKING_TICKS_MIN: Final = 16
_NONE_HIDDEN: Final = [False] * (ACTOR_MAX + 1)


class _InterestSet:
    """The actors that matter to one viewer.

    Those who are near and visible have high priority. The rest of the nearest have low priority.
    """

    def __init__(self) -> None:
        self.high_priority: Final[list[int]] = []
        self.low_priority: Final[list[int]] = []

    def promote(self, actor: int) -> None:
        if actor not in self.high_priority:
            self.high_priority.append(actor)
        if actor in self.low_priority:
            self.low_priority.remove(actor)


class InterestManager:
    """Sends every actor's pose every few ticks in rotation, and the relevant ones in between as well.

    Tracing every line of sight in every tick would cost too much, so only one viewer is ranked in a tick.
    """

    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._interests: Final = [_InterestSet() for _ in range(ACTOR_MAX + 1)]
        self._poses: dict[int, bytes] = {}
        self._hidden: dict[int, list[bool]] = {}
        self._choices = 0
        self._announced: Final = [0] * (ACTOR_MAX + 1)  # The last choice that began with each actor's pose.
        self._due: list[bytes] = []
        self._not_due: list[bytes] = []  # Indexed by actor. Empty for one that is due or absent.

    def update(self, poses: dict[int, bytes], hidden: dict[int, list[bool]]) -> None:
        """`hidden` has an entry for each viewer, which says whom the fog of war hides from it."""
        self._poses, self._hidden, viewers = poses, hidden, list(hidden)
        tick, period = self._world.tick, max(4, (len(poses) + 15) // 16)
        self._due, self._not_due = [], [b""] * (ACTOR_MAX + 1)
        for index, (actor, pose) in enumerate(poses.items()):
            if (tick + index) % period == 0:
                self._due.append(pose)
            else:
                self._not_due[actor] = pose
        turn = tick % max(_RANKING_TICKS_MIN, len(viewers))
        if turn < len(viewers):
            self._interests[viewers[turn]] = self._rank(self._world.bodies[viewers[turn]])

    def on_event(self, event: Event) -> None:
        """Promotes actors when one hits the other or appears nearby, without waiting for the next ranking."""
        if isinstance(event, Hit):
            self._interests[event.attacker].promote(event.actor)
            self._interests[event.actor].promote(event.attacker)
        elif isinstance(event, (Spawned, Teleported)) and event.actor in self._world.bodies:
            interest = self._interests[event.actor] = self._rank(self._world.bodies[event.actor])
            for other in interest.high_priority:
                self._interests[other].promote(event.actor)

    def choose(self, client: SnapshotFilter, viewer: int, budget_bytes: int, room_bytes: int) -> bytes:
        """The encoded poses for the snapshot of a client, whose camera follows `viewer`.

        Poses that are due in the rotation or have high priority ignore the budget, and only have to fit in
        `room_bytes`.
        """
        interest = self._interests[viewer]
        poses = self._due.copy()
        poses.append(self._not_due[viewer])
        for other in interest.high_priority:
            poses.append(self._not_due[other])
        required_count = len(poses)
        for other in interest.low_priority:
            poses.append(self._not_due[other])

        chosen = client.announcements(self._poses)[: room_bytes // (POSE_BYTES + 2)]
        actor, hidden, size = client.actor, client.hidden, 0
        announced = self._announced
        self._choices += 1
        for pose in chosen:
            size, announced[pose[0]] = size + len(pose), self._choices
        for index, pose in enumerate(poses):
            if (
                len(pose) > 0
                and pose[0] != actor
                and not hidden[pose[0]]
                and announced[pose[0]] != self._choices
            ):
                size += len(pose)
                if size > room_bytes or (index >= required_count and size > budget_bytes):
                    break
                chosen.append(pose)
        return b"".join(chosen)

    def _rank(self, viewer: Body) -> _InterestSet:
        world, interest = self._world, _InterestSet()
        hidden = self._hidden.get(viewer.entity, _NONE_HIDDEN)
        order = [
            rank(viewer.position.distance(other.position), other.entity)
            for other in world.bodies.values()
            if other is not viewer and not other.flying
        ]
        for place, key in enumerate(sorted(order)):
            distance, actor = key >> INDEX_BITS, key & INDEX_MASK
            if distance < NEAR_RANGE or (
                distance < SIGHT_RANGE
                and not hidden[actor]
                and world.space.is_clear(viewer.eye(), world.bodies[actor].eye())
            ):
                interest.high_priority.append(actor)
            elif place < _NEIGHBOURS:
                interest.low_priority.append(actor)
        return interest
