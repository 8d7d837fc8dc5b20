"""Projectiles: the position of each is a formula of time, and is traced against the world every tick."""

from typing import Final

from overtick.geom.contents import MASK_SHOT
from overtick.geom.trace import Trace
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MINS, Hitbox
from overtick.sim.damage import OVERDRIVE_FACTOR, PendingDamage
from overtick.sim.events import Bounced, Exploded, Fired
from overtick.sim.kinds import Cause
from overtick.sim.movement import GRAVITY
from overtick.sim.registry import ACTOR_MAX, FIRST_PROJECTILE
from overtick.sim.replicated import Projectile
from overtick.sim.slide import GROUND_NORMAL_Z_MIN
from overtick.sim.units import DT, TICK_RATE, snapped
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World

LOB: Final = 0.2  # A grenade leaves this much above the line of sight.
_BOUNCE: Final = 0.55
_REST_SPEED: Final = 60.0
_IDS_PER_OWNER: Final = 1024  # This is more ticks than any fuse lasts, so ids never collide.
_BLAST_LIFT: Final = 24.0  # Blasts push as if from this much lower, which makes rocket jumps go up.


def muzzle_velocity(weapon: int, heading: Vec3) -> Vec3:
    kind = WEAPONS[weapon]
    return (heading.raised(LOB).unit() if kind.bounces else heading) * kind.speed


def launch(
    world: World,
    owner: int,
    weapon: int,
    eye: Vec3,
    velocity: Vec3,
    overdriven: bool = False,
    ticks_late: int = 0,
) -> None:
    """Starts a projectile at the eye, not the muzzle, so that it can never start beyond a wall."""
    fuse_ticks = WEAPONS[weapon].fuse_ms * TICK_RATE // 1000
    # The id comes from the command's tick, as the shooter predicted it: late shots can share a tick.
    entity = FIRST_PROJECTILE + owner * _IDS_PER_OWNER + (world.tick - ticks_late) % _IDS_PER_OWNER
    path = Projectile(owner, weapon, world.tick - 1, snapped(eye), snapped(velocity), fuse_ticks, overdriven)
    world.publish(entity, path)
    world.events.append(Fired(owner, weapon, eye))


def owner_of(projectile: int) -> int:
    return (projectile - FIRST_PROJECTILE) // _IDS_PER_OWNER


def position_at(path: Projectile, tick: float) -> Vec3:
    seconds = (tick - path.tick) * DT
    position = path.origin.along(path.velocity, seconds)
    return position.raised(-0.5 * GRAVITY * seconds * seconds) if _falls(path) else position


def restarted(path: Projectile, tick: int) -> Projectile:
    """The same flight as a path that starts later. It is for drawing, and may be off by a rounding."""
    flown = max(0, tick - path.tick)
    origin, fuse_ticks = position_at(path, float(path.tick + flown)), path.fuse_ticks - flown
    velocity = path.velocity.raised(-GRAVITY * flown * DT) if _falls(path) else path.velocity
    return Projectile(
        path.owner, path.weapon, path.tick + flown, origin, velocity, fuse_ticks, path.overdriven
    )


def _falls(path: Projectile) -> bool:
    return WEAPONS[path.weapon].bounces and path.velocity != ZERO


def fly_projectiles(world: World, hits: list[PendingDamage]) -> None:
    for entity in sorted(world.projectiles):
        path = world.projectiles[entity]
        start, end = position_at(path, float(world.tick - 1)), position_at(path, float(world.tick))
        others = world.space.hitboxes_near(start, 64.0, path.owner)
        trace = world.space.trace(start, end, ZERO, ZERO, MASK_SHOT, others)
        # A box that moved over the projectile is a hit too, though no sweep meets it.
        touched = [other.entity for other in others if other.touches(start, start)]
        if touched:
            trace = Trace(start)
            trace.entity = touched[0]
        hit_actor = 0 < trace.entity <= ACTOR_MAX
        if trace.fraction < 1.0 and not hit_actor and WEAPONS[path.weapon].bounces:
            _bounce(world, entity, path, trace)
        elif (
            trace.fraction < 1.0
            or hit_actor
            or trace.start_solid
            or world.tick >= path.tick + path.fuse_ticks
        ):
            _explode(world, entity, path, trace, hits)


def _bounce(world: World, entity: int, path: Projectile, trace: Trace) -> None:
    flown = world.tick - path.tick
    velocity = path.velocity.raised(-GRAVITY * flown * DT)
    velocity = velocity.along(trace.normal, -2.0 * velocity.dot(trace.normal)) * _BOUNCE
    if trace.normal.z >= GROUND_NORMAL_Z_MIN and velocity.length() < _REST_SPEED:
        velocity = ZERO
    fuse_ticks = path.fuse_ticks - flown
    if fuse_ticks < 0:
        velocity = ZERO  # Rattling in a corner must not put off the blast.
    origin = snapped(trace.end.along(trace.normal, 0.25))
    velocity = snapped(velocity)
    bounced = Projectile(path.owner, path.weapon, world.tick, origin, velocity, fuse_ticks, path.overdriven)
    world.publish(entity, bounced)
    world.events.append(Bounced(path.owner, origin))


def _explode(world: World, entity: int, path: Projectile, trace: Trace, hits: list[PendingDamage]) -> None:
    weapon, centre = world.weapons[path.weapon], trace.end
    factor = OVERDRIVE_FACTOR if path.overdriven else 1
    cause = Cause.ENEMY if path.owner in world.creatures else Cause(path.weapon)
    world.retract(entity, Projectile)
    on_wall = not 0 < trace.entity <= ACTOR_MAX and trace.fraction < 1.0
    world.events.append(Exploded(path.owner, path.weapon, entity, centre, trace.normal if on_wall else ZERO))
    if trace.entity > ACTOR_MAX:
        world.struck.append((trace.entity, path.owner))

    for hitbox in world.space.hitboxes_near(centre, weapon.splash + 40.0, 0):
        if hitbox.entity == trace.entity:
            damage, push = weapon.damage, path.velocity.unit()
        elif weapon.splash <= 0.0:
            continue
        else:
            damage = int(weapon.splash_damage * (1.0 - _distance_to(hitbox, centre) / weapon.splash))
            push = (hitbox.position - centre).raised(_BLAST_LIFT).unit()
            if damage <= 0 or not _is_exposed(world, hitbox, centre):
                continue
        hit = PendingDamage(hitbox.entity, path.owner, damage * factor, cause, centre, push, world.tick)
        hits.append(hit)


def _distance_to(hitbox: Hitbox, point: Vec3) -> float:
    offset, maxs = point - hitbox.position, hitbox.maxs()
    x, y = max(0.0, abs(offset.x) - maxs.x), max(0.0, abs(offset.y) - maxs.y)
    return Vec3(x, y, max(0.0, max(offset.z - maxs.z, MINS.z - offset.z))).length()


def _is_exposed(world: World, hitbox: Hitbox, centre: Vec3) -> bool:
    return world.space.is_clear(centre, hitbox.position) or world.space.is_clear(centre, hitbox.eye())
