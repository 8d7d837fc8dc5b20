"""The view: turns the match as it stands, and what has just happened, into a scene."""

from typing import Final

from overtick.geom.contents import MASK_LIQUID
from overtick.sim.events import Died, Event, Fired, Landed, PickedUp
from overtick.sim.weapons import WEAPONS
from overtick_client.match_view import MatchView
from overtick_client.view.actor import Actor, own_actor, remote_actor
from overtick_client.view.actor_views import ActorViews
from overtick_client.view.camera import ChaseCamera, DeathCamera, FirstPersonCamera
from overtick_client.view.effects import Effects
from overtick_client.view.options import ViewOptions
from overtick_client.view.pieces import draw_zones
from overtick_client.view.scene import Camera, Scene
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.scenery import Scenery
from overtick_client.view.sprites import Sprites
from overtick_client.view.viewmodel import Viewmodel

_SETTLE_S: Final = 0.5  # A view that starts while time stands still must not show its animations' starts.
_SCOPED: Final = 1.5  # Magnified this much, the weapon is out of the way.


class View:
    """One for each MatchView. It only reads the match, and moves on by the time of each frame."""

    def __init__(self, match: MatchView) -> None:
        self.match: Final = match
        self.camera = Camera(match.body.eye())
        self._time_s = 0.0
        self._sprites: Final = Sprites()
        self._effects: Final = Effects(self._sprites)
        self._views: Final = ActorViews(match.world, match.actor, self._effects)
        self._scenery: Final = Scenery(match.world)
        self._eye: Final = FirstPersonCamera()
        self._chase: Final = ChaseCamera()
        self._viewmodel: Final = Viewmodel()
        self._living = 0  # Whose eyes these were in the last frame, if alive.
        self._killer = 0
        self._death: DeathCamera | None = None

    @property
    def magnification(self) -> float:
        """How far the scope has zoomed in. Divide mouse motion by it."""
        return self._eye.magnification

    def refresh_renderables(self) -> None:
        """Gives each other player and creature a Renderable in the world's registry, and nobody else."""
        self._views.refresh()

    def frame(
        self, events: list[Event], yaw: float, pitch: float, frame_s: float, options: ViewOptions
    ) -> Scene:
        """`yaw` and `pitch` are the mouse's."""
        match, views = self.match, self._views
        frame_s = frame_s if frame_s or self._time_s else _SETTLE_S
        self._time_s += frame_s
        self._sprites.begin_frame(self._time_s)
        own = own_actor(match, yaw, pitch)
        views.actors = {entity: remote_actor(pose) for entity, pose in match.remote_poses.items()}
        subject = views.actors.get(match.following, own)
        if not match.body.flying:
            views.actors[own.entity] = own
        views.options = options

        self._watch(events, subject, options)
        if options.chase:
            self.camera = self._chase.follow(
                subject, yaw, pitch, match.world.space, options.field_of_view, frame_s
            )
        else:
            self.camera = self._place_camera(subject, options, frame_s)
        views.subject = subject.entity if self._death is None and not options.chase else 0
        scene = Scene(self.camera, self._time_s, self._sprites)
        scene.liquid = match.world.level.world.contents(self.camera.eye, MASK_LIQUID)
        if not options.chase:
            self._hold_weapon(scene, subject, options, frame_s)
        self._fill(SceneBuilder(scene, options.aspect, match.world.space), events, frame_s)
        scene.show_collision, scene.through_walls = options.show_collision, options.through_walls
        return scene

    def _watch(self, events: list[Event], subject: Actor, options: ViewOptions) -> None:
        """Acts on what happened to the one whose eyes these are."""
        for event in events:
            if event.actor != subject.entity:
                continue
            if isinstance(event, Landed) and options.view_bob:
                self._eye.land(float(event.speed))
            elif isinstance(event, Died):
                self._killer = 0 if event.killer == event.actor else event.killer
            elif isinstance(event, Fired):
                self._viewmodel.gun.shoot(event.weapon)

    def _place_camera(self, subject: Actor, options: ViewOptions, frame_s: float) -> Camera:
        zoomed = options.zoom and subject.alive and WEAPONS[subject.weapon].zooms
        camera = self._eye.follow(subject, options.field_of_view, zoomed, frame_s)
        if subject.alive or subject.entity not in self._views.actors:
            self._killer = self._killer if self._death is None else 0
            self._death = None
        elif subject.entity == self._living:  # Word of the killer may come a little before or after this.
            self._death = DeathCamera(self.camera)
        self._living = subject.entity if subject.alive else 0
        if self._death is None:
            return camera
        killer = self._views.actors.get(self._killer)
        return self._death.follow(subject, killer, self.match.world.space, options.field_of_view, frame_s)

    def _hold_weapon(self, scene: Scene, subject: Actor, options: ViewOptions, frame_s: float) -> None:
        self._viewmodel.advance(subject, frame_s, options.view_bob, options.weapon)
        anim = self._views.renderable_of(subject.entity)
        if anim is not None and subject.alive and subject.entity in self._views.actors:
            anim.muzzle = self._viewmodel.muzzle(scene.camera)
            if self._eye.magnification < _SCOPED and options.weapon != "hidden":
                self._viewmodel.draw(scene, subject)

    def _fill(self, builder: SceneBuilder, events: list[Event], frame_s: float) -> None:
        views = self._views
        for event in events:
            views.show(event)
            if isinstance(event, PickedUp) and event.item in self._scenery.pickups:
                pickup = self._scenery.pickups[event.item]
                self._effects.pop(pickup.item.position, pickup.look.colour, 16.0)
        views.draw(builder, frame_s)
        views.draw_projectiles(builder, self.match.projectiles(), frame_s)
        self._scenery.draw(builder, views.actors, views.subject, self.match.alpha, views.options)
        if self.match.world.hud_pieces:
            draw_zones(builder, self.match, views.options)
        self._effects.shine(builder, frame_s)
        builder.keep_best_lights()
