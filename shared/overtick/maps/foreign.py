"""Entity conversion: translates the entities of Quake, Quake 2 and Quake 3 into Overtick's own."""

import re
from functools import lru_cache
from typing import Final

from overtick.geom.vec import Vec3
from overtick.maps.entities import CLASSES, DOOR_STARTS_OPEN, DOOR_UNLINKED, SUSPENDED
from overtick.maps.level import MODES, Entity
from overtick.maps.parse import PRIMITIVE, ParsedEntity

OVERTICK: Final = "overtick"
QUAKE: Final = "quake"
QUAKE2: Final = "quake2"
QUAKE3: Final = "quake3"

# Each Overtick class, and a pattern for the foreign classes that it replaces. Those under "" are ignored.
ALIASES: Final = {
    "light": r"light.*",
    "info_player_start": r"info_player_coop",
    "info_player_red": r"team_ctf_red(player|spawn)|info_player_team1",
    "info_player_blue": r"team_ctf_blue(player|spawn)|info_player_team2",
    "item_flag_red": r"team_ctf_redflag|item_flag_team1",
    "item_flag_blue": r"team_ctf_blueflag|item_flag_team2",
    "weapon_stinger": r"weapon_(nailgun|machinegun|chaingun)",
    "weapon_scatter": r"weapon_(super)?shotgun",
    "weapon_arc": r"weapon_lightning",
    "weapon_lance": r"weapon_railgun",
    "weapon_rocket": r"weapon_(rocketlauncher|bfg)",
    "weapon_mortar": r"weapon_(grenadelauncher|prox_launcher)",
    "weapon_pulse": r"weapon_(supernailgun|plasmagun|hyperblaster)",
    "ammo_stinger": r"item_spikes|ammo_(bullets|nails|belt)",
    "ammo_scatter": r"item_shells|ammo_shells",
    "ammo_arc": r"item_cells|ammo_lightning",
    "ammo_lance": r"ammo_slugs",
    "ammo_rocket": r"item_rockets|ammo_(rockets|bfg)",
    "ammo_mortar": r"ammo_(grenades|mines)",
    "ammo_pulse": r"ammo_cells",
    "item_health_large": r"holdable_medkit|item_adrenaline",
    "item_health_mega": r"item_regen",
    "item_armor": r"item_armor(1|_combat|_jacket)",
    "item_armor_heavy": r"item_armor(2|inv|_body)",
    "item_overdrive": r"item_(artifact_super_damage|quad|haste)",
    "item_shield": r"item_(artifact_)?(invulnerability|invis(ibility)?|enviro(suit)?)",
    "item_treasure": r"item_sigil",
    "item_key_red": r"item_key2",
    "item_key_blue": r"item_key1",
    "enemy_chaser": r"monster_(dog|knight|hell_knight|demon1|tarbaby|berserk|mutant)",
    "enemy_turret": r"monster_(ogre.*|shalrath|shambler|wizard|tank|gladiator)",
    "enemy_patroller": r"monster_(?!fish|flipper|boss|oldone).*",
    "func_detail": r"func_(group|detail_wall|detail_fence)",
    "func_illusionary": r"func_detail_illusionary",
    "func_wall": r"func_(static|bossgate|water|conveyor)",
    "func_door": r"func_door_(secret|rotating)",
    "trigger_relay": r"target_(relay|delay|print)",
    "target_position": r"misc_teleporter_dest|target_push|info_(null|notnull)",
    "": r"ambient_.*|info_(player_)?intermission|target_(speaker|location)|func_(areaportal|episodegate)",
}

_GAMETYPES: Final = {"ffa": "dm", "team": "tdm", "tournament": "duel", "single": "expedition"}
_NOT_ON_NORMAL: Final = 512
_NOT_IN_DEATHMATCH: Final = 2048


def dialect_of(parsed: list[ParsedEntity], text: str) -> str:
    """Detects the game that a map was made for, from its optional header, its faces and its classes."""
    faces = [face for entity in parsed for brush in entity.brushes for face in brush]
    folders = {texture.rpartition("/")[0] for texture in {face.texture for face in faces}}
    classnames = {entity.keys.get("classname", "").lower() for entity in parsed}
    if OVERTICK in folders or text.startswith("// Game: Overtick"):
        return OVERTICK
    if (
        "common" in folders
        or text.startswith("// Game: Quake 3")
        or any(entity.patches for entity in parsed)
        or any(len(face.mapping) == PRIMITIVE for face in faces)
        or classnames & {"target_position", "team_ctf_redflag", "ammo_lightning", "weapon_plasmagun"}
    ):
        return QUAKE3
    return QUAKE2 if any(face.has_flags for face in faces) else QUAKE


