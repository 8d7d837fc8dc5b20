"""Stand-in materials: chooses one of ours for a missing texture, by its name and its face's direction."""

import re
from functools import cache
from zlib import crc32

# The first row that matches wins: words in the name, then the material for a wall and for a floor.
_BY_WORD = (
    ("tele|portal", "teleport", "teleport"),
    ("jump|bounce|launch", "trim2", "pad"),
    ("(light|lite|lit|lamp).*(blu)", "glow_blue", "glow_blue"),
    ("(light|lite|lit|lamp).*(red)", "glow_red", "glow_red"),
    (r"light|lite|lit\d|lamp", "lamp", "lamp"),
    (r"wall.*glow|glow.*wall", "wall_band", "floor"),
    (r"glow|neon|_gl$|but(n|ton|\d)|switch|shoot", "glow2", "glow2"),
    ("comp|screen|monitor|tech", "screen", "grate"),
    ("warn|hazard|caution|stripe", "hazard", "hazard"),
    (r"door|(^|_)dr\d", "door", "metal"),
    ("crate|box", "crate", "crate"),
    ("grate|grill|fence|mesh|^{", "grate", "grate"),
    ("vent|slat|fan", "vent", "grate"),
    ("plat|step|stair|diam|clang", "wall_dark", "tread"),
    ("bnd|band", "wall_accent", "floor_dark"),
    ("trim|trm|beam|border|support|black", "wall_dark", "floor_dark"),
    ("pipe|pillar|plr|column|tower", "ribs", "metal"),
    ("wood|plank|bark", "wood", "wood"),
    ("grass|moss|leaf|vine|ground", "rock", "grass"),
    ("snow", "rock", "snow"),
    ("(^|_)ice|glass|wndow|window", "ice", "ice"),
    ("bri|brk|blok|block", "brick", "floor_light"),
    ("sand|dirt|mud", "rock", "sand"),
    ("rock|cliff|cave|flesh|stone", "rock", "rock"),
    ("conc|cement", "concrete", "concrete"),
    ("ceil", "ceiling", "floor"),
    ("tile", "floor_light", "floor_light"),
    ("(^|[^a-z])red", "wall_red", "floor_red"),
    ("blue", "wall_blue", "floor_blue"),
    ("cyan|green|teal", "wall_accent", "floor_accent"),
    ("yellow|orange|gold", "wall_accent2", "hex"),
    ("brn|brown|rust|copper", "wall_warm", "floor"),
)
_WALLS = ("wall_band", "wall", "wall_band", "wall_warm")
_FLOORS = ("floor", "floor_light", "floor")


@cache
def fitting_material(texture: str, is_floor: bool) -> str:
    name = texture.lower().rpartition("/")[2]
    for words, wall, floor in _BY_WORD:
        if re.search(words, name):
            return floor if is_floor else wall
    # Unrecognised names are spread over several materials, so that different textures still differ.
    choices = _FLOORS if is_floor else _WALLS
    return choices[crc32(name.encode(errors="replace")) % len(choices)]
