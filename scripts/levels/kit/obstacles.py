"""Doors, spikes and presses. The way leads through each along +X."""

from .outlines import archway, polygon, rect
from .parts import Part, Skin, group
from .play import item, light, machine
from .solids import block, box, loft, plate, prism
from .structures import border, halo

DOWN = -2
STAYS = -1


def door(width: float, height: float, glow: str, **keys: str | float) -> Part:
    """Fills an arch, and sinks for good when its key comes or its button is pressed."""
    leaf = plate(archway(width + 8, height + 4), -8, 8, "wall_dark")
    leaf += plate([(0, -40), (26, 0), (0, 40), (-26, 0)], -10, 10, glow).at(0, 0, height * 0.5)
    leaf += plate(rect(width * 0.3, 16, width * 0.3 + 8, height * 0.7), -10, 10, glow).both_ends()
    # Or its ornaments would come down on the head of whoever leans on it, and jam it.
    leaf += plate(archway(width + 8, height + 4), -10, 10, "clip")
    return machine("func_door", leaf.turned(90), None, angle=DOWN, speed=220, lip=-2, wait=STAYS, **keys)


def button(target: str, message: str) -> Part:
    """On a post, facing whoever comes from -X. It is amber, like its door, which no key is."""
    post = box(0, -32, 0, 32, 32, 88, "metal") + light(-40, 0, 70, 160, "warm")
    face = box(-10, -20, 24, 0, 20, 64, "glow_amber")
    return post + machine("func_button", face, 0, target=target, message=message, wait=STAYS)


def key_shrine(colour: str) -> Part:
    """A key under rings of its colour, which show from far off."""
    glow = f"glow_{colour}"
    rings = group(halo(radius, 6, 6, glow, 8).at(0, 0, z) for radius, z in ((64, 150), (48, 200), (32, 250)))
    return (
        item(f"item_key_{colour}", 0, 0, 0)
        + border(polygon(56), 8, 0, glow)
        + rings.ghost()
        + light(0, 0, 90, 260, colour)
    )


def spikes(length: float, width: float) -> Part:
    """A bed that can be jumped if it is short, centred on the origin."""
    bed = block(length, width, 0, 1, "hazard").ghost()
    return bed + machine("trigger_spikes", block(length - 16, width - 16, 0, 16, "trigger"))


def press(width: float, phase: float, wait_s: float = 1.0, length: float = 128) -> Part:
    """A hammer in a gantry, over a way this wide."""
    half = width / 2
    head = block(length, width, 128, 160, Skin("metal", "hazard", "glow_red")) + block(
        length, width, 160, 208, "metal"
    )
    hammer = head + prism(polygon(32, 6), 208, 400, "ribs")
    leg = loft(rect(-56, half, 56, half + 72), -160, rect(-40, half, 40, half + 40), 272, "wall_dark")
    leg += box(-42, half + 12, 40, 42, half + 20, 250, "glow").ghost()
    housing = loft(rect(-64, -half - 56, 64, half + 56), 272, rect(-44, -56, 44, 56), 416, "wall_accent")
    moving = machine("func_crusher", hammer, angle=DOWN, lip=144, speed=420, wait=wait_s, phase=phase)
    return moving + leg.both_sides() + housing + block(length, width, 0, 1, "hazard").ghost()
