"""The menu over a match."""

from overtick_client.app.choices import Button, LocalMatch
from overtick_client.app.status import Invitation
from overtick_client.phases.in_match import InMatch
from overtick_client.phases.phase import BACK, MENU, Context, Name
from overtick_client.platform.resolver import local_address

_BUTTONS = {
    Button.BACK: Name.PLAY,
    Button.SETUP: Name.PLAY_SETUP,
    Button.LEAVE: Name.INIT,
    Button.QUIT: Name.EXIT,
}


class Pause(InMatch):
    name = Name.PAUSE
    pauses = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        target = context.network.target
        port = target.port if isinstance(target, LocalMatch) else None
        self._invitation = Invitation(local_address(), port) if port else None

    def press(self, control: str) -> Name | None:
        if control in BACK or control in MENU:
            return Name.PLAY
        return Name.PLAY_SETUP if control == "s" else None

    def draw(self) -> Name | None:
        button = self.context.gui.pause.draw(self.session, self._invitation, self.session.paused)
        return _BUTTONS.get(button) if button else None
