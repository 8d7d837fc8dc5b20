"""The models' surface properties: colour, tint, emission and gloss."""

from typing import NamedTuple


class Paint(NamedTuple):
    red: float
    green: float
    blue: float
    accent: float = 0.0  # How far the instance's own colour tints it.
    emission: float = 0.0
    gloss: float = 0.3

    def worn(self) -> "Paint":
        """The paint of a bevel: lighter and shinier, which draws the shape's edges at any distance."""
        red, green, blue = (channel * 1.25 + 0.06 for channel in self[:3])
        return Paint(red, green, blue, self.accent * 0.96, self.emission, min(1.0, self.gloss + 0.3))


INK = Paint(0.012, 0.014, 0.022, gloss=0.1)
CARBON = Paint(0.022, 0.027, 0.042, gloss=0.3)
SLATE = Paint(0.06, 0.078, 0.125, gloss=0.55)
STEEL = Paint(0.22, 0.26, 0.33, gloss=1.0)
SHELL = Paint(0.72, 0.76, 0.84, gloss=0.4)
BRASS = Paint(0.72, 0.44, 0.12, gloss=1.0)
ACCENT = Paint(0.72, 0.72, 0.72, accent=1.0, emission=0.06, gloss=0.45)
# Bright even in the dark, so that no shadow hides a player or a pickup.
LIVERY = Paint(0.62, 0.62, 0.62, accent=1.0, emission=1.35, gloss=0.4)
PEARL = Paint(0.8, 0.82, 0.88, accent=0.1, emission=0.3, gloss=0.4)
EMBER = Paint(1.0, 1.0, 1.0, accent=1.0, emission=1.4, gloss=0.0)
LAMP = Paint(1.0, 1.0, 1.0, accent=1.0, emission=2.4, gloss=0.0)
CORE = Paint(1.0, 1.0, 1.0, accent=0.7, emission=3.0, gloss=0.0)
