"""The init phase: the main menu."""

from overtick_client.connect.targets import Join, LocalMatch, Watch
from overtick_client.phases.phase import Phase, PhaseContext, PhaseName
from overtick_client.profile.profiles import SLOTS
from overtick_client.ui.common.choices import ChooseSlot, MenuAction

_SLOT_KEYS = {key: slot for slot in SLOTS for key in (f"{slot}", f"kp{slot}")}


class InitPhase(Phase):
    name = PhaseName.INIT

    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        context.network.disconnect()
        context.playback = None

    def press(self, control: str) -> PhaseName | None:
        if control in _SLOT_KEYS:
            self.context.profiles.choose(_SLOT_KEYS[control])
        if control == "escape" and self.context.gui.main.can_quit:
            return PhaseName.EXIT
        return PhaseName.MAIN_SETUP if control == "s" else None

    def draw(self) -> PhaseName | None:
        match self.context.gui.main.draw(self.context.profiles):
            case LocalMatch() | Join() as target:
                self.context.network.connect(target)
                return PhaseName.CONNECTING
            case Watch() as watch:
                self.context.watch = watch
                return PhaseName.REPLAY
            case ChooseSlot(slot):
                self.context.profiles.choose(slot)
            case MenuAction.SETUP:
                return PhaseName.MAIN_SETUP
            case MenuAction.QUIT:
                return PhaseName.EXIT
        return None
