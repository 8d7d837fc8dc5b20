"""What hangs on a wall, between its piers. All of it is flat and stops nothing."""

from .outlines import archway, chamfered, inset, polygon, rect
from .parts import Part, group
from .solids import plate
from .walls import Ornament


def window(glow: str, pointed: bool = False, panes: int = 2) -> Ornament:
    """Tall lit panes in a dark surround."""

    def build(width: float, height: float) -> Part:
        tall = height * 0.56
        surround = plate(archway(panes * 28 + 20, tall + 28, pointed), 0, 2, "metal").at(0, 0, -10)
        pane = plate(archway(16, tall - 12, pointed), 2, 3, glow)
        glass = group(pane.at(28 * (index - (panes - 1) / 2), 0) for index in range(panes))
        return (surround + glass).at(0, 0, height * 0.2).ghost()

    return build


def louvre(glow: str) -> Ornament:
    """A vent with a lamp above it."""

    def build(width: float, height: float) -> Part:
        half = min(width / 2 - 40, 64)
        frame = chamfered(-half, 40, half, height - 72, 16)
        vent = plate(frame, 0, 2, "metal") + plate(inset(frame, 8), 2, 3, "vent")
        return (vent + plate(rect(16 - half, height - 64, half - 16, height - 56), 0, 2, glow)).ghost()

    return build


def banner(cloth: str, glow: str) -> Ornament:
    """A pennant with a lit chevron."""

    def build(width: float, height: float) -> Part:
        top, tip = height - 32, height * 0.2
        pennant = plate([(0, tip), (36, tip + 32), (36, top), (-36, top), (-36, tip + 32)], 0, 2, cloth)
        stroke = plate([(0, tip + 20), (26, tip + 43), (26, tip + 55), (0, tip + 32)], 2, 3, glow)
        return (pennant + stroke.both_ends()).ghost()

    return build


def sconce(glow: str) -> Ornament:
    """An upright lamp."""

    def build(width: float, height: float) -> Part:
        back = chamfered(-14, height * 0.3, 14, height * 0.72, 8)
        return (
            plate(back, 0, 2, "metal") + plate(rect(-5, height * 0.35, 5, height * 0.67), 2, 3, glow)
        ).ghost()

    return build


def rose(radius: float, glow: str, petals: int = 12) -> Part:
    """A round window, centred on the origin."""
    part = plate(polygon(radius, petals), 0, 2, "metal") + plate(polygon(radius * 0.2, 6), 2, 3, "glow_white")
    corners = polygon(radius * 0.9, petals)
    for index, (x, z) in enumerate(corners):
        ux, uz = -z * 0.17, x * 0.17
        petal = [(x * 0.3, z * 0.3), (x * 0.76 - ux, z * 0.76 - uz), (x, z), (x * 0.76 + ux, z * 0.76 + uz)]
        part += plate(petal, 2, 3, glow if index % 2 else "glow_amber")
    return part.ghost()
