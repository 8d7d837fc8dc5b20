"""The game loop. Start at `Game.iterate`, then read `FrameLoop`; docs/loop.md gives the reasons."""

import logging
from contextlib import ExitStack
from enum import Enum, auto

from overtick.errors import UserError
from overtick.sim.registry import Registry
from overtick_client.app.experimenter import Experimenter
from overtick_client.app.options import Options, Subsystems
from overtick_client.app.pacing import FramePacer
from overtick_client.app.presenter import Presenter
from overtick_client.app.trace import TraceWriter
from overtick_client.phases.phase import PhaseContext, PhaseName
from overtick_client.phases.table import PHASES
from overtick_client.platform.events import (
    DropEvent,
    InputEvent,
    MouseMotionEvent,
    QuitEvent,
    pressed_control,
)
from overtick_client.platform.interface import Platform
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.frame_loop import ACCUMULATOR_MAX_S, FrameLoop
from overtick_client.play.frame_report import FrameReport
from overtick_client.play.intent import Intent
from overtick_client.play.player_input import PlayerInput
from overtick_client.play.session import Session
from overtick_client.profile.settings import Settings

SLOW_PACE = 0.9  # Slower than this, ticks are too rare for the frames to wait for them.

log = logging.getLogger(__name__)


class AppResult(Enum):
    CONTINUE = auto()
    SUCCESS = auto()
    FAILURE = auto()


