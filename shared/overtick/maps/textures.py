"""Surface properties: the brush contents and the look that a texture's name and a face's flags imply."""

import re
from functools import lru_cache
from typing import Final

from overtick.geom.contents import BOT_CLIP, LAVA, MASK_LIQUID, PLAYER_CLIP, SKY, SLIME, SOLID, WATER
from overtick.maps.parse import BrushFace

HIDDEN: Final = "hidden"
OPAQUE: Final = "solid"
SKYBOX: Final = "sky"
LIQUID: Final = "liquid"
CUT_OUT: Final = "cut-out"


class SurfaceProperties:
    """The contents that a face gives its brush, and how the face is drawn.

    A face that `defers` lets the brush's other faces decide the contents, unless they all defer.
    """

    def __init__(self, contents: int, look: str, defers: bool = False) -> None:
        self.contents: Final = contents
        self.look: Final = look
        self.defers: Final = defers


PIVOT: Final = SurfaceProperties(0, HIDDEN)

# The first pattern that matches the start of a texture's name gives its properties.
_RULES: Final = (
    (r"(.*/)?origin$", PIVOT),
    (r"(.*/)?(bot_?clip|donotenter)$", SurfaceProperties(BOT_CLIP, HIDDEN)),
    (r"(.*/)?(player_?)?clip$|common/(slick|cushion|metal)?clip", SurfaceProperties(PLAYER_CLIP, HIDDEN)),
    (r"(\*|.*/)lava(skip|caulk)$", SurfaceProperties(LAVA, HIDDEN)),
    (r"(\*|.*/)slime(skip|caulk)$", SurfaceProperties(SLIME, HIDDEN)),
    (r"(\*|.*/)water(skip|caulk)$", SurfaceProperties(WATER, HIDDEN)),
    (r"common/(weap_?clip|full_?clip|nodrawsolid|invisible|slick|cushion)", SurfaceProperties(SOLID, HIDDEN)),
    (r"(overtick/)?skip$|(.*/)?(caulk|trigger)$", SurfaceProperties(SOLID, HIDDEN, True)),
    (r"common/(nodraw|skip)|(.*/)?hintskip$|.*/skip$", SurfaceProperties(0, HIDDEN, True)),
    (r"(.*/)?hint$|common/(?!black|white|terrain|mirror|portal)", SurfaceProperties(0, HIDDEN)),
    (r"(sfx|liquids)/.*fog|sfx/.*(flame|beam)", SurfaceProperties(0, HIDDEN)),
    (r"(.*/)?sky|skies\w*/", SurfaceProperties(SKY, SKYBOX)),
    (r"(.*/)?[*!]lava|(liquids/.*|overtick/)lava", SurfaceProperties(LAVA, LIQUID)),
    (r"(.*/)?[*!]slime|(liquids/.*|overtick/)slime", SurfaceProperties(SLIME, LIQUID)),
    (r"(.*/)?[*!]|liquids/|overtick/water", SurfaceProperties(WATER, LIQUID)),
    (r"(.*/)?\{", SurfaceProperties(SOLID, CUT_OUT)),
)
PLAIN: Final = SurfaceProperties(SOLID, OPAQUE)

_QUAKE2_CONTENTS: Final = (
    (0x1000000, PIVOT),
    (0x10000, SurfaceProperties(PLAYER_CLIP, HIDDEN)),
    (0x20000, SurfaceProperties(BOT_CLIP, HIDDEN)),
    (8, SurfaceProperties(LAVA, LIQUID)),
    (16, SurfaceProperties(SLIME, LIQUID)),
    (32, SurfaceProperties(WATER, LIQUID)),
    (64, SurfaceProperties(0, CUT_OUT)),  # Mist.
)
_QUAKE2_SKY: Final = 0x4
_QUAKE2_NO_DRAW: Final = 0x80
_QUAKE2_HINT_OR_SKIP: Final = 0x300


@lru_cache(maxsize=4096)
def properties_of_texture(texture: str) -> SurfaceProperties:
    return next((found for pattern, found in _RULES if re.match(pattern, texture[:128])), PLAIN)


def properties_of_face(face: BrushFace) -> SurfaceProperties:
    if face.surface_flags & _QUAKE2_SKY:
        return SurfaceProperties(SKY, SKYBOX)
    if face.surface_flags & _QUAKE2_HINT_OR_SKIP:
        return SurfaceProperties(0, HIDDEN, True)
    found = properties_of_texture(face.texture)
    for bit, flagged in _QUAKE2_CONTENTS:
        if face.content_flags & bit:
            found = flagged
            break
    if face.surface_flags & _QUAKE2_NO_DRAW and found is not PIVOT:
        return SurfaceProperties(found.contents, HIDDEN, found.defers)
    return found


def brush_properties(faces: list[SurfaceProperties]) -> SurfaceProperties:
    """The properties of a whole brush, which are those of its first face that does not defer."""
    return next((face for face in faces if not face.defers), faces[0])


def face_look(face: SurfaceProperties, brush: SurfaceProperties) -> str:
    """How a face is drawn, given the properties of its brush."""
    if face.look == HIDDEN or (brush.look == HIDDEN and not brush.contents & (SOLID | MASK_LIQUID)):
        return HIDDEN
    return LIQUID if brush.contents & MASK_LIQUID else face.look


def is_foreign(texture: str) -> bool:
    return not texture.startswith("overtick/")
