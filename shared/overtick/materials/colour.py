"""Colours. Everything is computed in linear light; people write sRGB."""

Colour = tuple[float, float, float]
Accents = tuple[Colour, Colour]  # A level's two colours.

GAMMA = 2.2


def srgb(code: int, brightness: float = 1.0) -> Colour:
    """The linear colour of 0xRRGGBB."""
    red, green, blue = ((channel / 255) ** GAMMA * brightness for channel in code.to_bytes(3))
    return red, green, blue
