"""The table of phases: each phase's class, by its name."""

from overtick_client.phases.connecting import ConnectingPhase
from overtick_client.phases.init import InitPhase
from overtick_client.phases.pause import PausePhase
from overtick_client.phases.phase import Phase, PhaseName
from overtick_client.phases.playing import PlayPhase
from overtick_client.phases.replay import ReplayPhase
from overtick_client.phases.result import LostPhase, WinPhase
from overtick_client.phases.setup import MainSetupPhase, PlaySetupPhase

PHASES: dict[PhaseName, type[Phase]] = {
    phase.name: phase
    for phase in (
        InitPhase,
        ConnectingPhase,
        PlayPhase,
        PausePhase,
        WinPhase,
        LostPhase,
        ReplayPhase,
        MainSetupPhase,
        PlaySetupPhase,
    )
}
