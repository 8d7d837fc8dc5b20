"""What models are painted with."""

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
        red, green, blue = (channel * 1.2 + 0.07 for channel in self[:3])
        return Paint(red, green, blue, self.accent * 0.93, self.emission, min(1.0, self.gloss + 0.3))


INK = Paint(0.012, 0.014, 0.022, gloss=0.1)
CARBON = Paint(0.04, 0.048, 0.07, gloss=0.3)
SLATE = Paint(0.11, 0.135, 0.19, gloss=0.55)
STEEL = Paint(0.3, 0.34, 0.41, gloss=1.0)
SHELL = Paint(0.66, 0.7, 0.76, gloss=0.4)
BRASS = Paint(0.72, 0.44, 0.12, gloss=1.0)
ACCENT = Paint(0.72, 0.72, 0.72, accent=1.0, emission=0.06, gloss=0.45)
# Bright even in the dark, so that no shadow hides a player or a pickup.
LIVERY = Paint(0.7, 0.7, 0.7, accent=1.0, emission=0.38, gloss=0.4)
PEARL = Paint(0.66, 0.68, 0.72, accent=0.12, emission=0.16, gloss=0.4)
EMBER = Paint(1.0, 1.0, 1.0, accent=1.0, emission=0.6, gloss=0.0)
LAMP = Paint(1.0, 1.0, 1.0, accent=0.97, emission=2.0, gloss=0.0)
CORE = Paint(1.0, 1.0, 1.0, accent=0.62, emission=2.6, gloss=0.0)
