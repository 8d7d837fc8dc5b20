"""What each texture of a map means: by a .bsp's flags, by its shader script, or by a guess from its name."""

import re
from typing import Final

from overtick.geom.brush import Brush
from overtick.geom.contents import BOT_CLIP, LAVA, MASK_LIQUID, PLAYER_CLIP, SKY, SLIME, SOLID, WATER
from overtick.maps.bsp import BspShader
from overtick.maps.bundle import Bundle
from overtick.maps.parse import BrushFace
from overtick.maps.textures import (
    CUT_OUT,
    HIDDEN,
    LIQUID,
    OPAQUE,
    PIVOT,
    PLAIN,
    SKYBOX,
    SurfaceProperties,
    is_foreign,
    properties_of_face,
    properties_of_texture,
)

# Quake 3's surface flags, and then its content flags.
_SKY: Final = 0x4
_NO_DRAW: Final = 0x80
NOT_SOLID: Final = 0x4000
_FOG: Final = 0x40
_ORIGIN: Final = 0x1000000
_TRANSLUCENT: Final = 0x20000000
_CONTENTS: Final = (
    (1, SOLID),
    (8, LAVA),
    (16, SLIME),
    (32, WATER),
    (0x10000, PLAYER_CLIP),
    (0x600000, BOT_CLIP),
)
# The content flag of each `surfaceparm` that takes solidity away.
_PARAMETERS: Final = {
    "lava": 8,
    "slime": 16,
    "water": 32,
    "fog": _FOG,
    "playerclip": 0x10000,
    "donotenter": 0x200000,
    "botclip": 0x400000,
    "origin": _ORIGIN,
    **dict.fromkeys(["nonsolid", "monsterclip", "nodrop", "areaportal", "clusterportal"], 0),
}

_SPECK_SIZE: Final = 1.0
# For a name that nothing else explains. The first pattern that is found in it wins.
_GUESSES: Final = (
    (r"bot_?clip", "a bot clip", SurfaceProperties(BOT_CLIP, HIDDEN)),
    (r"[/_](player)?clip\d*$", "a player clip", SurfaceProperties(PLAYER_CLIP, HIDDEN)),
    (r"[/_](nodraw|hint|areaportal|lightgrid)\d*$", "nothing", SurfaceProperties(0, HIDDEN, True)),
    (r"(^|[/_])fogs?([/_\d]|$)", "fog", SurfaceProperties(0, HIDDEN)),
    (r"skybox|skies|(^|[/_\d-])sky([/_\d-]|$)|sky\d*$", "sky", SurfaceProperties(SKY, SKYBOX)),
    (r"[/_]lava_?\d*$", "lava", SurfaceProperties(LAVA, LIQUID)),
    (r"[/_]slime_?\d*$", "slime", SurfaceProperties(SLIME, LIQUID)),
    (r"water_?\d*$", "water", SurfaceProperties(WATER, LIQUID)),
)


class TextureTable:
    """With no bundle it follows the first rules, which go by the usual names alone.

    `differs` says whether anything that it was asked about means something else than by those.
    """

    def __init__(self, bundle: Bundle | None) -> None:
        self.differs = False
        self.guesses: Final[dict[str, str]] = {}
        self._bundle: Final = bundle
        self._known: Final[dict[str, SurfaceProperties]] = {}

    def of_face(self, face: BrushFace) -> SurfaceProperties:
        has_flags = face.content_flags or face.surface_flags
        return properties_of_face(face) if has_flags else self.of_texture(face.texture)

    def of_texture(self, texture: str) -> SurfaceProperties:
        if texture not in self._known:
            usual = properties_of_texture(texture)
            found = self._known[texture] = self._explained(texture, usual) or usual
            self.differs |= vars(found) != vars(usual)
        return self._known[texture]

    def leaves_out(self, brush: Brush, properties: SurfaceProperties) -> bool:
        """Whether it is an invisible speck, which a slip in the editor left and which would stop a jump."""
        is_speck = properties.look == HIDDEN and brush.mins.distance(brush.maxs) < _SPECK_SIZE
        is_left_out = is_speck and brush.contents == SOLID and self._bundle is not None
        self.differs |= is_left_out
        return is_left_out

    def of_compiled(self, shader: BspShader) -> SurfaceProperties:
        contents = next((ours for flags, ours in _CONTENTS if shader.content_flags & flags), 0)
        if shader.surface_flags & _SKY:
            return SurfaceProperties(SKY if contents == SOLID else contents, SKYBOX)
        if shader.surface_flags & _NO_DRAW or (shader.content_flags & _FOG and not contents & MASK_LIQUID):
            return SurfaceProperties(contents, HIDDEN)
        return SurfaceProperties(contents, LIQUID if contents & MASK_LIQUID else self._look(shader, contents))

    def _look(self, shader: BspShader, contents: int) -> str:
        assert self._bundle is not None
        script = self._bundle.shaders.get(shader.name)
        if not (script.blend != "opaque" if script else shader.content_flags & _TRANSLUCENT):
            return OPAQUE
        # A grate can stand in for a fence or a pane, but not for a flame or a beam of light.
        has_picture = self._bundle.shader_of(shader.name).picture in self._bundle.pictures
        return CUT_OUT if has_picture or contents == SOLID else HIDDEN

    def _explained(self, texture: str, usual: SurfaceProperties) -> SurfaceProperties | None:
        if self._bundle is None or usual is PIVOT or usual.defers:
            return None
        if texture in self._bundle.shaders:
            return self._of_script(texture, self._bundle.shaders[texture].parameters)
        if usual is PLAIN and "/" in texture and is_foreign(texture) and texture not in self._bundle.pictures:
            for pattern, what, guess in _GUESSES:
                if re.search(pattern, texture[:128]):
                    self.guesses[texture] = what
                    return guess
        return None

    def _of_script(self, texture: str, parameters: list[str]) -> SurfaceProperties:
        flags = {_PARAMETERS[word] for word in parameters if word in _PARAMETERS} or {1}
        if _ORIGIN in flags:
            return PIVOT
        surface_flags = _SKY * ("sky" in parameters) + _NO_DRAW * ("nodraw" in parameters)
        return self.of_compiled(BspShader(texture, surface_flags, sum(flags)))
