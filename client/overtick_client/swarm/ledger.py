"""Compares the hits that a client saw with those that the server counted."""

from typing import Final

from overtick.protocol.player_state import HEALTH
from overtick.protocol.poses import DEAD, PROTECTED, SHIELDED, Pose
from overtick.sim.events import Event, Fired, Hit
from overtick.sim.units import TICK_RATE
from overtick_client.play.live_match import LiveMatch

_VERDICT_TICKS: Final = TICK_RATE  # A confirmation later than this is not waited for.


class _Claim:
    def __init__(self, tick: int, seen: Pose) -> None:
        self.tick: Final = tick
        self.seen: Final = seen
        self.confirmed = False
        self.void: bool | None = None  # None until the server's word on the moment before the shot has come.


class Ledger:
    def __init__(self) -> None:
        self.shots = 0
        self.hits_seen = 0
        self.hits_confirmed = 0
        self._claims: list[_Claim] = []

    def is_settled(self) -> bool:
        return not self._claims

    def note(self, match: LiveMatch, events: list[Event]) -> None:
        """Call after every tick, with the events since the last call."""
        for event in events:
            if isinstance(event, Fired) and event.actor == match.actor:
                self.shots += 1
                if event.victim in match.remote_poses and not match.world.are_allies(
                    match.actor, event.victim
                ):
                    self._claims.append(_Claim(match.world.tick, match.remote_poses[event.victim]))
            elif isinstance(event, Hit) and event.attacker == match.actor:
                for claim in self._claims:
                    claim.confirmed |= claim.tick == event.tick and claim.seen.entity == event.actor
        for claim in self._claims:
            if claim.void is None:
                claim.void = _is_void(match, claim)
        while self._claims and match.confirmed.tick > self._claims[0].tick + _VERDICT_TICKS:
            self._count(self._claims.pop(0))

    def close_match(self) -> None:
        while self._claims:
            self._count(self._claims.pop(0))

    def _count(self, claim: _Claim) -> None:
        # A confirmed hit proves that both were alive, even where the record that we judged by came after it.
        if claim.confirmed or not claim.void:
            self.hits_seen += 1
            self.hits_confirmed += claim.confirmed


def _is_void(match: LiveMatch, claim: _Claim) -> bool | None:
    """Whether the server had shooter or target dead or protected, by its first word from that moment."""
    if match.confirmed.tick < claim.tick - 1:
        return None
    if match.world.is_truce() or match.confirmed.state[HEALTH] <= 0:
        return True
    record = match.interpolation.first_pose_from(claim.seen.entity, claim.tick - 1)
    return (
        None
        if record is None
        else record.has(DEAD | PROTECTED | SHIELDED) or not record.continues(claim.seen)
    )
