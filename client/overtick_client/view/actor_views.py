"""The actors of a match: their renderables, the effects of what they do, and their projectiles."""

from typing import Final

from overtick.geom.vec import ZERO, Vec3
from overtick.sim import events
from overtick.sim.components import MINS
from overtick.sim.replicated import Projectile
from overtick.sim.weapons import ARC
from overtick.sim.world import World
from overtick_client.view import palette
from overtick_client.view.actor import Actor
from overtick_client.view.animation import Renderable
from overtick_client.view.characters import colour_of, corpse_time_s, draw_character
from overtick_client.view.effects import Effects
from overtick_client.view.options import ViewOptions
from overtick_client.view.projectiles import ProjectileView
from overtick_client.view.scene import Colour
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.shots import draw_arc, show_blast, show_shot
from overtick_client.view.weapons import LOOKS

_ARC_LINGER_S: Final = 0.09  # A little longer than between two of its shots.
_DUST_SPEED: Final = 350
_MUZZLE_OFFSET_MAX: Final = 64.0


class ActorViews:
    def __init__(self, world: World, viewer: int, effects: Effects) -> None:
        self.renderables: Final = world.registry.store(Renderable)  # The remote actors', by entity.
        self.renderables.clear()  # A replay's views follow one another in one world.
        self.actors: dict[int, Actor] = {}
        self.options = ViewOptions()
        self.subject = viewer  # Whose body is left out, the camera being inside it; 0 for nobody.
        self._world: Final = world
        self._viewer: Final = viewer
        self._own: Final = Renderable()
        self._effects: Final = effects
        self._projectile_views: dict[int, ProjectileView] = {}

    def refresh(self) -> None:
        world = self._world
        existing = {entity for entity in [*world.players, *world.creatures] if entity != self._viewer}
        for entity in [entity for entity in self.renderables if entity not in existing]:
            del self.renderables[entity]
        for entity in existing:
            if entity not in self.renderables:
                self.renderables[entity] = Renderable()

    def renderable_of(self, entity: int) -> Renderable | None:
        return self._own if entity == self._viewer else self.renderables.get(entity)

    def draw(self, builder: SceneBuilder, frame_s: float) -> None:
        for entity, actor in self.actors.items():
            anim = self.renderable_of(entity)
            if anim is None:
                continue
            colour, corpse_s = self._colour(entity), corpse_time_s(self._world, entity)
            had_body = anim.since_death_s < corpse_s
            anim.advance(actor, frame_s)
            if had_body and anim.since_death_s >= corpse_s:
                self._effects.shatter(actor.position.raised(-12.0), colour)
            if entity != self.subject:
                draw_character(builder, self._world, actor, anim, colour)
            elif actor.overdriven:
                builder.light(actor.position, 190.0, palette.OVERDRIVE)
            if actor.alive and anim.gun.weapon == ARC and anim.gun.since_shot_s < _ARC_LINGER_S:
                aim = actor.aim()
                end = self._world.space.ray(aim.origin, aim.point(anim.shot_length, 0.0, 0.0)).end
                draw_arc(builder, self._effects, anim.muzzle, end)

    def draw_projectiles(
        self, builder: SceneBuilder, projectiles: list[tuple[int, Projectile, Vec3]], frame_s: float
    ) -> None:
        projectile_views: dict[int, ProjectileView] = {}
        for entity, path, position in projectiles:
            view = self._projectile_views.get(entity) or ProjectileView(position, self._muzzle_offset(path))
            projectile_views[entity] = view
            colour = self._shot_colour(path.owner, path.weapon)
            view.draw(builder, self._effects, path, position, colour, frame_s)
        self._projectile_views = projectile_views

    def show(self, event: events.Event) -> None:
        effects, colour = self._effects, self._colour(event.actor)
        actor, anim = self.actors.get(event.actor), self.renderable_of(event.actor)
        if isinstance(event, events.Exploded):
            show_blast(effects, self._world, event, self._shot_colour(event.actor, event.weapon))
        elif isinstance(event, events.Bounced):
            effects.sparks(event.position, ZERO, palette.SPARKS, 3, 140.0)
        elif isinstance(event, events.Spawned):
            self._arrive(event.actor, event.position, colour)
        elif isinstance(event, events.Teleported):
            effects.warp(event.start, colour)
            self._arrive(event.actor, event.end, colour)
        elif actor is not None and anim is not None:
            self._act(event, actor, anim, colour)

    def _act(self, event: events.Event, actor: Actor, anim: Renderable, colour: Colour) -> None:
        effects, feet = self._effects, actor.position.raised(MINS.z)
        if isinstance(event, events.Fired):
            eye = actor.aim().origin
            anim.gun.shoot(event.weapon)
            anim.shot_length = eye.distance(event.end)
            show_shot(effects, self._world, event, eye, anim.muzzle, colour, self.subject)
        elif isinstance(event, events.Hurt):
            anim.since_hurt_s = 0.0
        elif isinstance(event, events.Landed) and event.speed > _DUST_SPEED:
            effects.dust(feet)
        elif isinstance(event, events.Launched):
            effects.ripple(feet, palette.CYAN)
        elif isinstance(event, events.Splashed):
            effects.splash(feet.raised(8.0))

    def _arrive(self, entity: int, position: Vec3, colour: Colour) -> None:
        if entity == self.subject:  # From the inside, the whole effect would hide the room.
            self._effects.flash(position, 260.0, palette.dimmed(colour, 2.0), 0.5)
        else:
            self._effects.warp(position, colour)

    def _muzzle_offset(self, path: Projectile) -> Vec3:
        actor, anim = self.actors.get(path.owner), self.renderable_of(path.owner)
        if actor is None or anim is None or path.origin.distance(anim.muzzle) > _MUZZLE_OFFSET_MAX:
            return ZERO
        offset, heading = anim.muzzle - actor.aim().origin, path.velocity.unit()
        return offset.along(heading, -offset.dot(heading))

    def _colour(self, entity: int) -> Colour:
        return colour_of(self._world, entity, self._viewer, self.options)

    def _shot_colour(self, owner: int, weapon: int) -> Colour:
        return self._colour(owner) if owner in self._world.creatures else LOOKS[weapon].colour