class Game:
    """Owns the window, the entity registry, the renderer, the UI and the network client, but no loop.

    A driver calls `init` once, then `event` for each event and `iterate` for each frame until one of
    them returns something other than CONTINUE, and then `quit`, even if `init` failed.
    """

    def __init__(
        self, options: Options, platform: Platform | None = None, subsystems: Subsystems | None = None
    ) -> None:
        if platform is None:
            # Imported only here, so that another platform can import this module without having pygame.
            from overtick_client.platform.desktop.system import DESKTOP

            platform = DESKTOP
        self.options = options
        self.registry = Registry()
        self.input = PlayerInput()
        self.report = FrameReport()  # What the latest `iterate` did.
        self.shows_overlay = False
        self.shows_panel = False
        self._subsystems = subsystems or Subsystems()
        self._platform, self.clock = platform, platform.clock
        self._shutdown = ExitStack()
        self._loop = FrameLoop(self.registry)
        self._intent = Intent()
        self._sampled_s = self._used_sample_s = self._drawn_s = self.report.start_s = self.clock.now_s()
        self.quit_at_s = self.clock.now_s() + options.quit_after_s

    @property
    def settings(self) -> Settings:
        return self.profiles.current.settings.value

    def init(self) -> bool:
        """Starts every subsystem and spawns the local player. A fatal error is logged, and gives False."""
        try:
            self._start_subsystems()
        except UserError as error:
            log.error("%s", error)
            return False
        first = PhaseName.CONNECTING if self.options.match else PhaseName.INIT
        self.phase = PHASES[PhaseName.REPLAY if self.options.replay else first](self._context)
        self.report.start_s = self.clock.now_s()  # Start-up does not count as frame time.
        return True

    def event(self, native_event: object) -> AppResult:
        """Takes one of the platform's own events, which on the desktop are pygame's.

        ImGui sees it first. What ImGui does not capture goes on to the phase and the player.
        """
        event = self.window.read_event(native_event)
        self.input.handle_release(event)  # Even if ImGui captures the release, or the key would stick.
        captured = self.gui.take(event)
        control, next_phase = pressed_control(event), None
        if isinstance(event, QuitEvent):
            next_phase = PhaseName.EXIT
        elif isinstance(event, DropEvent):
            next_phase = self.phase.drop(event.path)
        elif control == "f1":
            self.shows_overlay = not self.shows_overlay
        elif control == "f2":
            self.shows_panel = not self.shows_panel
            self.input.release_all()
        elif not captured:
            self._control_player(event)
            next_phase = self.phase.press(control) if control else None
        return self._change_phase(next_phase)

    def iterate(self) -> AppResult:
        """Runs one frame: sample input, step physics, render."""
        now_s = self.clock.now_s()
        frame_s = now_s - self.report.start_s
        report = self.report = FrameReport(now_s, frame_s)
        flags, loop, network = self._experimenter.flags, self._loop, self.network

        # The snapshots correct the prediction, and the frame's time goes into the accumulator.
        datagrams = network.receive(now_s)
        loop.begin(network.live_session, datagrams, now_s)
        if (result := self._change_phase(self.phase.update())) is not AppResult.CONTINUE:
            self._record_frame()
            return result

        self._experimenter.steer(frame_s, self.phase.controls_player)

        # Mouse look belongs to the frame, not the tick: it is sampled in every call and never interpolated.
        self.input.sample_look(self.settings.look, min(frame_s, ACCUMULATOR_MAX_S))

        if not network.pace:
            self._used_sample_s = now_s  # Menus use events directly, so their input is always fresh.
        if loop.has_ticks_due or not flags.input_synced_with_physics:
            self._sample_keys()

        # Whole ticks are taken from the accumulator, simulated and sent. The remainder gives alpha.
        interpolated = flags.render_separate_from_physics
        report.ticks = loop.finish(network.live_session, self._tick, self._send, interpolated)
        report.alpha = loop.alpha

        is_due = interpolated or report.ticks or network.pace < SLOW_PACE
        next_phase = self._render() if is_due else None
        self._record_frame()
        is_limited = flags.limit_fps_to_monitor or not self.phase.controls_player
        self._pacer.wait(report, self.settings.video.frame_cap, is_limited, self.window, network.faults)
        return self._change_phase(PhaseName.EXIT if now_s >= self.quit_at_s else next_phase)

    def quit(self) -> None:
        """Stops whatever `init` started, in reverse order."""
        self._shutdown.close()

    def refresh_remote_player_renderables(self) -> None:
        """Makes the remote players' renderables match the players that exist now."""
        self._presenter.refresh_renderables()

    def _start_subsystems(self) -> None:
        make, stop_with, options = self._subsystems, self._shutdown.callback, self.options
        platform = self._platform
        self.player = self.registry.create(Position(), PreviousPosition())  # A server places it later.
        self.profiles = make.profiles(options.overrides, platform.flush_storage)
        stop_with(self.profiles.save)
        self.network = make.network(platform, self.registry, self.player, self.profiles)
        stop_with(self.network.disconnect)
        if options.match:
            self.network.connect(options.match)  # First, so that a local server starts in parallel.
        self.window = platform.open_window(options.window_size)
        stop_with(self.window.release)
        video = self.settings.video
        size = self.window.size_pixels
        self.renderer = make.renderer(platform.start_subprogram, size, video.quality, video.render_scale)
        stop_with(self.renderer.release)
        self.gui = make.gui(platform)
        stop_with(self.gui.release)
        sound = make.sound(platform)
        stop_with(sound.close)
        self._trace = TraceWriter(options.trace) if options.trace else None
        if self._trace:
            stop_with(self._trace.release)
        has_display, from_flags = (
            self.window.has_display,
            bool(options.match or options.replay) and platform.can_quit,
        )
        self._context = PhaseContext(
            self.profiles,
            self.network,
            self.gui,
            self.input,
            self.clock,
            has_display,
            from_flags,
            options.replay,
        )
        self._presenter = Presenter(self._context, self.window, self.renderer, sound)
        self._pacer = FramePacer(self.clock)
        self._experimenter = Experimenter(self._context)

    def _control_player(self, event: InputEvent) -> None:
        if isinstance(event, MouseMotionEvent):
            if self.window.mouse_captured:
                self.input.move_mouse(event.counts)
        elif self.phase.controls_player:
            eye = self._presenter.camera.eye
            for action in self.input.press(event, self.settings, self.network.match, eye):
                self.phase.act(action)

    def _sample_keys(self) -> None:
        if match := self.network.match:
            self._intent = self.input.sample_keys(match, self.settings.look, self._presenter.camera.eye)
            self._sampled_s = self.report.start_s
            self.report.keys_sampled = True

    def _tick(self, session: Session) -> None:
        """Simulates exactly DT, whatever the frame rate."""
        self._face_where_teleported()
        self._intent.yaw, self._intent.pitch = self.input.yaw, self.input.pitch
        session.step(self._intent)
        self._used_sample_s = self._sampled_s
        self.input.end_tick()

    def _send(self) -> None:
        self.network.send(self.clock.now_s())

    def _face_where_teleported(self) -> None:
        if self.network.match and (yaw := self.network.match.take_facing()) is not None:
            self.input.yaw, self.input.pitch = yaw, 0.0

    def _render(self) -> PhaseName | None:
        now_s = self.report.start_s
        frame_s, self._drawn_s = min(now_s - self._drawn_s, ACCUMULATOR_MAX_S), now_s
        self._face_where_teleported()
        self.refresh_remote_player_renderables()
        self._presenter.advance(frame_s, shows_collision=self.shows_overlay)
        if self.window.minimised:
            return None
        next_phase = self._draw(frame_s)
        self.window.flip()
        self.report.rendered, self.report.shown_s = True, self.clock.now_s()
        self.report.input_delay_s = self.report.shown_s - self._used_sample_s
        return next_phase

    def _draw(self, frame_s: float) -> PhaseName | None:
        gui, window, network = self.gui, self.window, self.network
        video = self.settings.video
        window.set_vsync(self._experimenter.flags.limit_fps_to_monitor)
        window.set_layout(video.full_screen, video.display - 1, video.size)
        self._presenter.draw()
        gui.begin(window.size_points, window.size_pixels, frame_s, self.settings, not window.mouse_captured)
        next_phase = self.phase.draw()
        gui.draw_problems(self.profiles.problems)
        if self.shows_overlay:
            gui.lab.draw_overlay(network.session)
        if self.shows_panel:
            gui.lab.draw(self.settings, network.faults, network.session, self.registry, window.vsync_is_real)
        gui.end()
        return next_phase

    def _record_frame(self) -> None:
        self.gui.lab.record(self.report, self.network.session, self._experimenter.flags, self.network.faults)
        self._experimenter.record(self.report, self._presenter.camera)
        if self._trace:
            self._trace.write(self.report, self.phase.name, self._presenter.camera, self._context.match)

    def _change_phase(self, name: PhaseName | None) -> AppResult:
        """Changes phase, if asked to, and gives the mouse and keys to the player or to the UI."""
        if name is PhaseName.EXIT:
            if self.options.screenshot:
                self._draw(0.0)  # Draw again, because a flip leaves the back buffer undefined.
                self.renderer.screenshot(self.options.screenshot)
            return AppResult.FAILURE if self.phase.failed else AppResult.SUCCESS
        if name:
            self.phase = PHASES[name](self._context)
            self.network.set_paused(self.phase.pauses_match)
            self.profiles.save()
        controls_player = self.phase.controls_player and not self.gui.is_typing
        if not controls_player:
            self.input.release_all()
        self.window.set_text_input(self.gui.caret)
        captures = controls_player and self.phase.captures_mouse
        self.window.set_mouse_captured(captures and self.window.focused and not self.shows_panel)
        return AppResult.CONTINUE
