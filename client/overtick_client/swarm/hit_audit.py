"""Hit registration audit: compares the hits that a client saw with those that the server counted."""

from typing import Final

from overtick.protocol.player_state import HEALTH
from overtick.protocol.poses import DEAD, PROTECTED, SHIELDED, WITHHELD, Pose
from overtick.sim.events import Event, Fired, Hit
from overtick.sim.units import TICK_RATE
from overtick_client.play.live_match import LiveMatch

_VERDICT_TICKS: Final = TICK_RATE  # A confirmation later than this is not waited for.


class _SeenHit:
    def __init__(self, tick: int, seen: Pose) -> None:
        self.tick: Final = tick
        self.seen: Final = seen
        self.confirmed = False
        # This is None until the server's state for the tick before the shot has arrived.
        self.void: bool | None = None


class HitAudit:
    def __init__(self) -> None:
        self.shots = 0
        self.hits_seen = 0
        self.hits_confirmed = 0
        self._pending: list[_SeenHit] = []

    def is_settled(self) -> bool:
        return not self._pending

    def note(self, match: LiveMatch, events: list[Event]) -> None:
        """Call after every tick, with the events since the last call."""
        for event in events:
            if isinstance(event, Fired) and event.actor == match.actor:
                self.shots += 1
                seen = match.remote_poses.get(event.victim)
                if seen is not None and not match.world.are_allies(match.actor, event.victim):
                    self._pending.append(_SeenHit(match.world.tick, seen))
            elif isinstance(event, Hit) and event.attacker == match.actor:
                for hit in self._pending:
                    hit.confirmed |= hit.tick == event.tick and hit.seen.entity == event.actor
        for hit in self._pending:
            if hit.void is None:
                hit.void = _is_void(match, hit)
        while self._pending and match.confirmed.tick > self._pending[0].tick + _VERDICT_TICKS:
            self._count(self._pending.pop(0))

    def close_match(self) -> None:
        while self._pending:
            self._count(self._pending.pop(0))

    def _count(self, hit: _SeenHit) -> None:
        # A confirmed hit proves that both were alive, even if the pose that voided it came later.
        if hit.confirmed or not hit.void:
            self.hits_seen += 1
            self.hits_confirmed += hit.confirmed


def _is_void(match: LiveMatch, hit: _SeenHit) -> bool | None:
    """Whether the server had the shooter or the target dead or protected. None while that is unknown."""
    if match.confirmed.tick < hit.tick - 1:
        return None
    if match.world.is_combat_disabled() or match.confirmed.state[HEALTH] <= 0:
        return True
    pose = match.interpolation.first_pose_from(hit.seen.entity, hit.tick - 1)
    if pose is None or pose.has(WITHHELD):
        return None
    return pose.has(DEAD | PROTECTED | SHIELDED) or not pose.continues(hit.seen)
