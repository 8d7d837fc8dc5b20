"""The entities that only a bundled map understands: more of Quake 2 and 3, and Warsow, Xonotic and DeFRaG.

`rewrite` turns each parsed entity into one that the first rules know, before they see it.
"""

import re
from functools import lru_cache
from typing import Final

from overtick.geom.contents import SOLID
from overtick.geom.solid import Solid
from overtick.geom.vec import Vec3
from overtick.maps.diagnostics import MapDiagnostics
from overtick.maps.entities import SUSPENDED
from overtick.maps.level import Entity
from overtick.maps.parse import STANDARD, BrushFace, ParsedEntity

# Each known class, and a pattern for the classes that it replaces.
ALIASES: Final = {
    "info_player_red": r"team_ctf_alpha(player|spawn)|info_player_attacker",
    "info_player_blue": r"team_ctf_beta(player|spawn)|info_player_defender",
    "item_flag_red": r"team_ctf_alphaflag",
    "item_flag_blue": r"team_ctf_betaflag",
    "weapon_stinger": r"weapon_(uzi|rifle)",
    "weapon_scatter": r"weapon_(riotgun|shockwave)",
    "weapon_arc": r"weapon_(lasergun|electro)",
    "weapon_lance": r"weapon_(electrobolt|instagun|vortex|nex|minstanex|vaporizer)",
    "weapon_rocket": r"weapon_(devastator|fireball|seeker)",
    "weapon_mortar": r"weapon_(minelayer|hagar)",
    "weapon_pulse": r"weapon_(crylink|hlac)",
    "ammo_stinger": r"item_bullets|ammo_weak_bullets|item_(pack|bandolier|ammopack)",
    "ammo_scatter": r"ammo_weak_shells",
    "ammo_arc": r"ammo_(weak_)?lasers",
    "ammo_lance": r"ammo_(weak_)?bolts",
    "ammo_rocket": r"ammo_weak_rockets",
    "ammo_mortar": r"ammo_weak_grenades",
    "ammo_pulse": r"ammo_(weak_)?plasma|item_plasma",
    "item_health": r"item_health_medium",
    "item_health_large": r"item_health_big|item_ancient_head",
    "item_health_mega": r"item_health_ultra",
    "item_armor_shard": r"item_armor_small",
    "item_armor": r"item_armor_(ga|ya|medium|big)|item_power_screen",
    "item_armor_heavy": r"item_armor_(ra|large|mega)|item_power_shield",
    "item_overdrive": r"item_strength",
    "item_shield": r"item_(warshell|invincible)",
    "target_position": r"target_teleporter",
    "trigger_push": r"trigger_(push_velocity|jumppad)",
    "func_wall": r"func_(rotating|pendulum|object)",
    "func_illusionary": r"func_clientillusionary",
    "func_areaportal": r"_decal|_skybox|func_(killbox|explosive|dustcloud|pointparticles|rain|snow)",
}
# These do nothing here, under either rules, and are too common to warn of.
IGNORED: Final = re.compile(
    r"misc_(model|gamemodel|portal_.*|explobox|banner)|shooter_.*|item_botroam|info_camp|func_timer"
    r"|team_(.*obelisk|dom_point|ctf_neutralflag)|dom(ination)?_.*point|info_player_(dd.*|dom.*)"
    r"|(item_)?(scout|guard|doubler|ammoregen)|holdable_(teleporter|kamikaze|invulnerability)|item_flight"
    r"|target_(start|stop)timer|target_(checkpoint|init|give|kill|remove_powerups|score|smallprint)"
)
_PAD_MINS: Final = Vec3(-8.0, -8.0, 8.0)  # Quake 2's teleporter is a point, with this trigger round it.
_PAD_MAXS: Final = Vec3(8.0, 8.0, 24.0)
_FATAL_DAMAGE: Final = "1000"


