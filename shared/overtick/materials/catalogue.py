"""The table of materials, which maps name as `overtick/NAME`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from overtick.materials import built, natural
from overtick.materials.canvas import PIXELS, Floats, TextureCanvas
from overtick.materials.colour import Accents, Colour, srgb

PREFIX = "overtick/"
FIRST, SECOND = -1, -2  # In place of a colour: the level's own accents.
RED, BLUE = 0xD8453C, 0x3A78DC
_PLAIN = (built.panels, built.deck, built.tiles, built.steel, built.slabs, built.blocks, built.coffers)


@dataclass(frozen=True)
class Material:
    pattern: Callable[[TextureCanvas], None]
    base: int
    ink: int = FIRST
    # The width, height and stagger of the cells between which the renderer draws sharp seams.
    seams: tuple[int, int, float] = (0, 0, 0)
    radiance: float = 1.0  # Scales the light that the glowing parts cast.
    flow: float = 0.0  # How fast it swirls.
    opacity: float = 1.0
    sheen: float = 0.5

    @property
    def is_neon(self) -> bool:
        return self.pattern is built.neon

    @property
    def is_plain(self) -> bool:
        """Whether the low preset may draw it with no texture, as its mean colour and its seams."""
        return self.pattern in _PLAIN

    def colours(self, accents: Accents) -> tuple[Colour, Colour]:
        """Returns the base colour and the second colour, the ink."""
        base, ink = (accents[-1 - code] if code < 0 else srgb(code) for code in (self.base, self.ink))
        if self.base < 0:  # Paint is duller than light.
            base = (base[0] * 0.5 + 0.02, base[1] * 0.5 + 0.02, base[2] * 0.5 + 0.02)
        return base, ink

    def paint(self, accents: Accents) -> Floats:
        """Returns the texture as rows from the top down, in linear red, green and blue, and glow."""
        canvas = TextureCanvas()
        self.pattern(canvas)
        planes = np.empty((4, PIXELS, PIXELS), np.float32)
        for plane, low, high in zip(planes, *self.colours(accents), strict=False):
            np.minimum((low + (high - low) * canvas.ink) * canvas.shade, 1, out=plane)
        planes[3] = canvas.glow
        return planes.transpose(1, 2, 0)[::-1]


def _wall(base: int, ink: int = FIRST) -> Material:
    return Material(built.panels, base, ink, seams=(128, 64, 0.5))


def _floor(base: int, ink: int = FIRST) -> Material:
    return Material(built.deck, base, ink, seams=(128, 128, 0), sheen=1.0)


def _neon(colour: int) -> Material:
    return Material(built.neon, colour, colour)


MATERIALS = {
    "wall": _wall(0xB9C1CB),
    "wall_band": Material(built.banded, 0xB9C1CB, seams=(128, 64, 0.5)),
    "wall_dark": _wall(0x505C70),
    "wall_warm": _wall(0xC0A88C),
    "wall_accent": _wall(FIRST, 0xE8ECF0),
    "wall_accent2": _wall(SECOND, 0xE8ECF0),
    "wall_red": _wall(RED, 0xE8ECF0),
    "wall_blue": _wall(BLUE, 0xE8ECF0),
    "concrete": Material(built.slabs, 0xA5A39E, seams=(128, 128, 0), sheen=0.2),
    "brick": Material(built.blocks, 0xAE9A86, seams=(64, 32, 0.5), sheen=0.2),
    "floor": _floor(0x6E7A8C),
    "floor_dark": _floor(0x4A5464),
    "floor_light": Material(built.tiles, 0x969EAA, seams=(64, 64, 0), sheen=1.0),
    "floor_accent": _floor(FIRST, 0xE8ECF0),
    "floor_red": _floor(0x8E4A4A, 0xE8ECF0),
    "floor_blue": _floor(0x456596, 0xE8ECF0),
    "hex": Material(built.hexagons, 0x687486, sheen=1.0),
    "tread": Material(built.tread, 0x717986, seams=(64, 64, 0)),
    "grate": Material(built.grate, 0x6A7380, seams=(64, 64, 0)),
    "ceiling": Material(built.coffers, 0x8A94A2, seams=(128, 128, 0)),
    "metal": Material(built.steel, 0x3C4555, seams=(128, 128, 0), sheen=1.0),
    "ribs": Material(built.ribs, 0x707C8E, seams=(256, 128, 0)),
    "vent": Material(built.louvres, 0x626D7C, seams=(64, 64, 0)),
    "crate": Material(built.crate, 0x98A2AC, SECOND, seams=(64, 64, 0)),
    "door": Material(built.door, 0x8E99A8, SECOND, seams=(64, 128, 0), radiance=0),
    "hazard": Material(built.hazard, 0x2A2E36, 0xF0B428),
    "wood": Material(natural.planks, 0x9E7650, seams=(256, 32, 0.5), sheen=0.2),
    "rock": Material(natural.strata, 0x8C8480, 0x9C7E68, sheen=0.1),
    "sand": Material(natural.ground, 0xB89E74, 0xA88A62, sheen=0),
    "grass": Material(natural.ground, 0x6C9C4C, 0x4E8448, sheen=0),
    "snow": Material(natural.ground, 0xBCC8D8, 0xA8B8D0, sheen=0.2),
    "ice": Material(natural.crystal, 0x74B0D4, 0xCCE8F6, sheen=1.5),
    "glow": _neon(FIRST),
    "glow2": _neon(SECOND),
    "glow_white": _neon(0xE4EEFF),
    "glow_red": _neon(0xFF4A3C),
    "glow_blue": _neon(0x4690FF),
    "glow_green": _neon(0x50FF78),
    "glow_amber": _neon(0xFF9838),
    "lamp": Material(built.lamp, 0x3C4555, 0xFFF0DC, radiance=1.5),
    "screen": Material(built.screen, 0x3C4555),
    "trim": Material(built.trim, 0x3C4555, seams=(128, 32, 0)),
    "trim2": Material(built.trim, 0x3C4555, SECOND, seams=(128, 32, 0)),
    "pad": Material(built.rings, 0x3C4555, SECOND),
    "teleport": Material(natural.molten, 0x5A30D8, 0x9CE8FF, flow=3.0),
    "water": Material(natural.ripples, 0x1C6C94, 0x8CDCF0, radiance=0, flow=1.0, opacity=0.6),
    "slime": Material(natural.molten, 0x2C7018, 0x9CE030, radiance=0.15, flow=0.6),
    "lava": Material(natural.molten, 0xB4280C, 0xFFB030, radiance=0.6, flow=0.4),
}
