"""The replay phase: watching a recording."""

from collections.abc import Callable
from functools import partial

from overtick.errors import UserError
from overtick.geom.vec import Vec3
from overtick.replay.reader import Recording
from overtick.sim.components import EYE_HEIGHT
from overtick.sim.units import TICK_RATE
from overtick_client.connect.targets import Watch
from overtick_client.phases.phase import BACK, Phase, PhaseContext, PhaseName
from overtick_client.play.frame_loop import ACCUMULATOR_MAX_S
from overtick_client.profile.bindings import Action
from overtick_client.replay.playback import CameraMode, Playback
from overtick_client.ui.common.replay_commands import ReplayCommand, command_for
from overtick_client.ui.common.standings import name_of
from overtick_client.ui.menus.replay_bar import ReplayBar, ReplayState

SKIP_TICKS = 5 * TICK_RATE


class ReplayPhase(Phase):
    """The mouse works the timeline, and turns the camera while the zoom button is held."""

    name = PhaseName.REPLAY
    controls_player = True

    def __init__(self, context: PhaseContext) -> None:
        super().__init__(context)
        context.network.disconnect()
        context.playback, context.gui.hud.earlier_s = None, 0.0
        self._bar = ReplayBar(context.gui.context)
        self._due: list[Callable[[Playback], None]] = []  # They run in `update`, where damage is caught.
        self._played_s = context.clock.now_s()

    @property
    def captures_mouse(self) -> bool:
        return self.context.input.is_held(Action.ZOOM)

    def update(self) -> PhaseName | None:
        context = self.context
        assert context.watch is not None
        try:
            context.playback = context.playback or self._open(context.watch)
            self._play(context.playback)
        except UserError as error:
            self.failed, context.playback = context.started_by_flags, None
            context.profiles.report(str(error))
            return PhaseName.EXIT if self.failed else PhaseName.INIT
        context.started_by_flags = False
        return None

    def press(self, control: str) -> PhaseName | None:
        self._bar.wake()
        if command := command_for(control):
            self.context.input.forget(control)  # The arrows and Space would also fly the camera.
            self._due.append(partial(self._obey, command))
        return PhaseName.INIT if control in BACK else None

    def draw(self) -> PhaseName | None:
        context, playback = self.context, self.context.playback
        if playback is None:
            return None
        match, recording = playback.match, playback.recording
        context.gui.hud.draw(match, context.settings, context.input.is_held(Action.SCORES))
        context.gui.chat.draw(playback.chat, playback.time_s)
        subject = name_of(match.world, match.following or playback.subject)
        state = ReplayState(
            playback.time,
            playback.speed,
            playback.is_paused,
            playback.camera,
            "" if playback.camera is CameraMode.FREE else subject,
            playback.through_walls,
            round((playback.time - match.view_time) * 1000 / TICK_RATE),
            not match.body.flying,
        )
        match self._bar.draw(recording, playback.marks, match.world, state):
            case ReplayCommand() as command:
                self._due.append(partial(self._obey, command))
            case int(tick) if tick != playback.time:
                self._due.append(lambda playback: playback.seek(tick))
        return None

    def _open(self, watch: Watch) -> Playback:
        recording, maps = Recording(watch.path), self.context.network.loader
        header = recording.header
        level = maps.find(header.map, header.digest) or maps.keep(header.map, recording.map_source())
        playback = Playback(recording, level)
        playback.seek(recording.first_tick + watch.at_s * TICK_RATE)
        if watch.follow:
            playback.follow(watch.follow)
        self.context.input.yaw = self.context.input.pitch = 0.0
        self._played_s = self.context.clock.now_s()
        return playback

    def _play(self, playback: Playback) -> None:
        look, now_s = self.context.input, self.context.clock.now_s()
        frame_s, self._played_s = min(now_s - self._played_s, ACCUMULATOR_MAX_S), now_s
        while self._due:
            self._due.pop(0)(playback)
        playback.play(0.0 if self._bar.is_dragging else frame_s)
        if playback.camera is CameraMode.FREE:
            forward, side = look.movement(self.context.settings.look)
            playback.fly(look.yaw, look.pitch, Vec3(forward, side, 0.0), frame_s)
        look.end_tick()

    def _obey(self, command: ReplayCommand, playback: Playback) -> None:
        match command:
            case ReplayCommand.PAUSE:
                playback.toggle_pause()
            case ReplayCommand.BACK | ReplayCommand.FORWARD:
                playback.seek(playback.time + command.step * SKIP_TICKS)
            case ReplayCommand.SLOWER | ReplayCommand.FASTER:
                playback.change_speed(command.step)
            case ReplayCommand.TICK_BACK | ReplayCommand.TICK_FORWARD:
                playback.step(command.step)
            case ReplayCommand.LAST_MARK | ReplayCommand.NEXT_MARK:
                playback.seek_mark(command.step)
            case ReplayCommand.LAST_PLAYER | ReplayCommand.NEXT_PLAYER if players := playback.players():
                place = players.index(playback.subject) + command.step if playback.subject in players else 0
                camera = CameraMode.CHASE if playback.camera is CameraMode.CHASE else CameraMode.EYES
                playback.watch(camera, players[place % len(players)])
            case ReplayCommand.CAMERA:
                self._change_camera(playback)
            case ReplayCommand.WALLS:
                playback.through_walls = not playback.through_walls

    def _change_camera(self, playback: Playback) -> None:
        """The free camera starts where the last one stood. For the others, the look is an orbit."""
        modes, look, last = list(CameraMode), self.context.input, self.context.gui.hud.camera
        playback.watch(modes[(modes.index(playback.camera) + 1) % len(modes)], playback.subject)
        look.yaw = look.pitch = 0.0
        if playback.camera is CameraMode.FREE:
            playback.match.body.position, look.yaw, look.pitch = (
                last.eye.raised(-EYE_HEIGHT),
                last.yaw,
                last.pitch,
            )
