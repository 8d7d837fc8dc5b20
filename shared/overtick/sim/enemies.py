"""Enemy AI for expeditions. Enemies are actors like any player, and move by ordinary commands."""

from typing import Final

from overtick.geom.angles import HALF_TURN, TURN, angles_of, direction
from overtick.geom.contents import LAVA, MASK_PLAYER, SLIME
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Entity
from overtick.sim.command import Command
from overtick.sim.components import AIR, MAXS, MINS, Body
from overtick.sim.damage import FATAL, hurt
from overtick.sim.kinds import Cause, Species
from overtick.sim.projectiles import launch
from overtick.sim.slide import STEP_HEIGHT
from overtick.sim.space import NOBODY
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import PULSE
from overtick.sim.world import World

SPECIES_BY_KIND: Final = {f"enemy_{species.name.lower()}": species for species in Species}
HEALTH: Final = {Species.PATROLLER: 30, Species.CHASER: 40, Species.TURRET: 60}
PATROL_PACE: Final = 44  # The forward axis of its command, out of 127.
CHASE_PACE: Final = 92  # Slower than a player, who can always run away.
CHASE_SIGHT: Final = 640.0
CHASE_HEARING: Final = 160.0  # From behind, a player gets this near unnoticed.
CHASE_WARNING_TICKS: Final = 96  # It waits this long before it runs, as its touch costs a life.
TURRET_SIGHT: Final = 900.0
TURRET_RELOAD_TICKS: Final = 2 * TICK_RATE
TURRET_WARNING_TICKS: Final = TICK_RATE  # It turns to face its target this long before its first shot.
BOLT_SPEED: Final = 420.0
STOMP_BOUNCE: Final = 380.0
_THINK_TICKS: Final = 8
_TOUCH: Final = Vec3(1.0, 1.0, 1.0)
_STOMP_SLACK: Final = Vec3(8.0, 8.0, 2.0)
_ROUTE_CORNERS_MAX: Final = 64


