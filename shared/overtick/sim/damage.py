"""Damage from any source: immunity, armour, knockback and death."""

from typing import Final

from overtick.geom.contents import LAVA, SLIME
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import Body, Vitals
from overtick.sim.events import Died, Hit, Hurt
from overtick.sim.kinds import Cause
from overtick.sim.units import TICK_RATE
from overtick.sim.world import World

KNOCKBACK: Final = 5.0  # Units a second for each point of damage.
KNOCKBACK_DAMAGE_MAX: Final = 200
OVERDRIVE_FACTOR: Final = 3
FATAL: Final = 10_000
CREDIT_TICKS: Final = 5 * TICK_RATE
_LIQUID_INTERVAL_TICKS: Final = 32
_LAVA_DAMAGE: Final = 15
_SLIME_DAMAGE: Final = 3


class PendingDamage:
    """Damage that is yet to be applied. A tick's hits apply together, so two players can kill each other."""

    def __init__(
        self, victim: int, attacker: int, damage: int, cause: Cause, source: Vec3, direction: Vec3, tick: int
    ) -> None:
        self.victim: Final = victim
        self.attacker: Final = attacker
        self.damage = damage
        self.cause: Final = cause
        self.source: Final = source
        self.direction: Final = direction  # The knockback's unit vector, or zero for none.
        self.tick: Final = tick


def hurt(world: World, victim: int, damage: int, cause: Cause, attacker: int = 0) -> None:
    """Damages an actor at once, with no knockback."""
    source = world.bodies[victim].position
    apply_damage(world, [PendingDamage(victim, attacker, damage, cause, source, ZERO, world.tick)])


def apply_damage(world: World, hits: list[PendingDamage]) -> None:
    # A client's world has no vitals for the others, so there only its own player is damaged.
    living = [hit for hit in hits if hit.victim in world.vitals and world.vitals[hit.victim].alive()]
    for hit in living:
        _apply(world, hit, world.vitals[hit.victim])


def _apply(world: World, hit: PendingDamage, vitals: Vitals) -> None:
    victim, attacker, damage = hit.victim, hit.attacker, hit.damage
    body, traits = world.bodies[victim], world.traits
    # Falls and telefrags ignore immunity, or a body would fall for ever or share a place with another.
    unavoidable = hit.cause is Cause.FALL or hit.cause is Cause.TELEFRAG
    if victim != attacker and world.are_allies(attacker, victim) and not unavoidable:
        return
    immune = world.tick < max(vitals.protected_until, vitals.shield_until) or world.is_combat_disabled()
    if victim == attacker or not immune:
        force = min(damage, KNOCKBACK_DAMAGE_MAX)
        if hit.direction != ZERO:
            body.push(hit.direction * (force * KNOCKBACK), min(force // 4, 25))
    if victim == attacker:
        damage = damage // 2 if traits.self_damage else 0
    if (immune and not unavoidable) or damage <= 0:
        return
    if world.damage_filter is not None and not unavoidable:
        damage = world.damage_filter(victim, attacker, damage, hit.cause)
        if damage <= 0:
            return

    world.events.append(Hit(victim, attacker, damage, hit.cause, hit.tick, hit.source))
    if not vitals.alive():
        return  # Another hit in this tick came first. This one counts as a hit, but not as the kill.
    if unavoidable or (traits.one_hit and victim not in world.creatures):
        damage = FATAL
    absorbed = min(vitals.armor, (damage * 2 + 1) // 3)
    vitals.armor -= absorbed
    vitals.health = max(0, vitals.health - (damage - absorbed))
    if attacker not in (0, victim):
        vitals.last_attacker, vitals.credit_until = attacker, world.tick + CREDIT_TICKS
    if vitals.alive():
        world.events.append(Hurt(victim))
    else:
        vitals.overdrive_until = vitals.shield_until = vitals.protected_until = 0
        killer = attacker or recent_attacker(world, victim)
        world.events.append(Died(victim, killer, hit.cause, body.position))


def recent_attacker(world: World, victim: int) -> int:
    """Returns the actor who is credited with a death by the environment, or 0 for nobody."""
    vitals = world.vitals[victim]
    return vitals.last_attacker if world.tick < vitals.credit_until else 0


def hurt_periodically(world: World, victim: int, damage: int, cause: Cause, interval_ticks: int) -> None:
    """Damages an actor that stays in a hazard, once in each interval."""
    vitals = world.vitals[victim]
    if world.tick >= vitals.hazard_immune_until:
        vitals.hazard_immune_until = world.tick + interval_ticks
        hurt(world, victim, damage, cause)


def apply_environment_damage(world: World, body: Body) -> None:
    if body.position.z < world.void_z:
        hurt(world, body.entity, FATAL, Cause.FALL)
    elif body.liquid & LAVA:
        hurt_periodically(world, body.entity, _LAVA_DAMAGE * body.depth, Cause.LAVA, _LIQUID_INTERVAL_TICKS)
    elif body.liquid & SLIME:
        hurt_periodically(world, body.entity, _SLIME_DAMAGE * body.depth, Cause.SLIME, _LIQUID_INTERVAL_TICKS)
