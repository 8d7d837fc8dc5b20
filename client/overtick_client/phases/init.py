"""The main menu."""

from overtick_client.connect.targets import Join, LocalMatch
from overtick_client.phases.phase import Context, Name, Phase
from overtick_client.profile.profiles import SLOTS
from overtick_client.ui.common.choices import ChooseSlot, MenuAction

_SLOT_KEYS = {key: slot for slot in SLOTS for key in (f"{slot}", f"kp{slot}")}


class Init(Phase):
    name = Name.INIT

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.network.disconnect()

    def press(self, control: str) -> Name | None:
        if control in _SLOT_KEYS:
            self.context.profiles.choose(_SLOT_KEYS[control])
        return {"s": Name.MAIN_SETUP, "escape": Name.EXIT}.get(control)

    def draw(self) -> Name | None:
        match self.context.gui.main.draw(self.context.profiles):
            case LocalMatch() | Join() as target:
                self.context.network.connect(target)
                return Name.CONNECTING
            case ChooseSlot(slot):
                self.context.profiles.choose(slot)
            case MenuAction.SETUP:
                return Name.MAIN_SETUP
            case MenuAction.QUIT:
                return Name.EXIT
        return None
