"""Every phase, by its name."""

from overtick_client.phases.connecting import Connecting
from overtick_client.phases.init import Init
from overtick_client.phases.pause import Pause
from overtick_client.phases.phase import Name, Phase
from overtick_client.phases.playing import Playing
from overtick_client.phases.result import Lost, Win
from overtick_client.phases.setup import MainSetup, PlaySetup

PHASES: dict[Name, type[Phase]] = {
    phase.name: phase for phase in (Init, Connecting, Playing, Pause, Win, Lost, MainSetup, PlaySetup)
}
