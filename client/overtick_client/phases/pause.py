"""The pause phase: the menu over a match."""

from overtick_client.connect.targets import LocalMatch
from overtick_client.phases.in_match import InMatchPhase, send_choice
from overtick_client.phases.phase import BACK, MENU, PhaseName
from overtick_client.ui.common.choices import MenuAction

_BUTTONS = {
    MenuAction.BACK: PhaseName.PLAY,
    MenuAction.SETUP: PhaseName.PLAY_SETUP,
    MenuAction.LEAVE: PhaseName.INIT,
    MenuAction.QUIT: PhaseName.EXIT,
}


class PausePhase(InMatchPhase):
    name = PhaseName.PAUSE
    pauses_match = True

    def press(self, control: str) -> PhaseName | None:
        if control in BACK or control in MENU:
            return PhaseName.PLAY
        return PhaseName.PLAY_SETUP if control == "s" else None

    def draw(self) -> PhaseName | None:
        context, session = self.context, self.session
        if session.match is None:
            return None
        gui, invitation = context.gui, context.network.invitation
        offers_replay = session.replay is not None and not session.replay.is_wanted
        choice = gui.pause.draw(
            session.match, invitation, session.paused, gui.main.can_quit, self.own_match, offers_replay
        )
        if choice is MenuAction.SAVE_REPLAY:
            session.fetch_replay()
            return PhaseName.PLAY
        if isinstance(choice, LocalMatch):
            self.change_match(choice, starts_now=True)
            return PhaseName.PLAY
        if isinstance(choice, MenuAction):
            return _BUTTONS.get(choice)
        send_choice(session, choice)
        return None if choice is None else PhaseName.PLAY
