"""Game events: what happened in a tick. Modes score by them, bots hear them, and clients show them."""

from enum import IntEnum

from msgspec import Struct

from overtick.geom.vec import Vec3
from overtick.sim.kinds import (
    Actor,
    Cause,
    Count,
    EntityId,
    Hue,
    Line,
    Medal,
    Signal,
    Team,
    Tick,
    WeaponIndex,
)


class Event(Struct, frozen=True, array_like=True):
    actor: Actor


class Effect(Event, frozen=True):
    """An unreliable event: if it is lost, a sound or a spark is missed. A client predicts its own."""


class ReliableEvent(Event, frozen=True):
    """An event that only the server decides. It is repeated until the client has it."""


class Fired(Effect, tag=0, frozen=True):
    weapon: WeaponIndex
    end: Vec3  # Where the middle of the shot stopped; for a projectile, where it starts.
    victim: Actor = 0


class Exploded(Effect, tag=1, frozen=True):
    weapon: WeaponIndex
    projectile: EntityId
    position: Vec3
    normal: Vec3  # Zero unless it met a wall.


class Bounced(Effect, tag=2, frozen=True):
    position: Vec3


class Jumped(Effect, tag=3, frozen=True):
    pass


class Landed(Effect, tag=4, frozen=True):
    speed: Count


class Splashed(Effect, tag=5, frozen=True):
    pass


class Launched(Effect, tag=6, frozen=True):
    """A jump pad launched `actor`."""


class Teleported(Effect, tag=7, frozen=True):
    start: Vec3
    end: Vec3


class PickedUp(Effect, tag=8, frozen=True):
    item: EntityId  # A key of `World.items`.


class Hurt(Effect, tag=9, frozen=True):
    """`actor` was hurt. This is what bystanders are told, with no details."""


class Spawned(Effect, tag=10, frozen=True):
    position: Vec3


class Sound(IntEnum):
    """What a hidden actor was heard doing. The numbers under these are the shots of the weapons."""

    STEP = 16
    JUMP = 17
    LAND = 18
    SPLASH = 19
    PAD = 20
    PAIN = 21
    DEATH = 22
    TELEPORT = 23
    SPAWN = 24
    EXPLOSION = 25
    FIZZLE = 26
    BOUNCE = 27
    PICKUP = 64  # Plus the item's index in `items.ITEMS`.


class Heard(Event, frozen=True):
    """A client makes this of a snapshot's `sounds`. It has no actor, and its position is only a rough one."""

    sound: int
    position: Vec3


class Hit(ReliableEvent, tag=11, frozen=True):
    """`actor` was hurt. It is sent only to that player and the attacker."""

    attacker: Actor
    damage: Count
    cause: Cause
    tick: Tick  # The tick of the command that fired.
    source: Vec3


class Died(ReliableEvent, tag=12, frozen=True):
    killer: Actor
    cause: Cause
    position: Vec3


class FlagMove(IntEnum):
    TAKEN = 0
    DROPPED = 1
    RETURNED = 2
    CAPTURED = 3


class FlagMoved(ReliableEvent, tag=13, frozen=True):
    team: Team  # The team that owns the flag.
    move: FlagMove


class HintShown(ReliableEvent, tag=14, frozen=True):
    """A message from the map or the mode, which is shown to `actor` alone."""

    text: Line


class Milestone(IntEnum):
    CHECKPOINT = 0
    SECRET = 1
    EXIT = 2
    EXTRA_LIFE = 3
    UNLOCKED = 4


class Reached(ReliableEvent, tag=15, frozen=True):
    milestone: Milestone
    entity: EntityId = 0  # The trigger or door.


class Announced(ReliableEvent, tag=16, frozen=True):
    """A line for the feed, or a `banner`. If it is `private`, it is for `actor` alone."""

    text: Line
    hue: Hue = Hue.WHITE
    banner: bool = False
    private: bool = False


class Awarded(ReliableEvent, tag=17, frozen=True):
    medal: Medal


class KillerStatus(ReliableEvent, tag=18, frozen=True):
    """What the killer of `actor` had left. It is sent to `actor` alone."""

    health: Count
    armor: Count


class Signalled(ReliableEvent, tag=19, frozen=True):
    """It is sent to the side of `actor` alone."""

    signal: Signal
    position: Vec3


def is_private(event: Event) -> bool:
    """Whether it is for its actor alone, or for the two sides of a hit."""
    return isinstance(event, (Hit, HintShown, KillerStatus)) or (
        isinstance(event, Announced) and event.private
    )


def is_kept_from(event: Event, actor: int) -> bool:
    return (
        is_private(event)
        and actor != event.actor
        and not (isinstance(event, Hit) and event.attacker == actor)
    )


AnyEffect = (
    Fired
    | Exploded
    | Bounced
    | Jumped
    | Landed
    | Splashed
    | Launched
    | Teleported
    | PickedUp
    | Hurt
    | Spawned
)
AnyReliableEvent = (
    Hit | Died | FlagMoved | HintShown | Reached | Announced | Awarded | KillerStatus | Signalled
)
