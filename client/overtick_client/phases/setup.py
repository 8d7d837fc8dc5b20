"""The settings, opened from the main menu or from a match."""

from overtick_client.phases.in_match import InMatch
from overtick_client.phases.phase import BACK, Name, Phase


class _Setup(Phase):
    opener: Name

    def press(self, control: str) -> Name | None:
        if control == "s":
            self.context.settings.sound.on = not self.context.settings.sound.on
        return self.opener if control in BACK else None

    def draw(self) -> Name | None:
        leaves = self.context.gui.settings.draw(self.context.settings, over_match=self.opener is Name.PAUSE)
        return self.opener if leaves else None


class MainSetup(_Setup):
    name = Name.MAIN_SETUP
    opener = Name.INIT


class PlaySetup(_Setup, InMatch):
    name = Name.PLAY_SETUP
    opener = Name.PAUSE
    pauses = True
