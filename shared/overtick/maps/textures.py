"""What a texture's name and a face's flags mean: what a brush is made of, and how a face is drawn."""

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
    """A texture that `yields` leaves its brush's contents to the other faces, if any has an opinion."""

    def __init__(self, contents: int, look: str, yields: bool = False) -> None:
        self.contents: Final = contents
        self.look: Final = look
        self.yields: Final = yields


PIVOT: Final = SurfaceProperties(0, HIDDEN)

# The first pattern that matches the start of a name gives its meaning.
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
_PLAIN: Final = SurfaceProperties(SOLID, OPAQUE)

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
    return next((meaning for pattern, meaning in _RULES if re.match(pattern, texture[:128])), _PLAIN)


def properties_of_face(face: BrushFace) -> SurfaceProperties:
    if face.surface_flags & _QUAKE2_SKY:
        return SurfaceProperties(SKY, SKYBOX)
    if face.surface_flags & _QUAKE2_HINT_OR_SKIP:
        return SurfaceProperties(0, HIDDEN, True)
    meaning = properties_of_texture(face.texture)
    for bit, flagged in _QUAKE2_CONTENTS:
        if face.content_flags & bit:
            meaning = flagged
            break
    if face.surface_flags & _QUAKE2_NO_DRAW and meaning is not PIVOT:
        return SurfaceProperties(meaning.contents, HIDDEN, meaning.yields)
    return meaning


def deciding(meanings: list[SurfaceProperties]) -> SurfaceProperties:
    """The face that says what its brush is made of: the first that does not yield."""
    return next((meaning for meaning in meanings if not meaning.yields), meanings[0])


def look_within(face: SurfaceProperties, brush: SurfaceProperties) -> str:
    """How a face is drawn, given the face that decides for its brush."""
    if face.look == HIDDEN or (brush.look == HIDDEN and not brush.contents & (SOLID | MASK_LIQUID)):
        return HIDDEN
    return LIQUID if brush.contents & MASK_LIQUID else face.look
