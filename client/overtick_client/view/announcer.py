"""The announcer: notices a change of lead, the last frags and the last minute, for the HUD and the sound."""

from typing import Final

from overtick.sim.events import Event
from overtick.sim.kinds import Hue, MatchStage, Team
from overtick.sim.modes.catalogue import BUILT_IN
from overtick.sim.traits import Objective
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World
from overtick_client.match_view import MatchView

_LOOK_TICKS: Final = 16
_LAST_FRAGS: Final = 3
_MINUTE_TICKS: Final = 60 * TICK_RATE


class Called(Event, frozen=True):
    """A client makes this itself, and it has no actor. `cue` names its sound."""

    text: str
    hue: Hue
    cue: str


class Announcer:
    """It says nothing of the standings that it finds at first."""

    def __init__(self, match: MatchView) -> None:
        self._match: Final = match
        self._looked_tick = -_LOOK_TICKS
        self._subject = 0
        self._margin = 0
        self._frags_left = 0
        self._ticks_left = 0

    def calls(self) -> list[Event]:
        world, subject = self._match.world, self._match.following or self._match.actor
        if abs(world.tick - self._looked_tick) < _LOOK_TICKS:
            return []
        state, self._looked_tick = world.match, world.tick
        own, best_other = _scores(world, subject)
        margin, frags_left = own - best_other, world.score_to_win - max(own, best_other)
        ticks_left = state.ends_tick - world.tick
        is_round = world.traits.shows_survivors
        calls: list[Event] = []
        if state.stage is MatchStage.LIVE and subject == self._subject and world.traits.limits:
            if _sign(margin) != _sign(self._margin) and not is_round:
                is_own = subject == self._match.actor and not self._match.body.flying
                calls += _lead_call(world, subject, is_own, margin, self._margin)
            counts_frags = (
                world.traits.objective is Objective.FRAGS and world.rules.mode in BUILT_IN and not is_round
            )
            if counts_frags and 0 < frags_left <= _LAST_FRAGS and frags_left < self._frags_left:
                text = f"{frags_left} frag{'s' if frags_left > 1 else ''} left"
                calls.append(Called(0, text, Hue.AMBER, "last_frags"))
            if 0 < ticks_left <= _MINUTE_TICKS < self._ticks_left and not is_round:
                calls.append(Called(0, "One minute left", Hue.AMBER, "last_minute"))
        self._subject = subject if state.stage is MatchStage.LIVE else 0
        self._margin, self._frags_left, self._ticks_left = margin, frags_left, ticks_left
        return calls


def _scores(world: World, subject: int) -> tuple[int, int]:
    """The subject's score and the best of the others'. With teams, a spectator has red's."""
    if world.traits.teams:
        red, blue = world.match.red, world.match.blue
        return (blue, red) if world.team_of(subject) is Team.BLUE else (red, blue)
    points = {actor: score.points for actor, score in world.scores.items()}
    own = points.pop(subject, 0)
    return own, max(points.values(), default=0)


def _lead_call(world: World, subject: int, is_own: bool, margin: int, before: int) -> list[Event]:
    cue = "lead_taken" if margin > 0 else "lead_lost" if margin < 0 else "lead_tied"
    if world.traits.teams:
        leader = Team.RED if world.match.red > world.match.blue else Team.BLUE
        text = f"{leader.name.title()} takes the lead" if margin else "The teams are tied"
        return [Called(0, text, Hue.of(leader) if margin else Hue.WHITE, cue)]
    is_start = margin < 0 and before == 0 and _scores(world, subject)[0] <= 0  # A tie at nothing is no lead.
    if is_start or not is_own:
        return []
    text = "You take the lead" if margin > 0 else "You have lost the lead" if margin else "Tied for the lead"
    return [Called(0, text, Hue.GREEN if margin > 0 else Hue.AMBER if margin else Hue.WHITE, cue)]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
