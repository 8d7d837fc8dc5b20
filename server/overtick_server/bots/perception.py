"""Perception: what one bot has seen and heard. Its decisions about other players come from here alone."""

from typing import Final

from overtick.geom.ranking import INDEX_MASK, rank
from overtick.geom.vec import Vec3
from overtick.sim.components import AIR, Body
from overtick.sim.units import DT, TICK_RATE
from overtick_server.bots.bot import Bot, BotPart

LOOK_TICKS: Final = 8
SIGHT: Final = 4000.0
_VIEW_COSINE: Final = 0.5  # The field of view is 120 degrees.
_FOOTSTEP_REACH: Final = 160.0
_RAYS_MAX: Final = 3
_REACQUIRE_TICKS: Final = 48  # An enemy who was hidden for less than this costs no new reaction time.
_MEMORY_TICKS: Final = 6 * TICK_RATE


class Noise:
    """A sound that carries as far as `reach`. `item` is the item whose pickup made it, or 0."""

    def __init__(self, actor: int, position: Vec3, reach: float, item: int = 0) -> None:
        self.actor: Final = actor
        self.position: Final = position
        self.reach: Final = reach
        self.item: Final = item


class Sighting:
    """An enemy's position and motion at the tick when the bot saw it."""

    def __init__(self, body: Body, tick: int) -> None:
        self.position: Final = body.position
        self.velocity: Final = body.velocity
        self.grounded: Final = body.ground != AIR
        self.tick: Final = tick

    def position_at(self, tick: int) -> Vec3:
        return self.position.along(self.velocity.with_z(self.velocity.z * 0.5), (tick - self.tick) * DT)


class Perception(BotPart):
    """`enemy` is the actor in sight, or 0. `last_known` is where an enemy was last seen or heard."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.enemy = 0
        self.last_known: Vec3 | None = None
        self.last_known_tick = 0
        self._reaction_ticks: Final = bot.skill.reaction_ms * TICK_RATE // 1000
        self._sightings_max: Final = 1 + round(bot.skill.tracking_ms * TICK_RATE / 1000 / LOOK_TICKS)
        self._sightings: Final[list[Sighting]] = []
        self._last_enemy = 0
        self._spotted_tick = 0
        self._cursor = 0

    def forget(self) -> None:
        self.enemy = self._last_enemy = 0
        self.last_known = None

    def sighting(self) -> Sighting | None:
        """The enemy as the bot knows it, which lags the truth. None until the bot has had time to react."""
        reacted = self.enemy != 0 and self.world.tick - self._spotted_tick >= self._reaction_ticks
        return self._sightings[0] if reacted else None

    def sees(self, point: Vec3, view: Vec3) -> bool:
        return self._is_in_view(point, view) and self.world.space.is_clear(self.body.eye(), point)

    def hear(self, noise: Noise) -> None:
        if not self.enemy and noise.actor != self.actor:
            stale = self.last_known is None or self.world.tick - self.last_known_tick > TICK_RATE // 2
            if stale and not self.world.are_allies(self.actor, noise.actor):
                self.last_known, self.last_known_tick = noise.position, self.world.tick

    def look(self, view: Vec3, wanted: int) -> None:
        """Selects the target: keeps the current enemy unless another is much nearer, or is `wanted`."""
        world, tick = self.world, self.world.tick
        enemy = world.bodies.get(self.enemy)
        if enemy is not None and not (world.vitals[self.enemy].alive() and self._can_see(enemy)):
            enemy = None
        if self.enemy in world.vitals and not world.vitals[self.enemy].alive():
            self.last_known = None
        limit = SIGHT if enemy is None else enemy.position.distance(self.body.position) * 0.6
        if enemy is None or enemy.entity != wanted:
            enemy = self._scan(view, limit, wanted) or enemy
        self.enemy = 0 if enemy is None else enemy.entity
        if enemy is not None:
            self._record_sighting(enemy, tick)
        elif tick - self.last_known_tick > _MEMORY_TICKS:
            self.last_known = None

    def _record_sighting(self, enemy: Body, tick: int) -> None:
        if enemy.entity != self._last_enemy or tick - self._sightings[-1].tick > _REACQUIRE_TICKS:
            self._last_enemy, self._spotted_tick = enemy.entity, tick
            self._sightings.clear()
        self._sightings.append(Sighting(enemy, tick))
        if len(self._sightings) > self._sightings_max:
            self._sightings.pop(0)
        self.last_known, self.last_known_tick = enemy.position, tick

    def _scan(self, view: Vec3, limit: float, wanted: int) -> Body | None:
        """Traces sight lines to the nearest enemy in view and a few others in turn, as traces are costly."""
        world, me = self.world, self.body
        keys: list[int] = []
        for hitbox in world.space.hitboxes:
            distance = 0.0 if hitbox.entity == wanted else hitbox.position.distance(me.position)
            if distance < limit and hitbox is not me and self._is_in_view(hitbox.position, view):
                keys.append(rank(distance, hitbox.entity))
        nearest = [key & INDEX_MASK for key in sorted(keys)]
        enemies = [other for other in nearest if not world.are_allies(me.entity, other)]
        for ray in range(min(len(enemies), _RAYS_MAX)):
            self._cursor += 1 if ray else 0
            body = world.bodies.get(enemies[1 + self._cursor % (len(enemies) - 1) if ray else 0])
            if body is not None and world.vitals[body.entity].alive() and self._can_see(body):
                return body
        return None

    def _is_in_view(self, point: Vec3, view: Vec3) -> bool:
        at = self.body.position
        distance = point.distance(at)
        ahead = (point.x - at.x) * view.x + (point.y - at.y) * view.y + (point.z - at.z) * view.z
        return distance < _FOOTSTEP_REACH or (distance < SIGHT and ahead > distance * _VIEW_COSINE)

    def _can_see(self, other: Body) -> bool:
        return self.world.space.is_clear(self.body.eye(), other.position.raised(12.0))
