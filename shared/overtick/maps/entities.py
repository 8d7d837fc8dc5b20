"""Entity definitions: every class that Overtick knows, and its keys. The loader and the editor read them."""

from dataclasses import dataclass
from typing import Final

from overtick.maps.level import MODES

Box = tuple[tuple[int, int, int], tuple[int, int, int]]

SUSPENDED: Final = 1
DOOR_STARTS_OPEN: Final = 1
DOOR_UNLINKED: Final = 4
DOOR_TOGGLES: Final = 32
TRIGGER_NO_TOUCH: Final = 1
PUSH_ONCE: Final = 1
HURT_STARTS_OFF: Final = 1
HURT_PIERCES: Final = 8
PIT_DAMAGE: Final = 200

SKIES: Final = ("dawn", "day", "dusk", "night", "ember", "aurora", "space")
KEY_COLOURS: Final = ("red", "green", "blue")
WEAPONS: Final = {
    "stinger": "rapid hitscan gun",
    "scatter": "shotgun",
    "arc": "beam",
    "lance": "rail gun",
    "rocket": "rocket launcher",
    "mortar": "grenade launcher",
    "pulse": "plasma gun",
}


@dataclass(frozen=True)
class Key:
    """A key with a number as its default is numeric. As in Quake, writing 0 selects the default."""

    name: str
    label: str
    default: float | str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class EntityClass:
    """A point entity has a `box`; a brush entity has none."""

    about: str
    box: Box | None = None
    keys: tuple[Key, ...] = ()
    flags: tuple[tuple[int, str], ...] = ()
    modes: tuple[str, ...] = MODES


_PLAYER: Final = ((-16, -16, -24), (16, 16, 32))
_ITEM: Final = ((-16, -16, -16), (16, 16, 16))
_MARKER: Final = ((-8, -8, -8), (8, 8, 8))
_EXPEDITION: Final = ("expedition",)

_NAME: Final = Key("targetname", "Name")
_TARGET: Final = Key("target", "Target")
_FACING: Final = Key("angle", "Facing, in degrees", 0)
_HEADING: Final = Key("angle", "Direction, in degrees; -1 is up and -2 down", 0)
_PHASE: Final = Key("phase", "Head start, as a share of one cycle", 0)
_SHOT: Final = Key("health", "Above 0, a shot sets it off instead of a touch", 0)
_BLOCKED: Final = Key("dmg", "Damage to a player who blocks it", 2)
_FIRES: Final = (
    _NAME,
    _TARGET,
    Key("killtarget", "Removes the movers and triggers of this name"),
    Key("delay", "Seconds before it fires its targets", 0),
    Key("message", "Shown to the player who sets it off"),
)


def _speed(default: float) -> Key:
    return Key("speed", "Units a second", default)


def _wait(default: float) -> Key:
    return Key("wait", "Seconds before it resets; -1 is never", default)


def _lip(default: float) -> Key:
    return Key("lip", "How much less than its own size it moves", default)


def _spawn(about: str) -> EntityClass:
    return EntityClass(about, _PLAYER, (_FACING,))


def _item(about: str, modes: tuple[str, ...] = MODES) -> EntityClass:
    keys, flags = (Key("target", "Fired when it is taken"),), ((SUSPENDED, "Hangs in the air"),)
    return EntityClass(about, _ITEM, keys, flags, modes)


def _enemy(about: str, target: str = "Fired when it is beaten") -> EntityClass:
    return EntityClass(about, _PLAYER, (_FACING, Key("target", target)), modes=_EXPEDITION)


