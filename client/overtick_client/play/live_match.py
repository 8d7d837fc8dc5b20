"""Client netcode for one match on one map: it joins prediction, reconciliation and interpolation."""

from typing import Final

from overtick.geom.angles import to_degrees
from overtick.geom.vec import ZERO, Vec3
from overtick.protocol import payloads
from overtick.protocol.codec import EXACT, encode_payload
from overtick.protocol.player_state import position_in
from overtick.protocol.poses import DEAD, EncodedPoses, Pose
from overtick.protocol.sounds import decode_sounds
from overtick.protocol.statuses import Status
from overtick.protocol.timing import EPOCHS
from overtick.sim.components import Hitbox, Inventory, Vitals
from overtick.sim.events import Event
from overtick.sim.firing import can_fire
from overtick.sim.projectiles import position_at
from overtick.sim.replicated import Creature, MatchState, PlayerInfo, Projectile
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.play.clock import PredictionLead, ServerClock, ViewClock
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.confirmed_state import ConfirmedState
from overtick_client.play.delayed_events import DelayedEvents
from overtick_client.play.intent import AimSample, Intent
from overtick_client.play.interpolation import EXTRAPOLATION_TICKS_MAX, Interpolation
from overtick_client.play.prediction import REPLAY_TICKS_MAX, Prediction
from overtick_client.play.smoothing import ErrorSmoothing

_SILENCE_S: Final = 0.1  # With no snapshot for this long, the server's clock is only a guess.
_SLOW_FRAME_TICKS: Final = 4
_STALE_SHOT_TICKS: Final = 32  # After a freeze, a tick this far behind the server fires no shot.


class DebugSwitches:
    """Debug switches, set from the F2 panel. Each changes only what is drawn."""

    def __init__(self) -> None:
        self.prediction = True
        self.interpolation = True
        self.smoothing = True


