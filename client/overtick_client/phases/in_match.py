"""The base of the phases inside a match. It changes phase when the match ends or the connection is lost."""

from dataclasses import replace

from overtick.protocol.messages import ChooseTeam, Vote
from overtick.sim.kinds import MatchStage, Team
from overtick_client.connect.targets import LocalMatch
from overtick_client.phases.phase import Phase, PhaseContext, PhaseName
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import Session
from overtick_client.ui.common.choices import CastVote, MatchChoice, SendChat


class InMatchPhase(Phase):
    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        session = context.network.session
        assert session is not None
        self.session = session

    def update(self) -> PhaseName | None:
        match = self.context.network.match
        if match is None:
            return PhaseName.CONNECTING
        self.context.runs.update(self.session, match)
        self.context.gui.hud.earlier_s = self.context.runs.earlier_s
        return self.phase_for_result(_result_of(match))

    def phase_for_result(self, result: PhaseName | None) -> PhaseName | None:
        """Returns the phase to go to. `result` is WIN or LOST once the match is over, and None before."""
        return result

    def draw_chat(self, at_foot: bool = False) -> None:
        send_choice(
            self.session, self.context.gui.chat.draw(self.session.chat, self.session.heard_s, at_foot)
        )

    @property
    def own_match(self) -> LocalMatch | None:
        """The match as it stands, if it runs on this player's own server."""
        target, match = self.context.network.target, self.session.match
        if not (match and isinstance(target, LocalMatch)):
            return None
        return replace(target, map=match.world.level.name, mode=match.world.rules.mode)

    def change_match(self, wanted: LocalMatch, starts_now: bool) -> None:
        """The level that is chosen here becomes that of the quick match."""
        self.context.profiles.current.career.value.quick_skill = wanted.skill
        self.context.network.change_match(wanted, starts_now)


def send_choice(session: Session, choice: MatchChoice | None) -> None:
    """Sends the server what the player chose on a screen. Screens send nothing themselves."""
    match choice:
        case SendChat(text, team_only):
            session.say(text, team_only)
        case CastVote(option):
            session.send(Vote(option))
        case Team():
            session.send(ChooseTeam(choice))


def _result_of(match: LiveMatch) -> PhaseName | None:
    if match.world.match.stage is not MatchStage.OVER:
        return None
    return PhaseName.WIN if match.world.has_won(match.actor) else PhaseName.LOST
