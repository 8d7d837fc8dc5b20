"""Presentation: passes the match to the view, the renderer and the sound. The phases draw the screens."""

import gc

from overtick.geom.vec import ZERO
from overtick.maps.level import Level
from overtick.sim.events import Event
from overtick_client.audio.sound import Sound
from overtick_client.phases.phase import PhaseContext
from overtick_client.platform.interface import Window
from overtick_client.play.live_match import LiveMatch
from overtick_client.profile.bindings import Action
from overtick_client.profile.settings import rgb
from overtick_client.render.renderer import Renderer
from overtick_client.replay.replay_match import OBSERVER
from overtick_client.view.announcer import Announcer
from overtick_client.view.options import ViewOptions
from overtick_client.view.scene import Camera, Scene
from overtick_client.view.view import View

HEARD_SPEED_MAX = 2.0  # A faster replay would be a din.


class Presenter:
    """Only reads the match. Everything here advances by the frame's time, not by ticks."""

    def __init__(self, context: PhaseContext, window: Window, renderer: Renderer, sound: Sound) -> None:
        self.view: View | None = None
        self._context, self._window, self._renderer, self._sound = context, window, renderer, sound
        self._announcer: Announcer | None = None
        self._level: Level | None = None
        self._scene: Scene | None = None
        self._size = window.size_pixels
        self._quality = (context.settings.video.quality, context.settings.video.render_scale)
        context.network.loader.make_drawable = self._set_level

    @property
    def camera(self) -> Camera:
        """The camera of the last frame that was drawn."""
        return self.view.camera if self.view else Camera()

    def refresh_renderables(self) -> None:
        match = self._context.match
        if match is None:
            self.view = None
            return
        if self.view is None or self.view.match is not match:
            self.view, self._announcer = View(match), Announcer(match)
        self.view.refresh_renderables()

    def advance(self, frame_s: float, shows_collision: bool) -> None:
        """Moves the camera, animation, effects and sound on to this frame."""
        context, view, match = self._context, self.view, self._context.match
        events: list[Event] = []
        self._scene = None
        if view and match:
            events = match.take_events() + (self._announcer.calls() if self._announcer else [])
            options = self._view_options(shows_collision)
            self._scene = view.frame(events, *self._look(), self._world_s(frame_s), options)
            context.input.magnification = view.magnification
            if isinstance(match, LiveMatch):
                context.gui.lab.ghosts.draw(self._scene, match, events)
            context.gui.hud.on_frame(match, events, view.camera)
        self._play_sound(events, frame_s)

    def draw(self) -> None:
        video = self._context.settings.video
        if self._size != self._window.size_pixels:
            self._size = self._window.size_pixels
            self._renderer.resize(self._size)
        if self._quality != (video.quality, video.render_scale):
            self._quality = (video.quality, video.render_scale)
            self._renderer.configure(*self._quality)
        self._renderer.draw(self._scene)

    def _look(self) -> tuple[float, float]:
        playback = self._context.playback
        look = playback.match if playback and playback.match.actor != OBSERVER else self._context.input
        return look.yaw, look.pitch

    def _world_s(self, frame_s: float) -> float:
        """How much of the match's own time this frame shows."""
        playback, session = self._context.playback, self._context.network.session
        if playback:
            return playback.take_played_s()
        return frame_s * session.time.rate if session and not session.paused else 0.0

    def _set_level(self, level: Level) -> None:
        if level is not self._level:
            self._level = level
            self._renderer.set_level(level)
            # This comes before the server is told that the map is loaded, and so before the countdown.
            self._renderer.warm_up(next((each.origin for each in level.entities if each.kind), ZERO))
            gc.collect()  # The player is waiting anyway. `driver.run` keeps the collector off otherwise.

    def _view_options(self, shows_collision: bool) -> ViewOptions:
        settings, playback = self._context.settings, self._context.playback
        width, height = self._window.size_pixels
        return ViewOptions(
            aspect=max(width, 1) / max(height, 1),
            field_of_view=settings.video.field_of_view,
            view_bob=settings.video.view_bob,
            enemy_colour=rgb(settings.colours.enemy),
            team_colour=rgb(settings.colours.team),
            red_colour=rgb(settings.colours.teams[0]),
            blue_colour=rgb(settings.colours.teams[1]),
            weapon=settings.video.weapon,
            zoom=self._context.input.is_held(Action.ZOOM) and not playback,
            chase=playback is not None and playback.is_chasing,
            through_walls=playback is not None and playback.through_walls,
            show_collision=shows_collision,
        )

    def _play_sound(self, events: list[Event], frame_s: float) -> None:
        playback = self._context.playback
        is_heard = (
            not playback.is_paused and playback.speed <= HEARD_SPEED_MAX
            if playback
            else self._context.network.pace
        )
        self._sound.set_volumes(self._context.settings.sound)
        self._sound.update(self._context.match if is_heard else None, events, self.camera, frame_s)
        for cue in self._context.gui.take_sounds():
            self._sound.menu(cue)
