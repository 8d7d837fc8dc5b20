"""Player state: a player's own actor as a flat list of integers, with a named index for each wire field.

The list is exact and cheap to compare, so that a snapshot can carry only the fields that have changed.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from overtick.geom.angles import TURN
from overtick.geom.vec import Vec3
from overtick.sim.components import SPEED_PERCENT_MAX, SUBMERGED, Pawn
from overtick.sim.units import from_grid, to_grid
from overtick.sim.weapons import WEAPONS
from overtick.sim.world import World

# The fields, by their index on the wire. Those that change most often come first, so that the bit mask of
# changed fields is usually short.
POSITION_X: Final = 0
POSITION_Y: Final = 1
VELOCITY_X: Final = 2
VELOCITY_Y: Final = 3
POSITION_Z: Final = 4
VELOCITY_Z: Final = 5
GROUND: Final = 6
READY_AT: Final = 7
SKID_TICKS: Final = 8
HEALTH: Final = 9
ARMOR: Final = 10
FLAGS: Final = 11  # Bit 0 is crouched, and bit 1 is flying.
DEPTH: Final = 12
LIQUID: Final = 13
WEAPON: Final = 14
OWNED: Final = 15
PROTECTED_UNTIL: Final = 16
SHIELD_UNTIL: Final = 17
OVERDRIVE_UNTIL: Final = 18
TELEPORTS: Final = 19
FACING: Final = 20
HAZARD_IMMUNE_UNTIL: Final = 21
KEYS: Final = 22
AMMO: Final = 23  # From here on, there is one field for each weapon.
SPEED: Final = 31  # The percentage, less 100. It belongs to the extension PLUGINS.
FIELD_COUNT: Final = 32

_COORDINATE_MAX: Final = 1 << 30
_COUNT_MAX: Final = 9999


def read_state(pawn: Pawn) -> list[int]:
    state = vec[i64]([0] * FIELD_COUNT)
    read_state_into(state, pawn)
    return [int(value) for value in state]


def read_state_into(state: vec[i64], pawn: Pawn) -> None:
    body, vitals, inventory = pawn.body, pawn.vitals, pawn.inventory
    state[POSITION_X], state[POSITION_Y], state[POSITION_Z] = _integers(body.position)
    state[VELOCITY_X], state[VELOCITY_Y], state[VELOCITY_Z] = _integers(body.velocity)
    state[GROUND] = body.ground
    state[READY_AT] = inventory.ready_at
    state[SKID_TICKS] = body.skid_ticks
    state[HEALTH] = vitals.health
    state[ARMOR] = vitals.armor
    state[FLAGS] = int(body.crouched) | int(body.flying) << 1
    state[DEPTH] = body.depth
    state[LIQUID] = body.liquid
    state[WEAPON] = inventory.weapon
    state[OWNED] = inventory.owned
    state[PROTECTED_UNTIL] = vitals.protected_until
    state[SHIELD_UNTIL] = vitals.shield_until
    state[OVERDRIVE_UNTIL] = vitals.overdrive_until
    state[TELEPORTS] = body.teleports
    state[FACING] = body.facing
    state[HAZARD_IMMUNE_UNTIL] = vitals.hazard_immune_until
    state[KEYS] = vitals.keys
    state[SPEED] = body.speed_percent - 100
    for weapon, ammo in enumerate(inventory.ammo):
        state[AMMO + weapon] = ammo


def write_state(world: World, actor: int, state: list[int]) -> None:
    """Writes a player state into the world. It clamps any value that a hostile server sent out of range."""
    body, vitals, inventory = world.bodies[actor], world.vitals[actor], world.inventories[actor]
    body.position = position_in(state)
    body.velocity = _vector(state[VELOCITY_X], state[VELOCITY_Y], state[VELOCITY_Z])
    body.ground = state[GROUND]
    inventory.ready_at = state[READY_AT]
    body.skid_ticks = state[SKID_TICKS]
    vitals.health = max(0, min(_COUNT_MAX, state[HEALTH]))
    vitals.armor = max(0, min(_COUNT_MAX, state[ARMOR]))
    body.crouched, body.flying = bool(state[FLAGS] & 1), bool(state[FLAGS] & 2)
    body.depth = state[DEPTH] & SUBMERGED
    body.liquid = state[LIQUID]
    inventory.weapon = state[WEAPON] % len(WEAPONS)
    inventory.owned = state[OWNED]
    vitals.protected_until = state[PROTECTED_UNTIL]
    vitals.shield_until = state[SHIELD_UNTIL]
    vitals.overdrive_until = state[OVERDRIVE_UNTIL]
    body.teleports = state[TELEPORTS]
    body.facing = state[FACING] % TURN
    vitals.hazard_immune_until = state[HAZARD_IMMUNE_UNTIL]
    vitals.keys = state[KEYS]
    inventory.ammo = [max(-1, min(_COUNT_MAX, ammo)) for ammo in state[AMMO:SPEED]]
    body.speed_percent = max(0, min(SPEED_PERCENT_MAX, state[SPEED] + 100))


def position_in(state: list[int]) -> Vec3:
    return _vector(state[POSITION_X], state[POSITION_Y], state[POSITION_Z])


def is_respawn(before: list[int], after: list[int]) -> bool:
    return before[TELEPORTS] != after[TELEPORTS] and before[PROTECTED_UNTIL] != after[PROTECTED_UNTIL]


def _integers(vector: Vec3) -> tuple[int, int, int]:
    return to_grid(vector.x), to_grid(vector.y), to_grid(vector.z)


def _vector(x: int, y: int, z: int) -> Vec3:
    return from_grid(_bounded(x), _bounded(y), _bounded(z))


def _bounded(value: int) -> int:
    return max(-_COORDINATE_MAX, min(_COORDINATE_MAX, value))