@lru_cache(maxsize=1024)
def kind_of(classname: str) -> str | None:
    """The nearest Overtick class. It is "" for a known class that does nothing here, and None if unknown."""
    if classname in CLASSES:
        return classname
    return next((kind for kind, pattern in ALIASES.items() if re.fullmatch(pattern, classname)), None)


def translate(entity: Entity, dialect: str) -> None:
    """Rewrites an entity's kind, keys, flags, origin and modes, before our defaults are filled in."""
    if dialect == QUAKE3:
        _from_quake3(entity)
    else:
        _from_quake(entity, dialect)
    if entity.classname == "func_door_secret":
        # In Quake it steps back and then slides. Here it only slides, to its right.
        entity.keys["angle"] = str((entity.number("angle") + (90.0 if entity.flags & 2 else 270.0)) % 360.0)
        health = 0 if entity.text("targetname") else 1
        _set_defaults(entity, wait=-1 if entity.flags & 1 else 5, health=health)
        entity.flags = DOOR_UNLINKED
    elif entity.classname == "func_door_rotating":
        entity.keys["angle"] = "-1"


def _from_quake(entity: Entity, dialect: str) -> None:
    if entity.kind != "worldspawn":
        if entity.flags & _NOT_IN_DEATHMATCH:
            entity.modes &= {"expedition"}
        if entity.flags & _NOT_ON_NORMAL:
            entity.modes -= {"expedition"}
    if entity.kind.startswith("info_player"):
        entity.origin = entity.origin.raised(1.0)
    elif entity.kind == "func_door" and dialect != QUAKE2 and entity.flags & 24:
        entity.keys.setdefault("key", "red" if entity.flags & 8 else "blue")
    elif entity.kind == "trigger_hurt" and dialect == QUAKE2:
        _set_defaults(entity, wait=1 if entity.flags & 16 else 0.1)
    elif entity.kind.startswith(("item_", "weapon_", "ammo_")) and dialect != OVERTICK:
        if dialect == QUAKE:
            _from_quake_item(entity)
        entity.flags &= ~SUSPENDED


def _from_quake_item(entity: Entity) -> None:
    if entity.classname == "item_health" and entity.flags & 2:
        entity.kind = "item_health_mega"
    if re.fullmatch(r"item_(health|shells|spikes|rockets|cells)", entity.classname):
        entity.origin += Vec3(16.0, 16.0, 16.0)
    elif re.match(r"weapon_|item_armor", entity.classname) and entity.classname != entity.kind:
        entity.origin = entity.origin.raised(16.0)


def _from_quake3(entity: Entity) -> None:
    entity.modes &= _quake3_modes(entity)
    kind = entity.kind
    if kind.startswith("info_player"):
        entity.origin = entity.origin.raised(9.0)
    elif kind == "func_door":
        _set_defaults(entity, speed=400, wait=2)
        entity.flags &= DOOR_STARTS_OPEN
    elif kind == "func_plat":
        _set_defaults(entity, speed=200, wait=1)
    elif kind == "func_bobbing":
        entity.keys["angle"] = "360" if entity.flags & 1 else "90" if entity.flags & 2 else "-1"
    elif kind == "trigger_hurt":
        entity.keys["wait"] = "1" if entity.flags & 16 else "0.1"
    elif kind == "trigger_multiple":
        _set_defaults(entity, wait=0.5)
        entity.flags = 0
    elif kind == "trigger_push":
        entity.flags = 0
    elif kind == "trigger_teleport":
        entity.keys.pop("targetname", None)
        if entity.flags & 1:  # For spectators only.
            entity.modes = frozenset()
    elif entity.classname == "target_delay":
        _set_defaults(entity, delay=entity.number("wait", 1.0))


def _quake3_modes(entity: Entity) -> set[str]:
    modes = _listed_modes(entity.text("gametype")) if entity.text("gametype") else set(MODES)
    if entity.number("notfree"):
        modes -= {"dm", "duel", "expedition"}
    if entity.number("notteam"):
        modes -= {"tdm", "ctf", "elimination"}
    if entity.number("notsingle"):
        modes -= {"expedition"}
    return modes - _listed_modes(entity.text("!gametype"))


def _listed_modes(text: str) -> set[str]:
    return {_GAMETYPES.get(word, word) for word in re.findall(r"\w+", text.lower())}


def _set_defaults(entity: Entity, **defaults: float) -> None:
    for key, value in defaults.items():
        if not entity.number(key):
            entity.keys[key] = str(value)
