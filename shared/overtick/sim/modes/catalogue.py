"""The list of game modes. A new mode is one module in this folder, and one entry here."""

from overtick.sim.modes.base import GameMode
from overtick.sim.modes.ctf import CaptureTheFlag
from overtick.sim.modes.deathmatch import Deathmatch
from overtick.sim.modes.duel import Duel
from overtick.sim.modes.elimination import Elimination
from overtick.sim.modes.expedition import Expedition
from overtick.sim.modes.teams import TeamDeathmatch
from overtick.sim.traits import Traits

# Menus and help texts list the modes in this order.
_CLASSES: list[type[GameMode]] = [
    Deathmatch,
    TeamDeathmatch,
    Duel,
    CaptureTheFlag,
    Elimination,
    Expedition,
]
MODES = {mode.traits.name: mode for mode in _CLASSES}  # A server adds those of its plug-ins.
BUILT_IN = tuple(MODES)


def traits_of(name: str) -> Traits:
    return MODES[name].traits
