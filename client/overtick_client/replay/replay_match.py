"""A recording as one viewer sees it, from some moment on. Implements `MatchView`."""

from math import ceil, floor

from overtick.geom.angles import to_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.protocol import poses
from overtick.protocol.statuses import Status
from overtick.replay.tracks import ARMOR, HEALTH, KEYS, LAG
from overtick.sim.command import Aim
from overtick.sim.components import AIR, DRY, SWIMMING, Body, Inventory, Vitals
from overtick.sim.events import Effect, Event, is_kept_from
from overtick.sim.projectiles import position_at
from overtick.sim.replicated import Projectile
from overtick.sim.units import SUBTICKS_PER_TICK, TICK_RATE
from overtick_client.replay.recorded_world import RecordedWorld

OBSERVER = 1 << 19  # The `actor` of a viewer who is no player. No entity has this id.
_AIM_BLEND_TICKS = 8
_NO_SHOT = Aim(0, 0, 0, 0, ZERO)


class ReplayMatch:
    """Through a player's eyes, the others are drawn as far in the past as that player saw them.

    Time only goes forward here. A seek, like a change of eyes, makes a new one.
    """

    def __init__(self, recorded: RecordedWorld, actor: int, time: float) -> None:
        self.world, self.actor = recorded.world, actor
        self.body, self.vitals, self.inventory = Body(actor, ZERO), Vitals(), Inventory()
        self.remote_poses: dict[int, poses.Pose] = {}
        self.statuses: dict[int, Status] = {}
        self.following = 0
        self.alpha = 1.0
        self.yaw = self.pitch = 0.0  # The player's look, in degrees.
        self.view_time = time  # When the others are drawn, in ticks.
        self._recorded, self._segments = recorded, recorded.segments
        self._time = time
        self._events: list[Event] = []
        self._place(time)
        self._shown_tick, self._shown_view_tick = ceil(time), floor(self.view_time)

    def advance(self, time: float) -> None:
        self._place(time)
        for _, event in self._segments.events(self._shown_tick, self.world.tick):
            if not self._is_delayed(event) and not is_kept_from(event, self.actor):
                self._events.append(event)
        view_tick = max(self._shown_view_tick, floor(self.view_time))
        self._events += filter(
            self._is_delayed, (e for _, e in self._segments.events(self._shown_view_tick, view_tick))
        )
        self._shown_tick, self._shown_view_tick = self.world.tick, view_tick

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def position(self) -> Vec3:
        return self.body.position

    def projectiles(self) -> list[tuple[int, Projectile, Vec3]]:
        return [
            (flight.entity, flight.path, position_at(flight.path, max(time, float(flight.path.tick))))
            for is_own, time in ((True, self._time), (False, self.view_time))
            for flight in self._segments.at(ceil(time)).flights
            if flight.first_tick <= ceil(time) < flight.end_tick
            and (flight.path.owner == self.actor) == is_own
        ]

    def _is_delayed(self, event: Event) -> bool:
        return isinstance(event, Effect) and event.actor != self.actor

    def _place(self, time: float) -> None:
        recorded, tick = self._recorded, ceil(time)
        recorded.go_to(tick)
        self._time, self.alpha = time, 1.0 - (tick - time)
        lag_ticks = min(max(self._place_self(time, tick) / SUBTICKS_PER_TICK, 0.0), float(TICK_RATE))
        self.view_time = max(time - lag_ticks, float(self._segments.recording.entries[0].first_tick))
        self.remote_poses, self.statuses = {}, {}
        for actor in self._segments.at(ceil(self.view_time)).tracks:
            if actor != self.actor and (pose := recorded.pose(actor, self.view_time, self.alpha)):
                self.remote_poses[actor] = pose
                if track := self._segments.track(actor, tick):
                    self.statuses[actor] = Status(actor, track.value(tick, HEALTH), track.value(tick, ARMOR))

    def _place_self(self, time: float, tick: int) -> float:
        """Returns the player's lag, in subticks."""
        body, track = self.body, self._segments.track(self.actor, tick)
        pose = self._recorded.pose(self.actor, time, self.alpha)
        body.flying = track is None
        if track is None or pose is None:
            self.vitals = Vitals()
            return 0.0
        status, (shot, weight) = track.status(tick), self._nearest_shot(time)
        self.vitals, self.inventory = status.vitals(), status.inventory()
        self.vitals.keys, self.vitals.protected_until = (
            track.value(tick, KEYS),
            tick + pose.has(poses.PROTECTED),
        )
        self.world.vitals[self.actor] = self.vitals
        body.position, body.velocity, body.crouched = (
            pose.position.along(shot.eye, weight),
            pose.velocity,
            pose.crouched,
        )
        body.ground = track.pose(tick).mover if pose.has(poses.GROUNDED) else AIR
        body.depth, body.teleports = SWIMMING if pose.has(poses.SWIMS) else DRY, pose.flags >> 8
        self.yaw = to_degrees(pose.yaw + round(shot.yaw * weight)) % 360.0
        self.pitch = min(max(to_degrees(pose.pitch + round(shot.pitch * weight)), -89.0), 89.0)
        lag = track.value(tick, LAG)
        return lag + (shot.lag - lag) * weight

    def _nearest_shot(self, time: float) -> tuple[Aim, float]:
        """A click comes between two ticks. The view bends towards it, and at its tick is exactly its aim."""
        first = round(time) - _AIM_BLEND_TICKS
        for tick in sorted(range(first, first + 2 * _AIM_BLEND_TICKS + 1), key=lambda tick: abs(tick - time)):
            track = self._segments.track(self.actor, tick)
            if track and (shot := track.shot(tick)):
                return shot, max(0.0, 1.0 - abs(tick - time) / _AIM_BLEND_TICKS)
        return _NO_SHOT, 0.0
