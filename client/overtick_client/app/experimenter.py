"""Runs the lab's experiment in the real loop: it takes the controls, and gives them back afterwards."""

from overtick.protocol.messages import ChooseTeam
from overtick.sim.kinds import Team
from overtick_client.phases.phase import PhaseContext
from overtick_client.platform.events import StickEvent
from overtick_client.play.experiment import STICK, TURN_DEGREES_PER_S, Experiment
from overtick_client.play.frame_report import FrameReport
from overtick_client.profile.settings import LoopFlags
from overtick_client.view.scene import Camera


class Experimenter:
    """The player flies as a spectator meanwhile, since no wall or shot then disturbs the motion."""

    def __init__(self, context: PhaseContext) -> None:
        self._context = context
        self._running: Experiment | None = None
        self._team = Team.SPECTATOR

    @property
    def flags(self) -> LoopFlags:
        """The flags that the loop runs by. The settings are left as they are."""
        return self._running.flags if self._running else self._context.settings.loop

    def steer(self, frame_s: float, controls_player: bool) -> None:
        """Call it before the input is sampled. Leaving the play phase ends the experiment."""
        context, lab = self._context, self._context.gui.lab
        session, match = context.network.session, context.network.match
        if self._running and (self._running is not lab.experiment or not controls_player):
            self._stop()
        if session is None or match is None or not controls_player:
            return
        if not self._running and lab.experiment and not lab.experiment.is_done:
            self._running, self._team = lab.experiment, match.world.team_of(match.actor)
            session.time.speed = 1.0
            session.send(ChooseTeam(Team.SPECTATOR))
        if self._running:
            context.input.release_all()
            context.input.press(StickEvent("left_y", -STICK), context.settings, None, None)
            context.input.yaw, context.input.pitch = context.input.yaw + TURN_DEGREES_PER_S * frame_s, 0.0

    def record(self, report: FrameReport, camera: Camera) -> None:
        match = self._context.network.match
        if self._running and match and match.body.flying:
            self._running.record(report, camera.yaw, camera.eye)
            if self._running.is_done:
                self._stop()

    def _stop(self) -> None:
        context, lab = self._context, self._context.gui.lab
        if self._running and not self._running.is_done and lab.experiment is self._running:
            lab.experiment = None
        self._running = None
        context.input.release_all()
        if context.network.session:
            context.network.session.send(ChooseTeam(self._team))
