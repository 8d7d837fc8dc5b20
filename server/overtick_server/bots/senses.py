"""What one bot has seen and heard. Its decisions about other players come from here alone."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.components import AIR, Body
from overtick.sim.units import DT, TICK_RATE
from overtick.sim.world import World
from overtick_server.bots.skills import Skill

LOOK_TICKS: Final = 8
SIGHT: Final = 4000.0
_VIEW_COSINE: Final = 0.5  # A field of 120 degrees.
_FOOTSTEP_REACH: Final = 160.0
_RAYS_MAX: Final = 3
_LOSING_TICKS: Final = 48  # A foe who is hidden for less is not a new surprise.
_MEMORY_TICKS: Final = 6 * TICK_RATE


class Noise:
    """`item` is what was picked up, if that made it."""

    def __init__(self, actor: int, position: Vec3, reach: float, item: int = 0) -> None:
        self.actor: Final = actor
        self.position: Final = position
        self.reach: Final = reach
        self.item: Final = item


class Glimpse:
    def __init__(self, body: Body, tick: int) -> None:
        self.position: Final = body.position
        self.velocity: Final = body.velocity
        self.grounded: Final = body.ground != AIR
        self.tick: Final = tick

    def position_at(self, tick: int) -> Vec3:
        return self.position.along(self.velocity.with_z(self.velocity.z * 0.5), (tick - self.tick) * DT)


class Senses:
    """`foe` is the actor in sight, or 0. `clue` is where an enemy was last seen or heard."""

    def __init__(self, world: World, actor: int, skill: Skill) -> None:
        self.foe = 0
        self.clue: Vec3 | None = None
        self.clue_tick = 0
        self._world: Final = world
        self._body: Final = world.bodies[actor]
        self._reaction_ticks: Final = skill.reaction_ms * TICK_RATE // 1000
        self._glimpses_max: Final = 1 + round(skill.tracking_ms * TICK_RATE / 1000 / LOOK_TICKS)
        self._glimpses: Final[list[Glimpse]] = []
        self._last_foe = 0
        self._spotted_tick = 0
        self._cursor = 0

    def forget(self) -> None:
        self.foe = self._last_foe = 0
        self.clue = None

    def glimpse(self) -> Glimpse | None:
        """The foe as the bot has taken it in by now, which is a little behind the truth."""
        reacted = self.foe != 0 and self._world.tick - self._spotted_tick >= self._reaction_ticks
        return self._glimpses[0] if reacted else None

    def sees(self, point: Vec3, view: Vec3) -> bool:
        return self._is_in_view(point, view) and self._world.space.is_clear(self._body.eye(), point)

    def hear(self, noise: Noise) -> None:
        if not self.foe and noise.actor != self._body.entity:
            stale = self.clue is None or self._world.tick - self.clue_tick > TICK_RATE // 2
            if stale and not self._world.are_allies(self._body.entity, noise.actor):
                self.clue, self.clue_tick = noise.position, self._world.tick

    def look(self, view: Vec3, wanted: int) -> None:
        """Keeps to its foe unless another is much nearer, or is the `wanted` one."""
        world, tick = self._world, self._world.tick
        foe = world.bodies.get(self.foe)
        if foe is not None and not (world.vitals[self.foe].alive() and self._can_see(foe)):
            foe = None
        if self.foe in world.vitals and not world.vitals[self.foe].alive():
            self.clue = None
        limit = SIGHT if foe is None else foe.position.distance(self._body.position) * 0.6
        if foe is None or foe.entity != wanted:
            foe = self._scan(view, limit, wanted) or foe
        self.foe = 0 if foe is None else foe.entity
        if foe is not None:
            self._take_in(foe, tick)
        elif tick - self.clue_tick > _MEMORY_TICKS:
            self.clue = None

    def _take_in(self, foe: Body, tick: int) -> None:
        if foe.entity != self._last_foe or tick - self._glimpses[-1].tick > _LOSING_TICKS:
            self._last_foe, self._spotted_tick = foe.entity, tick
            self._glimpses.clear()
        self._glimpses.append(Glimpse(foe, tick))
        if len(self._glimpses) > self._glimpses_max:
            self._glimpses.pop(0)
        self.clue, self.clue_tick = foe.position, tick

    def _scan(self, view: Vec3, limit: float, wanted: int) -> Body | None:
        """Tries the nearest enemy in view, and a few of the rest in turn: rays are the dear part."""
        world, me = self._world, self._body
        ranks: list[int] = []
        for hitbox in world.space.hitboxes:
            distance = 0.0 if hitbox.entity == wanted else hitbox.position.distance(me.position)
            if distance < limit and hitbox is not me and self._is_in_view(hitbox.position, view):
                ranks.append(int(distance) << 8 | hitbox.entity)
        enemies = [rank & 255 for rank in sorted(ranks) if not world.are_allies(me.entity, rank & 255)]
        for ray in range(min(len(enemies), _RAYS_MAX)):
            self._cursor += 1 if ray else 0
            body = world.bodies.get(enemies[1 + self._cursor % (len(enemies) - 1) if ray else 0])
            if body is not None and world.vitals[body.entity].alive() and self._can_see(body):
                return body
        return None

    def _is_in_view(self, point: Vec3, view: Vec3) -> bool:
        at = self._body.position
        distance = point.distance(at)
        ahead = (point.x - at.x) * view.x + (point.y - at.y) * view.y + (point.z - at.z) * view.z
        return distance < _FOOTSTEP_REACH or (distance < SIGHT and ahead > distance * _VIEW_COSINE)

    def _can_see(self, other: Body) -> bool:
        return self._world.space.is_clear(self._body.eye(), other.position.raised(12.0))
