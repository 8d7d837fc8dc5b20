"""The player's model, in rigid parts. A limb runs along +X from its joint, and bends towards +Z."""

from overtick_client.view.models.kit import Shape, box, details, group, hull, lathe, plate, rod
from overtick_client.view.models.paints import CARBON, CORE, INK, LAMP, LIVERY, PEARL, SLATE


def player_parts() -> dict[str, Shape]:
    return {
        "head": _head(),
        "chest": _chest(),
        "pelvis": _pelvis(),
        "upper_arm": _upper_arm(),
        "forearm": _forearm(),
        "thigh": _thigh(),
        "shin": _shin(),
        "foot": _foot(),
    }


def _head() -> Shape:
    dome = [(-4.3, 1.9, 2.6, 6.2), (-2.8, 3.2, 1.2, 7.9), (1.2, 3.3, 3.9, 8.1), (4.9, 2.0, 5.1, 6.3)]
    visor = [(-0.5, 3.15, 3.0, 5.0), (2.6, 2.8, 3.0, 5.2), (4.3, 1.6, 3.4, 5.3)]
    jaw = [(-2.6, 2.7, 0.8, 3.6), (1.6, 3.0, -0.2, 3.3), (4.4, 1.1, -0.5, 3.0)]
    fin = plate(PEARL, 0.35, [(-1.2, 3.6), (0.8, 4.6), (-2.0, 6.8), (-6.4, 9.2)], 0.0)
    return group(
        hull(LIVERY, dome, 1.3),
        hull(INK, visor, 0.0),
        hull(CORE, [(0.6, 3.2, 4.0, 4.5), (2.7, 2.95, 3.7, 4.6), (4.5, 1.7, 3.5, 4.6)], 0.0),
        hull(SLATE, jaw, 1.0),
        fin.at(0, 3.5).paired(),
        details(
            plate(PEARL, 0.7, [(4.7, 6.0), (4.7, 6.7), (1.3, 8.5), (-3.2, 8.3), (-4.6, 6.0)], 0.0),
            lathe(6, CARBON, (0, 1.7), (0.9, 1.4), LAMP, (1.0, 0)).turned(90).at(-0.8, 3.1, 3.6).paired(),
        ),
    )


def _chest() -> Shape:
    """From the waist up. In an upright hull the sections are height, half the width, back and front."""
    ribs = [(4.2, 4.8, -3.3, 3.3), (9.0, 6.9, -4.0, 5.4), (13.0, 7.2, -4.2, 4.8), (15.4, 4.8, -3.4, 2.0)]
    pauldron = [(-2.4, 2.6, -0.2, 1.8), (0.2, 3.9, -1.6, 2.6), (3.6, 3.6, -2.6, 2.0), (5.0, 2.2, -2.6, -0.4)]
    pack = [(5.5, 2.2, -5.0, -3.0), (8.0, 3.6, -7.0, -3.0), (13.5, 4.0, -7.2, -3.0), (15.2, 3.0, -5.6, -3.0)]
    breast = plate(PEARL, 0.7, [(0.5, 8.4), (5.4, 10.6), (6.0, 13.2), (2.4, 13.4), (0.5, 11.6)], 0.4)
    jet = lathe(6, SLATE, (-7.5, 0), (-6.5, 1.3), (0, 1.5), (1.0, 1.1), CORE, (2.0, 0))
    return group(
        hull(CARBON, [(-0.5, 4.0, -2.7, 2.6), (5.5, 4.6, -3.0, 3.0)], 1.2).upright(),
        hull(LIVERY, ribs, 1.8).upright(),
        hull(LIVERY, pauldron, 1.3).turned(90, 8).at(-0.2, 8.2, 13.8).paired(),
        hull(PEARL, pack, 1.0).upright(),
        box(LAMP, (-7.5, -6.5), 0.9, (8.4, 13.2)),
        details(
            breast.turned(90, roll=-8).at(6.6).paired(),
            lathe(4, CORE, (4.6, 1.9), (5.9, 1.3), (6.2, 0), smooth=False).turned(roll=45).at(0, 0, 8.2),
            rod(INK, (14.5, 17.0), 2.0, 6).upright(),
            box(SLATE, (2.2, 3.4), 2.0, (0.9, 2.4)).row(2, 0.3, 0, 2.0),
            box(LAMP, (-3.0, 2.6), 0.45, (15.9, 16.75)).at(0, 9.4).paired(),
            jet.turned(pitch=-100).at(-6.4, 4.4, 7.6).paired(),
        ),
    )


def _pelvis() -> Shape:
    hips = [(-3.4, 1.4, -1.8, 2.0), (-0.4, 4.8, -3.4, 3.2), (2.4, 4.6, -3.0, 3.2)]
    guard = plate(PEARL, 0.55, [(-2.8, 2.4), (2.6, 2.4), (2.2, -1.6), (-0.6, -3.6), (-2.8, -1.4)], 0.35)
    return group(
        hull(LIVERY, hips, 1.2).upright(),
        details(guard.turned(roll=16).at(0, 6.0).paired(), box(LAMP, (3.0, 3.6), 1.3, (0.5, 1.8))),
    )


def _upper_arm() -> Shape:
    return hull(PEARL, [(-0.5, 2.0, -2.0, 2.0), (4.5, 2.4, -2.5, 2.2), (9.8, 1.5, -1.5, 1.5)], 0.9)


def _forearm() -> Shape:
    bracer = [(-1.2, 1.2, -0.4, 2.2), (2.0, 2.3, -2.1, 2.7), (8.0, 1.6, -1.5, 1.7)]
    return group(
        hull(LIVERY, bracer, 0.9),
        details(
            hull(CARBON, [(8.0, 1.2, -1.1, 1.2), (9.6, 1.7, -1.5, 1.6), (11.8, 1.4, -1.3, 1.0)], 0.6),
            hull(LAMP, [(2.4, 0.5, 2.0, 2.8), (7.0, 0.4, 1.2, 2.05)], 0.0),
        ),
    )


def _thigh() -> Shape:
    muscle = [(-1.0, 2.2, -2.2, 2.2), (13.8, 1.7, -1.7, 1.7)]
    armour = [(1.0, 2.7, -2.7, 3.0), (4.0, 3.3, -3.4, 3.8), (11.0, 2.45, -2.4, 2.9)]
    return group(hull(CARBON, muscle, 0.0), hull(LIVERY, armour, 1.2))


def _shin() -> Shape:
    greave = [(0.6, 2.0, -1.9, 2.0), (4.4, 2.7, -3.6, 2.4), (10.6, 1.7, -1.8, 1.7), (13.2, 2.2, -2.3, 2.3)]
    knee = [(-2.8, 0.9, 2.4, 3.4), (-0.2, 2.1, 0.6, 3.8), (3.6, 1.2, 1.4, 2.9)]
    return group(
        hull(LIVERY, greave, 1.1),
        details(hull(PEARL, knee, 0.8), hull(CORE, [(4.8, 0.45, 1.5, 2.55), (10.2, 0.3, 1.0, 1.95)], 0.0)),
    )


def _foot() -> Shape:
    """The ankle is the origin, and the sole lies 3.5 below."""
    boot = [(-3.0, 1.8, -3.5, -0.6), (0.8, 2.3, -3.5, 0.8), (4.4, 2.3, -3.5, -1.2), (7.0, 1.3, -3.5, -2.4)]
    toe = [(2.6, 1.7, -2.0, 0.2), (6.6, 1.2, -3.0, -1.8)]
    return group(hull(SLATE, boot, 0.7), details(hull(PEARL, toe, 0.0)))
