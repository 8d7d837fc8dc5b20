"""Spawn selection: finds a map's spawn points, picks a safe one, and starts a player's new life."""

from random import Random
from typing import Final

from overtick.geom.contents import LAVA, MASK_PLAYER, SLIME
from overtick.geom.vec import ZERO, Vec3
from overtick.maps.level import Entity, Level
from overtick.sim.components import MAXS, MINS, Inventory, Vitals
from overtick.sim.events import Spawned
from overtick.sim.kinds import Team
from overtick.sim.slide import STEP_HEIGHT, is_ground
from overtick.sim.space import NOBODY
from overtick.sim.traits import DEFAULT_SPAWNS, Traits
from overtick.sim.units import snapped
from overtick.sim.world import World

SPAWNING_TEAMS: Final = [Team.NONE, Team.RED, Team.BLUE]
_ROOM: Final = 40.0
_SPREAD_PLACES_MAX: Final = 160
_CANDIDATES_MAX: Final = 8
_SAFE_DISTANCE: Final = 1500.0


class SpawnPoint:
    def __init__(self, position: Vec3, yaw: int) -> None:
        self.position: Final = position
        self.yaw: Final = yaw


def spawn_entities(level: Level, traits: Traits, team: Team = Team.NONE) -> list[Entity]:
    """Returns the map's spawn entities for a mode, or for one team: the first preferred set that it has."""
    preferences = traits.spawn_points
    if traits.team_spawns and team is not Team.NONE:
        preferences = ((f"info_player_{team.name.lower()}",), *DEFAULT_SPAWNS)
    for kinds in preferences:
        found = [entity for kind in kinds for entity in level.of_kind(kind, traits.map_mode)]
        if found:
            return found
    return []


def spawn_point_at(level: Level, position: Vec3, yaw: int) -> SpawnPoint | None:
    """Returns None if a player would be inside solid there, even after a small nudge."""
    free = level.world.nudge(position, MINS, MAXS, MASK_PLAYER)
    return None if free is None else SpawnPoint(snapped(free), yaw)


def spawn_points(level: Level, traits: Traits, team: Team = Team.NONE) -> list[SpawnPoint]:
    entities = spawn_entities(level, traits, team)
    points = [spawn_point_at(level, entity.origin, entity.yaw) for entity in entities]
    return [point for point in points if point is not None]


def choose_spawn_point(
    world: World, actor: int, points: list[SpawnPoint], random: Random
) -> SpawnPoint | None:
    """Picks the safest of a few free spawn points, or else free ground near an occupied one."""
    # Only a random few are considered, so that a waiting enemy cannot predict the choice.
    wanted = min(_CANDIDATES_MAX, len(points) // 2 + 1)
    candidates: list[SpawnPoint] = []
    for point in random.sample(points, len(points)):
        if len(candidates) < wanted and _is_free(world, actor, point.position):
            candidates.append(point)
    if not candidates:
        return _spread_from(world, actor, random.choice(points))
    others = [hitbox for hitbox in world.space.hitboxes if hitbox.entity != actor]
    enemies = [hitbox.eye() for hitbox in others if not world.are_allies(actor, hitbox.entity)]
    best, best_safety = candidates[0], -1.0
    for point in candidates:
        safety = _safety(world, point.position, enemies, best_safety)
        if safety > best_safety:
            best, best_safety = point, safety
    return best


def spawn(world: World, actor: int, point: SpawnPoint, health: int, protected_ticks: int) -> None:
    """Starts a new life, with no weapon but the maul."""
    body, keys = world.bodies[actor], world.vitals[actor].keys
    body.teleport(point.position, point.yaw, ZERO)
    body.flying = body.crouched = False
    body.skid_ticks = 0
    vitals = Vitals()
    vitals.health, vitals.keys = health, keys
    vitals.protected_until = world.tick + protected_ticks
    world.outfit(actor, vitals, Inventory())
    if body not in world.space.hitboxes:
        world.space.hitboxes.append(body)
    world.events.append(Spawned(actor, point.position))


def _is_free(world: World, actor: int, position: Vec3) -> bool:
    low, high = position + MINS, position + MAXS
    crowded = any(hitbox.touches(low, high) for hitbox in world.space.hitboxes_near(position, 64.0, actor))
    return not crowded and not world.space.is_solid(position, MAXS)


def _safety(world: World, position: Vec3, enemies: list[Vec3], to_beat: float) -> float:
    """Returns the distance to the nearest enemy, halved for one in sight. It stops early below `to_beat`."""
    safety = _SAFE_DISTANCE
    for eye in enemies:
        safety = min(safety, eye.distance(position))
    for eye in enemies:
        half = eye.distance(position) * 0.5
        if to_beat < safety and half < safety and world.space.is_clear(eye, position):
            safety = half
    return safety


def _spread_from(world: World, actor: int, point: SpawnPoint) -> SpawnPoint | None:
    """Breadth-first search over safe ground, a body's width at a time, for the first free place."""
    frontier, seen = [(0, 0, point.position)], {(0, 0)}
    index = 0
    while index < min(len(frontier), _SPREAD_PLACES_MAX):
        column, row, position = frontier[index]
        index += 1
        if _is_free(world, actor, position):
            return SpawnPoint(position, point.yaw)
        for east, north in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if (column + east, row + north) not in seen:
                seen.add((column + east, row + north))
                place = _ground_beside(world, position, Vec3(east * _ROOM, north * _ROOM, 0.0))
                if place is not None:
                    frontier.append((column + east, row + north, place))
    return None


def _ground_beside(world: World, position: Vec3, stride: Vec3) -> Vec3 | None:
    space = world.space
    start = space.trace(position, position.raised(STEP_HEIGHT), MINS, MAXS, MASK_PLAYER, NOBODY).end
    across = space.trace(start, start + stride, MINS, MAXS, MASK_PLAYER, NOBODY)
    floor = space.trace(across.end, across.end.raised(-96.0), MINS, MAXS, MASK_PLAYER, NOBODY)
    harmful = space.level.contents(floor.end.raised(MINS.z + 1.0), LAVA | SLIME)
    return snapped(floor.end) if across.fraction == 1.0 and is_ground(floor) and not harmful else None
