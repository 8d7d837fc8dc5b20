"""The components of an actor. They change every tick, so they are plain mutable classes."""

from typing import Final

from mypy_extensions import mypyc_attr

from overtick.geom.vec import ZERO, Vec3
from overtick.sim.command import Aim, Command

AIR: Final = -1

# The player's box, around an origin 24 above the feet.
MINS: Final = Vec3(-16.0, -16.0, -24.0)
MAXS: Final = Vec3(16.0, 16.0, 32.0)
MAXS_CROUCHED: Final = Vec3(16.0, 16.0, 16.0)
EYE_HEIGHT: Final = 22.0
EYE_HEIGHT_CROUCHED: Final = 8.0

SPEED_PERCENT_MAX: Final = 300

DRY: Final = 0
WADING: Final = 1
SWIMMING: Final = 2
SUBMERGED: Final = 3

RED_KEY: Final = 1
GREEN_KEY: Final = 2
BLUE_KEY: Final = 4


@mypyc_attr(acyclic=True)
class Hitbox:
    """An actor's bounding box, which is all that collisions and shots need."""

    def __init__(self, entity: int, position: Vec3, crouched: bool) -> None:
        self.entity: Final = entity
        self.position = position
        self.crouched = crouched

    def maxs(self) -> Vec3:
        return MAXS_CROUCHED if self.crouched else MAXS

    def eye(self) -> Vec3:
        return self.position.raised(EYE_HEIGHT_CROUCHED if self.crouched else EYE_HEIGHT)

    def touches(self, mins: Vec3, maxs: Vec3) -> bool:
        at = self.position
        return (
            at.x + MAXS.x > mins.x
            and at.x + MINS.x < maxs.x
            and at.y + MAXS.y > mins.y
            and at.y + MINS.y < maxs.y
            and at.z + self.maxs().z > mins.z
            and at.z + MINS.z < maxs.z
        )


@mypyc_attr(acyclic=True)
class Body(Hitbox):
    """The physical state of an actor, which movement reads and writes."""

    def __init__(self, entity: int, position: Vec3) -> None:
        super().__init__(entity, position, False)
        self.velocity = ZERO
        self.yaw = 0
        self.pitch = 0
        self.ground = AIR  # The entity stood on; 0 is the level.
        self.depth = DRY
        self.liquid = 0  # The contents at the feet.
        self.skid_ticks = 0  # Friction is off for this long after a push, or it would cancel the push.
        self.flying = False  # A spectator, who passes through everything.
        self.speed_percent = 100  # A plug-in may change it until the next spawn. At 0 the actor is frozen.
        self.teleports = 0  # Counts spawns too. When it changes, positions must not be interpolated.
        self.facing = 0  # The yaw to which the last teleport turned the view.

    def teleport(self, position: Vec3, yaw: int, velocity: Vec3) -> None:
        self.position = position
        self.velocity = velocity
        self.yaw = self.facing = yaw
        self.ground = AIR
        self.teleports = (self.teleports + 1) & 255

    def push(self, change: Vec3, skid_ticks: int) -> None:
        self.velocity = self.velocity + change
        self.skid_ticks = max(self.skid_ticks, skid_ticks)


class Vitals:
    """Health, armour and timed effects. Each `_until` is the first tick without the effect."""

    def __init__(self) -> None:
        self.health = 0
        self.armor = 0
        self.keys = 0
        self.protected_until = 0
        self.shield_until = 0
        self.overdrive_until = 0
        self.hazard_immune_until = 0  # A hazard hurts again only after this.
        self.last_attacker = 0  # Gets the kill for a death by the map before `credit_until`.
        self.credit_until = 0

    def alive(self) -> bool:
        return self.health > 0


class Inventory:
    """An actor's weapons and ammunition. Weapons are indices into `weapons.WEAPONS`."""

    def __init__(self) -> None:
        self.weapon = 0
        self.owned = 1  # One bit for each weapon.
        self.ammo = [0] * 8
        self.ready_at = 0  # The time, in subticks, from which the weapon can fire again.

    def owns(self, weapon: int) -> bool:
        return bool(self.owned >> weapon & 1)


class Pawn:
    """One actor's components side by side, so that the loops of a tick look nothing up."""

    def __init__(self, body: Body) -> None:
        self.body: Final = body
        self.vitals = Vitals()
        self.inventory = Inventory()
        self.command: Command | None = None  # For the next tick. With none, the actor stands still.
        # For a recording: the last shot's aim, and the subticks by which the player sees the others late.
        self.shot: Aim | None = None
        self.view_lag = 0


class Item:
    """A pickup and its position. `kind` is an index into `items.ITEMS`."""

    def __init__(self, entity: int, kind: int, position: Vec3) -> None:
        self.entity: Final = entity
        self.kind: Final = kind
        self.position: Final = position
