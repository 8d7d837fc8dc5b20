"""Replicated components: state that changes now and then, and is sent to each client until it has it.

A component never changes in place: `World.publish` replaces it. Its fields are its wire form.
"""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from overtick.geom.vec import Vec3
from overtick.sim.kinds import (
    TICK_MAX,
    Actor,
    Count,
    Hue,
    Line,
    MatchStage,
    Name,
    Species,
    Team,
    Tick,
    WeaponIndex,
)


class ReplicatedComponent(Struct, frozen=True, array_like=True):
    pass


class MatchState(ReplicatedComponent, tag=0, frozen=True):
    stage: MatchStage = MatchStage.WARMUP
    started_tick: Tick = 0  # When play began; `ends_tick` minus this is the time taken, once it is over.
    ends_tick: Tick = 0  # When the stage ends, or 0 if no clock runs. In OVER, when play ended.
    red: Count = 0
    blue: Count = 0
    overtime: bool = False
    winner: Actor = 0
    winning_team: Team = Team.NONE  # The winner of the match or round. An expedition's players are red.


class PlayerInfo(ReplicatedComponent, tag=1, frozen=True):
    name: Name
    team: Team = Team.NONE
    bot: bool = False
    ready: bool = False
    queue: Count = 0  # A spectator's place in the line to play, from 1.


class Score(ReplicatedComponent, tag=2, frozen=True):
    points: Count = 0
    kills: Count = 0
    deaths: Count = 0
    accuracy_percent: Count = 0
    ping_ms: Count = 0


class ItemRespawn(ReplicatedComponent, tag=3, frozen=True):
    """An item that was taken, and the tick at which it respawns."""

    back_tick: Tick


class LogicState(ReplicatedComponent, tag=4, frozen=True):
    """A door, lift, train or trigger that has been activated. Each kind gives the fields a meaning."""

    since_tick: Annotated[int, Meta(ge=-TICK_MAX, le=TICK_MAX)] = 0
    until_tick: Tick = 0
    count: Count = 0
    owed: Annotated[int, Meta(ge=0, le=16)] = 0  # Firings of its targets that wait for `due_tick`.
    due_tick: Tick = 0
    activator: Actor = 0
    removed: bool = False


class Projectile(ReplicatedComponent, tag=5, frozen=True):
    """A projectile's path, from `origin` at `tick`. It is sent again only when a bounce changes it."""

    owner: Actor
    weapon: WeaponIndex
    tick: Tick
    origin: Vec3
    velocity: Vec3
    fuse_ticks: Count
    overdriven: bool = False


class Flag(ReplicatedComponent, tag=6, frozen=True):
    team: Team
    position: Vec3  # Where it lies, unless it is carried.
    carrier: Actor = 0
    return_tick: Tick = 0  # Set while it lies dropped.

    @property
    def at_home(self) -> bool:
        return not self.carrier and not self.return_tick


class Ballot(ReplicatedComponent, tag=7, frozen=True):
    question: Line
    options: Annotated[tuple[Name, ...], Meta(max_length=8)]
    tallies: Annotated[tuple[Count, ...], Meta(max_length=8)]
    ends_tick: Tick


class Creature(ReplicatedComponent, tag=8, frozen=True):
    """Marks an actor as one of an expedition's enemies."""

    species: Species


class Explorer(ReplicatedComponent, tag=9, frozen=True):
    """A player's lives and checkpoint in an expedition."""

    lives: Count
    checkpoint: Count = 0  # The index in the map of the last checkpoint reached; 0 is the start.


class Collectibles(ReplicatedComponent, tag=10, frozen=True):
    """What an expedition's players have found between them."""

    treasure: Count = 0
    treasure_total: Count = 0
    secrets: Count = 0
    secrets_total: Count = 0


class Survivors(ReplicatedComponent, tag=11, frozen=True):
    """The living players of each team, in a mode that shows them. It belongs to the extension FOG."""

    red: Count
    blue: Count


Counts = Annotated[tuple[Count, ...], Meta(max_length=16)]


class Summary(ReplicatedComponent, tag=12, frozen=True):
    """A player's figures, once the match is over."""

    damage_given: Count = 0
    damage_taken: Count = 0
    shots: Counts = ()  # By weapon, like `hits`.
    hits: Counts = ()
    items: Counts = ()  # By `items.ItemGroup`.
    flags: Counts = ()  # By `events.FlagMove`.
    medals: Counts = ()  # By `kinds.Medal`.
    best_streak: Count = 0


class PieceKind(IntEnum):
    COUNTER = 0
    MARKER = 1
    ZONE = 2
    TINT = 3


class HudPiece(ReplicatedComponent, tag=13, frozen=True):
    """Something that a plug-in shows. A marker or a zone is at `position`, or else goes with `actor`."""

    kind: PieceKind
    audience: Actor  # The one player who sees it, or 0 for everyone.
    hue: Hue
    label: Name
    value: Name
    position: Vec3
    actor: Actor
    radius: Annotated[int, Meta(ge=0, le=4096)]


AnyReplicatedComponent = (
    MatchState
    | PlayerInfo
    | Score
    | ItemRespawn
    | LogicState
    | Projectile
    | Flag
    | Ballot
    | Creature
    | Explorer
    | Collectibles
    | Survivors
    | Summary
    | HudPiece
)