def rewrite(all_parsed: list[ParsedEntity]) -> bool:
    """Returns whether that changed the level."""
    before = [dict(parsed.keys) for parsed in all_parsed]
    named = {parsed.keys.get("targetname", ""): parsed for parsed in reversed(all_parsed)}
    named.pop("", None)
    for parsed in all_parsed:
        if target := named.get(parsed.keys.get("target", "")):
            _take_over(parsed, target)
    for parsed in all_parsed:
        _rename(parsed)
    return before != [parsed.keys for parsed in all_parsed]


def leave_out_buried(entities: list[Entity], world: Solid, report: MapDiagnostics) -> bool:
    """Quake 3 spawns no item that lies inside a wall. Returns whether there was any."""
    items = [each for each in entities if each.kind.startswith(("item_", "weapon_", "ammo_"))]
    buried = [item for item in items if not item.flags & SUSPENDED and world.contents(item.origin, SOLID)]
    for item in buried:
        report.warn(item.line, "this item lies inside solid, so it is left out")
        item.kind = ""
    return bool(buried)


def _classname(parsed: ParsedEntity) -> str:
    return parsed.keys.get("classname", "").strip().lower()


def _take_over(trigger: ParsedEntity, target: ParsedEntity) -> None:
    """Where a plain trigger fires a target that acts on the player, the trigger does that itself."""
    kind, action, keys = _classname(trigger), _classname(target), trigger.keys
    if action == "target_teleporter" and kind in ("trigger_multiple", "trigger_teleport"):
        keys |= {"classname": "trigger_teleport", "target": target.keys.get("target") or keys["target"]}
    elif action == "target_kill" and kind == "trigger_multiple":
        keys |= {"classname": "trigger_hurt", "dmg": _FATAL_DAMAGE, "target": ""}
    elif action == "target_changelevel" and kind in ("trigger_multiple", "trigger_once"):
        keys |= {"classname": "trigger_changelevel", "map": target.keys.get("map", ""), "target": ""}
    elif kind == "target_give":
        target.keys["classname"] = "target_give"  # The item only says what to give, and lies out of play.
    elif action == "target_push" and kind == "trigger_multiple":
        keys |= {name: target.keys.get(name, "") for name in ("target", "angle", "angles")}
        speed = Entity(target.line, target.keys).number("speed", 1000.0)
        keys |= {"classname": "trigger_push", "speed": str(speed / 10)}
    else:
        return
    if kind != keys["classname"]:
        keys["spawnflags"] = "0"


def _rename(parsed: ParsedEntity) -> None:
    name, keys = _classname(parsed), parsed.keys
    has_shape = parsed.brushes or parsed.patches or keys.get("model", "").startswith("*")
    if name == "misc_teleporter" and not has_shape:
        origin = Entity(parsed.line, keys).vector("origin")
        if origin is not None:
            keys["classname"] = "trigger_teleport"
            parsed.brushes.append(_box(parsed.line, origin + _PAD_MINS, origin + _PAD_MAXS))
    elif name == "trigger_multiple" and not has_shape:
        keys["classname"] = "trigger_relay"
    elif name == "trigger_once" and not has_shape:
        keys |= {"classname": "trigger_counter", "count": "1"}
    elif known := _alias(name):
        keys["classname"] = known


@lru_cache(maxsize=1024)
def _alias(classname: str) -> str:
    return next((known for known, pattern in ALIASES.items() if re.fullmatch(pattern, classname)), "")


def _box(line: int, mins: Vec3, maxs: Vec3) -> list[BrushFace]:
    x, y, z = Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(0.0, 0.0, 1.0)
    planes = [[mins, mins + a, mins + b] for a, b in ((y, z), (z, x), (x, y))]
    planes += [[maxs, maxs + b, maxs + a] for a, b in ((y, z), (z, x), (x, y))]
    return [BrushFace(line, points, "trigger", [0.0] * STANDARD, []) for points in planes]
