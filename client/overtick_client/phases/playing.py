"""The play phase: playing, or spectating."""

from overtick.protocol.messages import Ready, Vote
from overtick.protocol.poses import DEAD
from overtick.sim.kinds import Signal, Team
from overtick.sim.registry import MATCH
from overtick_client.phases.in_match import InMatchPhase
from overtick_client.phases.phase import MENU, PhaseContext, PhaseName
from overtick_client.play.live_match import LiveMatch
from overtick_client.profile.bindings import Action
from overtick_client.ui.hud.host_hints import draw_host_hints
from overtick_client.ui.hud.link_status import LinkStatus

_SIGNALS = {
    Action.PING: Signal.PING,
    Action.ORDER_ATTACK: Signal.ATTACK,
    Action.ORDER_DEFEND: Signal.DEFEND,
    Action.ORDER_FOLLOW: Signal.FOLLOW,
}


class PlayPhase(InMatchPhase):
    name = PhaseName.PLAY
    controls_player = True

    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        self._flies_by_choice = False

    def update(self) -> PhaseName | None:
        match = self.session.match
        if match and not _is_out(match):
            self._flies_by_choice = False
        elif match and not self._flies_by_choice:
            followed = match.remote_poses.get(match.following)
            if (followed is None or followed.has(DEAD)) and (mate := _next_to_follow(match)):
                self.session.follow(mate)
        return super().update()

    def press(self, control: str) -> PhaseName | None:
        return PhaseName.PAUSE if control in MENU else None

    def act(self, action: Action) -> None:
        match = self.session.match
        if match is None:
            return
        match action:
            case Action.CHAT | Action.TEAM_CHAT:
                self.context.gui.chat.open(team=action is Action.TEAM_CHAT)
            case Action.READY:
                self.session.send(Ready())
            case Action.VOTE_YES | Action.VOTE_NO if MATCH in match.world.ballots:
                self.session.send(Vote(0 if action is Action.VOTE_YES else 1))
            case Action.FIRE if match.body.flying:
                self.session.follow(_next_to_follow(match))
            case Action.JUMP if match.following:
                self._flies_by_choice = True
                self.session.follow(0)
            case _ if action in _SIGNALS:
                self.session.signal(_SIGNALS[action])

    def draw(self) -> PhaseName | None:
        context, match = self.context, self.session.match
        if match is None:
            return None
        shows_scores, scoped = context.input.is_held(Action.SCORES), context.input.magnification > 1.5
        context.gui.hud.draw(match, context.settings, shows_scores, scoped, self._link_status(match))
        if context.network.invitation and not shows_scores:
            draw_host_hints(context.gui.context, match, context.settings.keys)
        context.gui.lab.draw_reminder(self.session)
        self.draw_chat()
        return None

    def _link_status(self, match: LiveMatch) -> LinkStatus:
        session, connection = self.session, self.session.connection
        assert connection is not None
        return LinkStatus(
            session.preparing_percent,
            max(self.context.clock.now_s() - session.heard_s, 1.0) if match.is_interrupted else 0.0,
            session.uncompensated_ms,
            session.overloaded_rate,
            round(connection.rtt_s * 1000) if session.time.speed == 1 else 0,
            connection.loss,
            session.paused and not session.is_private,
        )


def _is_out(match: LiveMatch) -> bool:
    """Whether the player has a side, and is waiting to come back."""
    return match.body.flying and match.world.team_of(match.actor) in (Team.RED, Team.BLUE)


def _next_to_follow(match: LiveMatch) -> int:
    """Those who are out see only their living team-mates."""
    world, poses = match.world, match.remote_poses
    players = sorted(actor for actor in poses if actor in world.players)
    if _is_out(match):
        players = [
            each for each in players if world.are_allies(match.actor, each) and not poses[each].has(DEAD)
        ]
    return next((actor for actor in players if actor > match.following), players[0] if players else 0)
