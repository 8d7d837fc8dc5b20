"""The menu over a match."""

from overtick_client.phases.in_match import InMatch
from overtick_client.phases.phase import BACK, MENU, Name
from overtick_client.ui.common.choices import MenuAction

_BUTTONS = {
    MenuAction.BACK: Name.PLAY,
    MenuAction.SETUP: Name.PLAY_SETUP,
    MenuAction.LEAVE: Name.INIT,
    MenuAction.QUIT: Name.EXIT,
}


class Pause(InMatch):
    name = Name.PAUSE
    pauses = True

    def press(self, control: str) -> Name | None:
        if control in BACK or control in MENU:
            return Name.PLAY
        return Name.PLAY_SETUP if control == "s" else None

    def draw(self) -> Name | None:
        context = self.context
        button = context.gui.pause.draw(self.session, context.network.invitation, self.session.paused)
        return _BUTTONS.get(button) if button else None
