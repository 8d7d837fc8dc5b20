"""What hangs on a wall, between its piers. Nearly all of it is flat and stops nothing."""

from .outlines import Outline, chamfered, polygon, rect
from .parts import Part, group
from .solids import hoop, plate
from .walls import Ornament


def lancet(width: float, height: float) -> Outline:
    half = width / 2
    return [(half, 0), (half, height - half * 1.3), (0, height), (-half, height - half * 1.3), (-half, 0)]


def window(glow: str, panes: int = 2) -> Ornament:
    """Tall lit panes in a dark, pointed surround."""

    def build(width: float, height: float) -> Part:
        tall, wide = height * 0.46, panes * 26 + 14
        surround = plate(lancet(wide, tall + 10 + wide * 0.5), 0, 2, "metal").at(0, 0, -10)
        pane = plate(lancet(16, tall), 2, 3, glow)
        glass = group(pane.at(26 * (index - (panes - 1) / 2), 0) for index in range(panes))
        return (surround + glass).at(0, 0, height * 0.22).ghost()

    return build


def clerestory(glow: str) -> Ornament:
    """A factory's band of slanted panes, over a painted dado."""

    def build(width: float, height: float) -> Part:
        half, sill = width / 2 - 36, height * 0.52
        pitch = (2 * half - 24) / 3
        pane = plate([(0, 0), (pitch - 10, 0), (pitch + 4, 44), (14, 44)], 2, 3, glow)
        glass = group(pane.at(10 - half + pitch * index, 0, sill + 10) for index in range(3))
        dado = plate(rect(-width / 2, 52, width / 2, 76), 0, 1, "wall_accent")
        return (plate(rect(-half, sill, half, sill + 64), 0, 2, "metal") + glass + dado).ghost()

    return build


def louvre(glow: str) -> Ornament:
    """A vent with a lamp above it."""

    def build(width: float, height: float) -> Part:
        half = min(width / 2 - 40, 64)
        vent = plate(chamfered(-half, 40, half, height - 72, 16), 0, 2, "vent")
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
        back = rect(-12, height * 0.3, 12, height * 0.72)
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


def turbine(radius: float, glow: str, blades: int = 7) -> Part:
    """A fan before a lit shaft, centred on the origin."""
    part = plate(polygon(radius, 12), 0, 2, glow) + hoop(radius + 16, 24, 24, "metal")
    for x, z in polygon(radius * 0.9, blades):
        swept = [(0.0, 0.0), (x, z), (x * 0.85 - z * 0.5, z * 0.85 + x * 0.5)]
        part += plate(swept, 2, 4, "metal")
    return (part + plate(polygon(radius * 0.26, 6), 4, 6, "wall")).ghost()


def gable(width: float, eaves: float, ridge: float, paint: str) -> Part:
    """A pointed front that stands a little proud of a wall."""
    half = width / 2
    figure = [(-half, 0), (half, 0), (half, eaves), (0, ridge), (-half, eaves)]
    coping = plate(
        [(half + 24, eaves - 24), (half + 24, eaves + 8), (0, ridge + 32), (0, ridge)], -48, 36, "metal"
    )
    return plate(figure, -40, 20, paint) + coping.both_ends()
