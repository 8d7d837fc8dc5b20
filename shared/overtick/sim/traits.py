"""A game mode's description: the plain data that the simulation, bots, menus and HUD ask about.

Code outside a mode's own module asks these traits, and never compares the mode's name.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from msgspec import Meta

from overtick.sim.kinds import Line, Name, WeaponIndex

Limit = Annotated[int, Meta(ge=0, le=100_000)]

# Sets of spawn points, by their kinds in a map.
ARENA_SPAWNS = ("info_player_deathmatch",)
BASE_SPAWNS = ("info_player_red", "info_player_blue")
START_SPAWNS = ("info_player_start",)
DEFAULT_SPAWNS = (ARENA_SPAWNS, BASE_SPAWNS, START_SPAWNS)


class Objective(Enum):
    """What the players are after. It chooses the bots' tactics, and what the HUD shows of the score."""

    FRAGS = "frags"
    FLAGS = "flags"
    EXIT = "exit"


@dataclass(frozen=True)
class WeaponChange:
    """A mode's own values for one weapon."""

    weapon: WeaponIndex
    damage: Annotated[int, Meta(ge=0, le=1000)]
    splash_damage: Annotated[int, Meta(ge=0, le=1000)]
    reload_ms: Annotated[int, Meta(ge=20, le=60_000)]


@dataclass(frozen=True)
class Traits:
    """A mode's description. The defaults are those of a deathmatch."""

    name: Name  # The name on the wire, in files and on the command line.
    title: Name
    blurb: Line  # One line for the menu.
    score_limit: Limit  # The score that wins, unless the host sets another. 0 is no limit.

    # The maps.
    default_map: Name = "foundry"
    map_mode: Name = "dm"  # The word in a map's `modes` keys that marks the maps and entities to play.
    spawn_points: tuple[tuple[str, ...], ...] = DEFAULT_SPAWNS  # The first set that the map has is used.
    team_spawns: bool = False  # A team uses its own spawn points instead, or else DEFAULT_SPAWNS.
    campaign: bool = False  # The maps are played in a fixed order, and a lost one is played again.

    # The match.
    objective: Objective = Objective.FRAGS
    teams: bool = False  # Red plays against blue.
    players_min: int = 2
    players_max: int = 128
    warmup: bool = True  # A warm-up and a countdown come before the match.
    limits: bool = True  # The score limit and the time limit end the match.
    respawn_s: Annotated[float, Meta(ge=0, le=3600)] = 2.0
    shows_survivors: bool = False  # The HUD counts the living players of each team.
    waiting_text: Line = "Back in the next round"  # The HUD shows this to a player who may not respawn.

    # Damage.
    self_damage: bool = True
    one_hit: bool = False  # Any damage kills a player.
    firing_ends_protection: bool = True  # Spawn protection ends with the player's first shot.
    doors_hurt: bool = True  # A door or lift hurts the player who blocks it. Crushers always do.
    weapons: Annotated[tuple[WeaponChange, ...], Meta(max_length=8)] = ()

    # Items and doors.
    items: bool = True
    health_items: bool = True  # Health and armour are among the items.
    items_in_instagib: bool = False
    item_respawn_s: Limit = 0  # If it is not 0, it replaces each item's own respawn time.
    locked_doors: bool = False  # A door that names a key needs that key.

    # Bots.
    fills_with_bots: bool = True  # Bots fill empty places. If not, they only accompany people, on request.
    platforming: bool = False  # Bots take the map as an obstacle course: they crouch, and use trick jumps.