class Enemy:
    def __init__(self, world: World, entity: Entity, body: Body) -> None:
        self.index: Final = entity.index
        self.species: Final = SPECIES_BY_KIND[entity.kind]
        self.body: Final = body
        self.command = Command(yaw=entity.yaw)
        self._route: Final = _route(world, entity)
        self._post: Final = body.position
        self._post_yaw: Final = entity.yaw
        self._alert_ticks = 0
        self._corner = 0
        self._reload_ticks = TURRET_WARNING_TICKS

    def act(self, world: World, players: list[Body]) -> None:
        """Handles contact with players in every tick, and chooses a new command every few ticks."""
        for player in players:
            if player.position.distance(self.body.position) < 96.0:
                self._collide(world, player)
        if self.species is Species.TURRET:
            self.body.velocity = ZERO.with_z(min(0.0, self.body.velocity.z))
        if (world.tick + self.body.entity) % _THINK_TICKS == 0:
            if self.species is Species.PATROLLER:
                self.command = self._patrol(world)
            elif self.species is Species.CHASER:
                self.command = self._chase(world, self._nearest_in_sight(world, players, CHASE_SIGHT))
            else:
                self.command = self._shoot(world, self._nearest_in_sight(world, players, TURRET_SIGHT))

    def _collide(self, world: World, player: Body) -> None:
        low, high = self.body.position + MINS, self.body.position + MAXS
        is_above = player.position.z + MINS.z > self.body.position.z + MAXS.z - STEP_HEIGHT
        if is_above and player.velocity.z <= 0.0 and player.touches(low - _STOMP_SLACK, high + _STOMP_SLACK):
            hurt(world, self.body.entity, FATAL, Cause.STOMP, player.entity)
            player.velocity, player.ground = player.velocity.with_z(STOMP_BOUNCE), AIR
        elif (
            not is_above
            and self.species is not Species.TURRET
            and player.touches(low - _TOUCH, high + _TOUCH)
        ):
            hurt(world, player.entity, 1, Cause.ENEMY, self.body.entity)

    def _patrol(self, world: World) -> Command:
        yaw, position = self.command.yaw, self.body.position
        if self._route:
            yaw = angles_of(self._route[self._corner] - position)[0]
            if (self._route[self._corner] - position).flat_length() < 12.0 or not self._can_go(world, yaw):
                self._corner = (self._corner + 1) % len(self._route)
                yaw = angles_of(self._route[self._corner] - position)[0]
        elif not self._can_go(world, yaw):
            yaw = (yaw + HALF_TURN) % TURN
        return Command(PATROL_PACE if self._can_go(world, yaw) else 0, yaw=yaw)

    def _chase(self, world: World, target: Body | None) -> Command:
        """With nobody to chase it goes back to its post, so that it never lies in wait at a checkpoint."""
        if target is not None and (self._alert_ticks or self._notices(world, target)):
            self._alert_ticks = min(CHASE_WARNING_TICKS, self._alert_ticks + _THINK_TICKS)
            yaw = angles_of(target.position - self.body.position)[0]
            runs = self._alert_ticks == CHASE_WARNING_TICKS and self._has_footing(world, yaw)
            return Command(CHASE_PACE if runs else 0, yaw=yaw)
        self._alert_ticks = max(0, self._alert_ticks - 1)
        way_home = self._post - self.body.position
        if way_home.flat_length() < 16.0:
            return Command(yaw=self._post_yaw)
        yaw = angles_of(way_home)[0]
        return Command(PATROL_PACE if self._has_footing(world, yaw) else 0, yaw=yaw)

    def _notices(self, world: World, player: Body) -> bool:
        line = player.position - self.body.position
        is_hurt = world.vitals[self.body.entity].health < HEALTH[self.species]
        return is_hurt or line.length() < CHASE_HEARING or line.dot(direction(self.body.yaw, 0)) > 0.0

    def _shoot(self, world: World, target: Body | None) -> Command:
        self._reload_ticks -= _THINK_TICKS
        if target is None:
            self._reload_ticks = max(self._reload_ticks, TURRET_WARNING_TICKS)
            return self.command
        yaw, pitch = angles_of(target.position - self.body.eye())
        if self._reload_ticks <= 0:
            self._reload_ticks = TURRET_RELOAD_TICKS
            launch(world, self.body.entity, PULSE, self.body.eye(), direction(yaw, pitch) * BOLT_SPEED)
        return Command(yaw=yaw, pitch=pitch)

    def _nearest_in_sight(self, world: World, players: list[Body], reach: float) -> Body | None:
        nearest: Body | None = None
        for player in players:
            distance = player.position.distance(self.body.position)
            if distance < reach and world.space.is_clear(self.body.eye(), player.position):
                nearest, reach = player, distance
        return nearest

    def _can_go(self, world: World, yaw: int) -> bool:
        start = self.body.position.raised(STEP_HEIGHT)
        others = world.space.hitboxes_near(start, 64.0, self.body.entity)
        others = [hitbox for hitbox in others if hitbox.entity in world.creatures]
        end = start.along(direction(yaw, 0), 12.0)
        ahead = world.space.trace(start, end, MINS, MAXS, MASK_PLAYER, others)
        return ahead.fraction == 1.0 and self._has_footing(world, yaw)

    def _has_footing(self, world: World, yaw: int) -> bool:
        """Whether there is harmless ground a stride ahead. An enemy never walks off a ledge."""
        start = self.body.position.along(direction(yaw, 0), 40.0)
        floor = world.space.trace(start, start.raised(-80.0), ZERO, ZERO, MASK_PLAYER | LAVA | SLIME, NOBODY)
        return floor.start_solid or (floor.fraction < 1.0 and not floor.contents & (LAVA | SLIME))


def _route(world: World, entity: Entity) -> list[Vec3]:
    """The corners that it targets, one after another. A chain that does not loop leads back to the start."""
    corners: list[Entity] = []
    last = entity
    while len(corners) < _ROUTE_CORNERS_MAX:
        named = world.level.named(last.text("target"), world.traits.map_mode)
        following = [e for e in named if e.kind == "path_corner"]
        if not following or following[0] in corners:
            points = [corner.origin for corner in corners]
            return [*points, entity.origin] if corners and not following else points
        last = following[0]
        corners.append(last)
    return [corner.origin for corner in corners]
