"""Small matches that many tests start from."""

from harness.maps import level_of, room, spawn
from harness.stepper import ENDLESS, Stepper
from overtick.sim.weapons import WEAPONS, give

FLOOR = 24.03125  # The height of a standing player's origin.
HALL = room((-1024, -1024, 0), (1024, 1024, 512))
SPAWNS = "".join(spawn(x, y) for x in (-900, 900) for y in (-900, 900))


def hall(*parts):
    return level_of(HALL, SPAWNS, *parts)


def face_off(*parts, distance=300, rules=ENDLESS, conditions=None, **options):
    """A shooter at the origin who looks along +X at a target, both with 100 health."""
    match = Stepper(hall(*parts), rules, **options)
    shooter, target = match.join("shooter", conditions), match.join("target", conditions)
    match.until(lambda: target.vitals.alive() and not match.world.is_combat_disabled())
    shooter.vitals.health = target.vitals.health = 100
    match.put(shooter, (0, 0, FLOOR))
    match.put(target, (distance, 0, FLOOR), yaw=180.0)
    shooter.look_at(target.body.position)
    target.look_at(shooter.body.position)
    return match, shooter, target


def arm(client, weapon):
    give(client.inventory, weapon, WEAPONS[weapon].ammo_max)
    client.inventory.weapon = weapon
    client.stepper.until(lambda: client.match.inventory.weapon == weapon)


def shoot(*clients, wait_s=0.6):
    """One click from each."""
    for client in clients:
        client.intent.fire = True
    clients[0].stepper.step(2)
    for client in clients:
        client.intent.fire = False
    clients[0].stepper.run(wait_s)


def kill(killer, victim):
    """With a real shot, from point-blank range."""
    match = killer.stepper
    match.until(
        lambda: killer.vitals.alive() and victim.vitals.alive() and not match.world.is_combat_disabled()
    )
    match.put(killer, (-60, 500, FLOOR))
    match.put(victim, (0, 500, FLOOR))
    victim.vitals.health, victim.vitals.armor = 1, 0
    arm(killer, 1)
    killer.look_at(victim.body.position)
    shoot(killer, wait_s=0.25)
