"""The play phase: playing, or spectating."""

from overtick.protocol.messages import Ready, Vote
from overtick.sim.registry import MATCH
from overtick_client.phases.in_match import InMatchPhase
from overtick_client.phases.phase import MENU, PhaseName
from overtick_client.play.live_match import LiveMatch
from overtick_client.profile.bindings import Action
from overtick_client.ui.hud.host_hints import draw_host_hints


class PlayPhase(InMatchPhase):
    name = PhaseName.PLAY
    controls_player = True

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
                self.session.follow(0)

    def draw(self) -> PhaseName | None:
        context, match = self.context, self.session.match
        if match is None:
            return None
        shows_scores, scoped = context.input.is_held(Action.SCORES), context.input.magnification > 1.5
        awaits_bots = self.session.preparing_percent < 100
        context.gui.hud.draw(match, context.settings, shows_scores, scoped=scoped, awaits_bots=awaits_bots)
        if not shows_scores:
            session = self.session
            context.gui.hud.draw_server_status(
                session.preparing_percent,
                match.is_interrupted,
                session.uncompensated_ms,
                session.overloaded_rate,
            )
            if context.network.invitation:
                draw_host_hints(context.gui.context, match, context.settings.keys)
        self.draw_chat()
        return None


def _next_to_follow(match: LiveMatch) -> int:
    players = sorted(actor for actor in match.remote_poses if actor in match.world.players)
    return next((actor for actor in players if actor > match.following), players[0] if players else 0)