class LiveMatch:
    """A match that is being played on a server. Implements `MatchView`.

    In each frame the caller has it `receive` the snapshots, `reconcile`, and `step` once for each tick,
    then sends its `inputs` and calls `present`.

    `world` is predicted, a little ahead of the server. `remote_poses` are interpolated, a little behind it.
    """

    def __init__(
        self,
        world: World,
        actor: int,
        position: Position,
        previous: PreviousPosition,
        switches: DebugSwitches,
    ) -> None:
        self.world: Final = world
        self.actor: Final = actor
        self.prediction: Final = Prediction(world, actor)
        self.body: Final = self.prediction.body
        self.confirmed: Final = ConfirmedState(world.tick)
        self.interpolation: Final = Interpolation(world)
        self.lead: Final = PredictionLead()
        self.view_clock: Final = ViewClock()
        self.remote_poses: dict[int, Pose] = {}  # Players and creatures, as of the last `present`.
        self.watched: list[int] | None = None  # A headless client interpolates only these entities.
        self.statuses: Final[dict[int, Status]] = {}
        self.following = 0  # The player whom a spectator watches.
        self.alpha = 0.0
        self.started = False
        self.snapshots = 0
        self.rewind_needed_s = 0.0  # How far back the server must judge this player's shots, smoothed.
        self.error = 0.0  # How far the last reconciliation moved the player.
        self.last_shot: list[Hitbox] = []  # The hitboxes that the last shot was tested against.
        self._position: Final = position
        self._previous: Final = previous
        self._switches: Final = switches
        self._server_clock: Final = ServerClock()
        self._smoothing: Final = ErrorSmoothing()
        self._delayed: Final = DelayedEvents(actor)
        # For each Inputs that was sent, by its epoch and tick: the lead then, and the count of new commands.
        self._sent: dict[tuple[int, int], tuple[float, int]] = {}
        self._unsent_ticks = 0
        self._epoch = 0  # Counts the clock's jumps, so that the server can discard commands from before one.
        self._acked_epoch = 0
        self._acked_tick = 0
        self._checked_tick = 0
        self._sent_progress = 0
        self._teleports = -1
        self._facing: float | None = None
        self._presented_s = 0.0
        self._drawn_tick = 0.0

    @property
    def vitals(self) -> Vitals:
        return self.world.vitals[self.actor]

    @property
    def inventory(self) -> Inventory:
        return self.world.inventories[self.actor]

    @property
    def is_interrupted(self) -> bool:
        """Whether no snapshot has come for a second."""
        return self.world.tick - self.confirmed.tick > self.lead.ticks + TICK_RATE

    def receive(self, payload: bytes, loss: float, now_s: float) -> None:
        """Applies one snapshot. Raises MalformedError if it is invalid."""
        snapshot = EXACT.decode(payload, payloads.Snapshot)
        if not self.confirmed.accept(snapshot):
            return
        tick = snapshot.tick
        self.snapshots += 1
        self._server_clock.on_snapshot(tick, now_s)
        if tick == self.confirmed.tick:
            self._acked_epoch = snapshot.epoch
            for status in snapshot.statuses:
                self.statuses[status.actor] = status
        if snapshot.epoch == self._epoch:
            self._acked_tick = max(self._acked_tick, tick + snapshot.command_ticks)
        self._report_lead(snapshot, loss, now_s)
        self.interpolation.add(EncodedPoses(tick, snapshot.poses))
        for update in self.confirmed.new_updates(snapshot):
            self._apply(update, tick)
        self._delayed.hold_effects(payloads.decode_effects(snapshot.effects), tick)
        if snapshot.sounds:
            followed = self.remote_poses.get(self.following)
            listener = self.server_position() if followed is None else followed.position
            self._delayed.hold_effects(decode_sounds(snapshot.sounds, listener), tick)
        for event in self.confirmed.new_events(snapshot):
            self._delayed.show(event, tick)

    def reconcile(self) -> None:
        """Reconciliation: if the newest snapshot disagrees with the prediction, replays the ticks since."""
        confirmed = self.confirmed
        self.error = 0.0
        can_replay = 0 <= self.world.tick - confirmed.tick < REPLAY_TICKS_MAX
        if self.started and confirmed.complete and can_replay and confirmed.tick != self._checked_tick:
            self._checked_tick = confirmed.tick
            if not self.prediction.agrees(confirmed.tick, confirmed.state):
                self._replay(self.world.tick)

    def step(self, intent: Intent) -> None:
        """Predicts the next tick from the player's input."""
        tick = self.world.tick + 1
        self._unsent_ticks += 1
        aim = None
        is_stale = tick <= self.confirmed.tick - _STALE_SHOT_TICKS
        if intent.fire and not is_stale and can_fire(self.world, self.actor, tick):
            aim_sample = intent.aim_sample or self.sample_aim(intent.yaw, intent.pitch)
            aim, self.last_shot = aim_sample.aim(tick), aim_sample.hitboxes
        for event in self.prediction.step(intent.command(aim), self.last_shot):
            self._delayed.show(event, tick)
        self._position.at = self.body.position if self._switches.prediction else self.server_position()
        self._follow_teleport()

    def present(self, now_s: float, alpha: float) -> None:
        """Adjusts the clocks, and interpolates the remote players and creatures for this frame."""
        elapsed_s, self._presented_s, self.alpha = max(0.0, now_s - self._presented_s), now_s, alpha
        confirmed, server_tick = self.confirmed, self._server_clock.tick_at(now_s)
        is_receiving = self.snapshots > 0 and now_s - self._server_clock.last_snapshot_s < _SILENCE_S
        if is_receiving and (self.started or confirmed.complete):
            jump = self.lead.steer(self.world.tick + alpha - server_tick, not self.started)
            if jump or not self.started:
                self._jump_clock(self.world.tick + jump)
        self.view_clock.advance(server_tick, confirmed.tick, elapsed_s, now_s)
        if is_receiving and self.started:
            # A shot is aimed at the last frame, and may be fired at the end of the next.
            needed_s = (self.lead.ticks + self.view_clock.delay_ticks) / TICK_RATE + elapsed_s
            self.rewind_needed_s += (needed_s - self.rewind_needed_s) * min(0.25, elapsed_s)
        self._smoothing.advance(elapsed_s)
        self._delayed.advance(self.view_tick())
        # In an outage the others stand still, and a shot must name the moment at which they stopped.
        self._drawn_tick = min(self.view_tick(), confirmed.tick + EXTRAPOLATION_TICKS_MAX)
        self.remote_poses = self.interpolation.sample(self.view_tick(), alpha, self.watched)
        self.prediction.others = [pose for pose in self.remote_poses.values() if not pose.has(DEAD)]

    def inputs(self) -> list[bytes]:
        """The encoded Inputs payloads to send. There are none if no tick has run since the last.

        A slow frame sends two copies. Otherwise the lead would have to cover the wait for the next frame.
        """
        tick, confirmed = self.world.tick, self.confirmed
        progress = tick if self.started else self.snapshots  # Before the start, only acks are sent.
        if progress == self._sent_progress:
            return []
        self._sent_progress = progress
        self._sent[self._epoch, tick] = self.lead.ticks, max(1, self._unsent_ticks)
        copies = 2 if self._unsent_ticks >= _SLOW_FRAME_TICKS else 1
        self._unsent_ticks = 0
        if len(self._sent) > REPLAY_TICKS_MAX * 2:
            self._sent = dict(list(self._sent.items())[-REPLAY_TICKS_MAX:])
        inputs = payloads.Inputs(
            epoch=self._epoch,
            tick=tick,
            commands=self.prediction.commands_after(self._acked_tick),
            snapshot_tick=confirmed.tick,
            snapshot_bits=confirmed.bits,
            event_count=confirmed.event_count,
        )
        return [encode_payload(inputs)] * copies

    def view_tick(self) -> float:
        return self.view_clock.tick if self._switches.interpolation else float(self.confirmed.tick)

    def position(self) -> Vec3:
        """Where this frame draws the local player."""
        between = self._previous.at.lerp(self._position.at, self.alpha)
        return between + self._smoothing.offset if self._switches.smoothing else between

    def server_position(self) -> Vec3:
        return position_in(self.confirmed.state)

    def sample_aim(self, yaw: float, pitch: float, eye: Vec3 | None = None) -> AimSample:
        """Records what the last frame showed, for a shot to carry. Pass the camera's `eye` if it is eased."""
        eye = eye or self.position() + (self.body.eye() - self.body.position)
        return AimSample(yaw, pitch, eye, self.alpha, self._drawn_tick, self.prediction.others)

    def projectiles(self) -> list[tuple[int, Projectile, Vec3]]:
        """Each one's entity, trajectory and position. Only the player's own are predicted."""
        own_tick, view_tick = self.world.tick - 1 + self.alpha, self.view_tick()
        drawn = [
            (entity, path, position_at(path, max(own_tick, float(path.tick))))
            for entity, path in self.world.projectiles.items()
            if entity not in self._delayed.blasts
        ]
        for entity, path in self._delayed.projectiles.items():
            if view_tick - path.tick <= min(path.fuse_ticks, 1024):
                drawn.append((entity, path, position_at(path, max(view_tick, float(path.tick)))))
        return drawn

    def take_events(self) -> list[Event]:
        """Returns the events that are due to be shown and sounded. Each is returned once."""
        return self._delayed.take_events()

    def take_facing(self) -> float | None:
        """The yaw, in degrees, to which a spawn or teleport has just turned the view."""
        facing, self._facing = self._facing, None
        return facing

    def _apply(self, update: payloads.ComponentUpdate, tick: int) -> None:
        key, component = update.key, update.component
        entity, kind = key
        if kind is not MatchState and payloads.predictor_of(key) in (payloads.EVERYONE, self.actor):
            self.prediction.confirm(key, None if isinstance(component, int) else component)
        elif kind is Projectile:
            self._delayed.hold_projectile(update, tick)
        elif not isinstance(component, int):
            self.world.publish(entity, component)
        elif kind is not MatchState:
            self.world.retract(entity, kind)
            if kind is PlayerInfo or kind is Creature:
                self.interpolation.forget(entity)

    def _report_lead(self, snapshot: payloads.Snapshot, loss: float, now_s: float) -> None:
        """Reports to `PredictionLead` how early the commands arrived.

        Reports from before a clock jump count too. Otherwise a client whose every frame ends in a jump
        would get none.
        """
        early_ticks = snapshot.early_ticks
        key = snapshot.epoch, snapshot.tick + snapshot.command_ticks
        if early_ticks is not None and key in self._sent:
            lead_then, new_ticks = self._sent[key]
            # The server's figure leaves out an epoch's first commands if they came too late.
            early_ticks = min(early_ticks, snapshot.command_ticks - new_ticks + 1)
            self.lead.report(lead_then, early_ticks, loss, now_s)

    def _jump_clock(self, tick: int) -> None:
        # Epochs wrap around. One that is half a cycle past the last acknowledged would look old to the
        # server, so the count stops short of that.
        if (self._epoch - self._acked_epoch) % EPOCHS < EPOCHS // 2 - 1:
            self._epoch = (self._epoch + 1) % EPOCHS
        self._acked_tick = 0
        self._checked_tick = self.confirmed.tick
        if self.started and self.server_position() != self.body.position:
            self.prediction.corrections += 1
        self._replay(max(self.confirmed.tick, min(tick, self.confirmed.tick + REPLAY_TICKS_MAX - 1)))
        self.started = True

    def _replay(self, until_tick: int) -> None:
        before = self.body.position
        for blast in self.prediction.replay(self.confirmed.tick, self.confirmed.state, until_tick):
            self._delayed.show(blast, until_tick)
        shift = self.body.position - before
        if not self._follow_teleport():
            self.error = shift.length()
            if self._switches.prediction:
                self._position.at, self._previous.at = self._position.at + shift, self._previous.at + shift
                self._smoothing.absorb(shift)

    def _follow_teleport(self) -> bool:
        if self.body.teleports == self._teleports:
            return False
        self._teleports = self.body.teleports
        self._position.at = self._previous.at = self.body.position
        self._smoothing.offset = ZERO
        self._facing = to_degrees(self.body.facing)
        return True
