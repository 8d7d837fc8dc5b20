"""The menu over a match."""

from overtick_client.phases.in_match import InMatchPhase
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
        context = self.context
        button = context.gui.pause.draw(self.session, context.network.invitation, self.session.paused)
        return _BUTTONS.get(button) if button else None
