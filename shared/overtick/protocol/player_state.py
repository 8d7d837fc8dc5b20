"""A player's own actor as a flat list of integers: exact, cheap to compare, and sent field by field."""

from typing import Final

from overtick.geom.angles import TURN
from overtick.geom.vec import Vec3
from overtick.sim.components import SUBMERGED
from overtick.sim.units import from_grid, to_grid
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World

FIELD_COUNT: Final = 31
HEALTH: Final = 9
_PROTECTED_UNTIL: Final = 16
_TELEPORTS: Final = 19
_AMMO: Final = 23
_COORDINATE_MAX: Final = 1 << 30
_COUNT_MAX: Final = 9999


def read_state(world: World, actor: int) -> list[int]:
    """The fields that change most come first, so that the mask of changed ones is usually short."""
    body, vitals, inventory = world.bodies[actor], world.vitals[actor], world.inventories[actor]
    position, velocity = body.position, body.velocity
    state = [
        to_grid(position.x),
        to_grid(position.y),
        to_grid(velocity.x),
        to_grid(velocity.y),
        to_grid(position.z),
        to_grid(velocity.z),
        body.ground,
        inventory.ready_at,
        body.skid_ticks,
        vitals.health,
        vitals.armor,
        int(body.crouched) | int(body.flying) << 1,
        body.depth,
        body.liquid,
        inventory.weapon,
        inventory.owned,
        vitals.protected_until,
        vitals.shield_until,
        vitals.overdrive_until,
        body.teleports,
        body.facing,
        vitals.hazard_immune_until,
        vitals.keys,
    ]
    state.extend(inventory.ammo)
    return state


def write_state(world: World, actor: int, state: list[int]) -> None:
    """Values out of range, which only a hostile server sends, are brought into it."""
    body, vitals, inventory = world.bodies[actor], world.vitals[actor], world.inventories[actor]
    body.position, body.velocity = position_in(state), _vector(state[2], state[3], state[5])
    body.ground = state[6]
    inventory.ready_at = state[7]
    body.skid_ticks = state[8]
    vitals.health = max(0, min(_COUNT_MAX, state[HEALTH]))
    vitals.armor = max(0, min(_COUNT_MAX, state[10]))
    body.crouched, body.flying = bool(state[11] & 1), bool(state[11] & 2)
    body.depth = state[12] & SUBMERGED
    body.liquid = state[13]
    inventory.weapon = state[14] % len(WEAPONS)
    inventory.owned = state[15]
    vitals.protected_until = state[_PROTECTED_UNTIL]
    vitals.shield_until = state[17]
    vitals.overdrive_until = state[18]
    body.teleports = state[_TELEPORTS]
    body.facing = state[20] % TURN
    vitals.hazard_immune_until = state[21]
    vitals.keys = state[22]
    inventory.ammo = [max(-1, min(_COUNT_MAX, ammo)) for ammo in state[_AMMO:]]


def position_in(state: list[int]) -> Vec3:
    return _vector(state[0], state[1], state[4])


def is_respawn(before: list[int], after: list[int]) -> bool:
    return before[_TELEPORTS] != after[_TELEPORTS] and before[_PROTECTED_UNTIL] != after[_PROTECTED_UNTIL]


def _vector(x: int, y: int, z: int) -> Vec3:
    return from_grid(_bounded(x), _bounded(y), _bounded(z))


def _bounded(value: int) -> int:
    return max(-_COORDINATE_MAX, min(_COORDINATE_MAX, value))
