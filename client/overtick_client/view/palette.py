"""The colours of things, in linear light. None is marked Final: mypyc loses a Final tuple of floats."""

from overtick_client.view.scene import Colour

RED: Colour = (1.0, 0.04, 0.03)
ORANGE: Colour = (1.0, 0.26, 0.02)
GOLD: Colour = (1.0, 0.62, 0.03)
GREEN: Colour = (0.1, 0.9, 0.12)
MINT: Colour = (0.02, 0.9, 0.55)
CYAN: Colour = (0.05, 0.65, 1.0)
BLUE: Colour = (0.04, 0.22, 1.0)
VIOLET: Colour = (0.48, 0.1, 1.0)
PINK: Colour = (1.0, 0.08, 0.32)
FLAME: Colour = (1.0, 0.24, 0.025)
SPARKS: Colour = (1.0, 0.55, 0.15)
BLACK: Colour = (0.0, 0.0, 0.0)

SHIELD = CYAN
OVERDRIVE = VIOLET


def dimmed(colour: Colour, factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def from_srgb(colour: Colour) -> Colour:
    return colour[0] ** 2.2, colour[1] ** 2.2, colour[2] ** 2.2