CLASSES: Final = {
    "worldspawn": EntityClass(
        "The level itself",
        keys=(
            Key("message", "Title"),
            Key("_modes", "Modes that it is built for, with spaces between"),
            Key("_players", "Players that it is built for", 0),
            Key("_sky", "Sky, sun and fog together", choices=SKIES),
            Key("_accent", "First accent colour"),
            Key("_accent2", "Second accent colour"),
            Key("_sunlight", "Strength of the sun; 250 is normal and 0 is none", 0),
            Key("_sunlight_color", "Colour of the sun"),
            Key("_sunlight_mangle", "Yaw, pitch and 0: the way that sunlight travels"),
            Key("_minlight", "Extra ambient light, up to 128", 0),
            Key("_fog", "Distance at which half is fog", 0),
        ),
    ),
    "light": EntityClass(
        "A light, baked when the map loads",
        _MARKER,
        (
            Key("light", "Brightness", 300),
            Key("_color", "Red, green and blue, 0-1 or 0-255"),
            Key("wait", "How fast it fades", 1),
            Key("delay", "Falloff: 0 linear, 1 inverse, 2 inverse square, 3 none", 0),
            Key("target", "Makes a spotlight that points at this"),
            Key("angle", "A spotlight's cone, in degrees; 40 unless set", 0),
        ),
    ),
    "info_player_deathmatch": _spawn("A spawn point"),
    "info_player_start": _spawn("Where an expedition starts"),
    "info_player_red": _spawn("A spawn point of the red team"),
    "info_player_blue": _spawn("A spawn point of the blue team"),
    "item_flag_red": _item("The red team's flag", ("ctf",)),
    "item_flag_blue": _item("The blue team's flag", ("ctf",)),
    **{f"weapon_{name}": _item(f"The {what}") for name, what in WEAPONS.items()},
    **{f"ammo_{name}": _item(f"Ammunition for the {what}") for name, what in WEAPONS.items()},
    "item_health_small": _item("5 health"),
    "item_health": _item("25 health"),
    "item_health_large": _item("50 health"),
    "item_health_mega": _item("100 health, past the usual limit"),
    "item_armor_shard": _item("5 armour"),
    "item_armor": _item("50 armour"),
    "item_armor_heavy": _item("100 armour"),
    "item_overdrive": _item("More damage for a while"),
    "item_shield": _item("Protection for a while"),
    "item_treasure": _item("Treasure; a full set gives a life", _EXPEDITION),
    "item_life": _item("One more life", _EXPEDITION),
    **{f"item_key_{colour}": _item(f"Opens {colour} doors", _EXPEDITION) for colour in KEY_COLOURS},
    "enemy_patroller": _enemy("An enemy that walks to and fro", "First path_corner of its round"),
    "enemy_chaser": _enemy("An enemy that runs at players"),
    "enemy_turret": _enemy("An enemy that stands and shoots"),
    "func_detail": EntityClass("Part of the level, grouped for the editor's sake"),
    "func_wall": EntityClass("A wall that can be removed, or kept to some modes", keys=(_NAME,)),
    "func_illusionary": EntityClass("Drawn, and stops nothing", keys=(_NAME,)),
    "func_door": EntityClass(
        "A sliding door. With no name, key or health it opens as a player comes near",
        keys=(
            *(_HEADING, _speed(100), _wait(3), _lip(8), _BLOCKED, _SHOT, *_FIRES),
            Key("key", "The key that it needs in an expedition", choices=KEY_COLOURS),
            Key("team", "Doors of one team move as one, as do doors that touch"),
        ),
        flags=((DOOR_STARTS_OPEN, "Starts open"), (DOOR_UNLINKED, "Never links"), (DOOR_TOGGLES, "Toggles")),
    ),
    "func_plat": EntityClass(
        "A lift, built at the top of its travel. With a name it waits there until fired",
        keys=(
            *(_speed(150), Key("height", "Travel; 0 is its own height less 8", 0)),
            *(Key("wait", "Seconds at the top", 3), _BLOCKED, _NAME),
        ),
    ),
    "func_train": EntityClass(
        "A platform whose lowest corner follows path_corners. With a name it waits until fired",
        keys=(Key("target", "First path_corner"), _speed(100), _BLOCKED, _PHASE, _NAME),
    ),
    "func_button": EntityClass(
        "Moves when touched, and then fires its targets",
        keys=(_HEADING, _speed(40), _wait(1), _lip(4), _SHOT, *_FIRES),
    ),
    "func_bobbing": EntityClass(
        "A platform that swings to and fro",
        keys=(
            *(Key("height", "Reach each way", 32), Key("speed", "Seconds a cycle", 4), _PHASE, _BLOCKED),
            Key("angle", "Direction, in degrees; -1 is up and 360 is +X", -1),
        ),
    ),
    "func_crusher": EntityClass(
        "Slides out and back for ever, and kills whoever is in the way",
        keys=(_HEADING, _speed(300), Key("wait", "Seconds at each end", 1), _lip(0), _PHASE, _NAME),
    ),
    "path_corner": EntityClass(
        "A stop on the path of a train or a patroller",
        _MARKER,
        (_NAME, Key("target", "Next path_corner"), Key("wait", "Seconds to wait here; -1 until fired", 0)),
    ),
    "trigger_multiple": EntityClass(
        "Fires its targets when touched",
        keys=(*_FIRES, _wait(0.2), _SHOT, Key("angle", "The way a player must face; 0 is any", 0)),
        flags=((TRIGGER_NO_TOUCH, "Ignores touch"),),
    ),
    "trigger_once": EntityClass(
        "Fires its targets a single time",
        keys=(*_FIRES, _SHOT, Key("angle", "The way a player must face; 0 is any", 0)),
        flags=((TRIGGER_NO_TOUCH, "Ignores touch"),),
    ),
    "trigger_relay": EntityClass("Passes a firing on", _MARKER, _FIRES),
    "trigger_counter": EntityClass(
        "Fires its targets once it has been fired often enough",
        _MARKER,
        (*_FIRES, Key("count", "Firings", 2)),
    ),
    "trigger_teleport": EntityClass(
        "Sends players to its target. With a name it works only just after being fired", keys=(_TARGET, _NAME)
    ),
    "info_teleport_destination": EntityClass(
        "Where a teleported player's feet arrive", ((-16, -16, 0), (16, 16, 56)), (_NAME, _FACING)
    ),
    "trigger_push": EntityClass(
        "A jump pad. Its target is the top of the arc; with none, it pushes in its direction",
        keys=(_TARGET, _HEADING, Key("speed", "With no target: a tenth of the speed that it gives", 1000)),
        flags=((PUSH_ONCE, "Works once"),),
    ),
    "target_position": EntityClass(
        "A point for a jump pad, teleporter or spotlight", _MARKER, (_NAME, _FACING)
    ),
    "trigger_hurt": EntityClass(
        "Hurts players inside it. Firing it switches it off or on",
        keys=(
            Key("dmg", f"Damage; {PIT_DAMAGE} or more is a fall that nobody survives", 5),
            Key("wait", "Seconds between hits", 1),
            _NAME,
        ),
        flags=((HURT_STARTS_OFF, "Starts off"), (HURT_PIERCES, "Strips a shield")),
    ),
    "trigger_spikes": EntityClass("Spikes, which kill at a touch", keys=(_NAME,)),
    "trigger_checkpoint": EntityClass(
        "Where players return after losing a life", None, (_FACING,), (), _EXPEDITION
    ),
    "trigger_hint": EntityClass(
        "Shows a hint to a player who enters", keys=(Key("message", "The hint"), _NAME)
    ),
    "trigger_secret": EntityClass("A secret place", keys=_FIRES, modes=_EXPEDITION),
    "trigger_changelevel": EntityClass(
        "The exit of an expedition's world",
        keys=(Key("map", "The next world, a file beside this one"),),
        modes=_EXPEDITION,
    ),
}

MODES_KEY: Final = Key("modes", "Modes that keep it, with spaces between; empty is all")
