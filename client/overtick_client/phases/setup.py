"""The setup phases: the settings screen, opened from the main menu or from a match."""

from overtick_client.phases.in_match import InMatchPhase
from overtick_client.phases.phase import BACK, Phase, PhaseName


class _SetupPhase(Phase):
    opener: PhaseName

    def press(self, control: str) -> PhaseName | None:
        if control == "s":
            self.context.settings.sound.on = not self.context.settings.sound.on
        return self.opener if control in BACK else None

    def draw(self) -> PhaseName | None:
        over_match = self.opener is PhaseName.PAUSE
        leaves = self.context.gui.settings.draw(self.context.settings, over_match=over_match)
        return self.opener if leaves else None


class MainSetupPhase(_SetupPhase):
    name = PhaseName.MAIN_SETUP
    opener = PhaseName.INIT


class PlaySetupPhase(_SetupPhase, InMatchPhase):
    name = PhaseName.PLAY_SETUP
    opener = PhaseName.PAUSE
    pauses_match = True
