"""Models of enemies, landmarks and the pads under pickups. A standing model has its foot at the origin."""

from overtick_client.view.models.kit import Shape, ball, box, details, group, hoop, hull, lathe, plate
from overtick_client.view.models.paints import CARBON, CORE, INK, LAMP, LIVERY, PEARL, SLATE, STEEL


def creature_parts() -> dict[str, Shape]:
    return {
        "patroller": _patroller(),
        "crab_thigh": hull(SLATE, [(-1, 1.8, -1.8, 1.8), (5, 2.0, -1.6, 2.4), (12, 1.3, -1.3, 1.3)], 0.7),
        "crab_shin": hull(
            LIVERY, [(-3, 0.8, 0.4, 2), (1.5, 2.5, -2, 3), (9, 1.6, -1, 2.6), (19, 0.3, -0.3, 0.3)], 0.9
        ),
        "chaser": _chaser().scaled(1, 1.35, 1),
        "chaser.wheel": _saw_wheel().scaled(1, 1.6, 1),
        "turret": _turret_base(),
        "turret.head": _turret_head(),
        "turret.guns": _turret_guns(),
    }


def landmark_parts() -> dict[str, Shape]:
    return {
        "pad": lathe(
            8, SLATE, (0, 17), (1.6, 15), LAMP, (1.6, 13.4), CARBON, (1.0, 12), (1.0, 0), smooth=False
        ).upright(),
        "beacon": _beacon(),
        "gate": _gate(),
        "spike": lathe(4, SLATE, (0, 5), (4, 3.2), STEEL, (12, 1.2), LAMP, (18, 0), smooth=False).upright(),
    }


def _eye(radius: float) -> Shape:
    return lathe(
        8,
        STEEL,
        (-2, radius * 1.4),
        (0.4, radius * 1.3),
        INK,
        (0, radius),
        LAMP,
        (0.7, radius * 0.6),
        CORE,
        (1.1, 0),
    )


def _patroller() -> Shape:
    """The shell of a four-legged crab, about its centre."""
    shell = [(-14, 5, 0, 3.5), (-8, 11, -1, 9), (4, 12.5, -1, 10.5), (12, 9, 3.4, 7.6), (16.5, 5, 3.6, 5)]
    belly = [(-11, 5, -4, 0), (-4, 9, -7, 0), (7, 9, -7, 4), (13, 6, -3.6, 4)]
    tusk = plate(PEARL, 1.0, [(9, -2.6), (16, -4), (21, 0.4), (17.4, -6.6), (9, -6)], 0.4)
    return group(
        hull(LIVERY, shell, 3.6),
        hull(CARBON, belly, 2.0),
        _eye(2.6).at(13.2, 0, 0.4),
        tusk.turned(-8).at(0, 8).paired(),
        details(
            hull(PEARL, [(-12, 1.4, 2, 6), (-8, 2.6, 2, 9.8), (4, 3, 2, 11.3), (13, 1.4, 4, 7.8)], 0.8),
            box(LAMP, (-5.6, -4), 1.6, (8, 9.7)).row(3, 3.4, 0, 0.42).at(0, 5.6).paired(),
        ),
    )


def _chaser() -> Shape:
    """A hunched rider of one saw wheel, about the axle."""
    cowl = [(-15, 1.5, 8, 11), (-8, 7, 7, 19), (3, 8, 10, 22), (13, 5.4, 12, 19), (20, 1.6, 13, 14.6)]
    fork = plate(SLATE, 1.3, [(-3, -2.4), (2.4, -2.4), (7, 13), (-6, 13)], 0.5)
    blade = plate(PEARL, 0.7, [(0, 12), (3, 15), (13, 9), (24, -3), (12, 4.4)], 0.3)
    horn = plate(PEARL, 0.7, [(7, 19), (1, 19), (-6, 24), (-13, 31), (-2, 26.4)], 0.3)
    return group(
        hull(LIVERY, cowl, 2.6),
        hull(CORE, [(9, 6.0, 11, 13.6), (17.6, 2.4, 11.6, 13.4)], 0.0),
        group(fork.at(0, 5.2), blade.turned(10).at(0, 7.6), horn.turned(roll=-12)).paired(),
        details(
            _eye(1.8).turned(90).at(0, 7).paired(), hull(CARBON, [(6, 5, 7.6, 11), (17, 1.6, 10, 11.6)], 1.0)
        ),
    )


def _saw_wheel() -> Shape:
    tyre = lathe(
        12, SLATE, (-2, 0), (-2.6, 7.4), LAMP, (-2.8, 9), CARBON, (-2.2, 12), (2.2, 12), (2.8, 9),
        LAMP, (2.6, 7.4), SLATE, (2, 0),
    )  # fmt: skip
    tooth = plate(STEEL, 0.6, [(-3.4, 11), (2.4, 15), (3, 11)], 0.0).turned(90)
    return group(tyre, tooth.around(8)).turned(90)


def _turret_base() -> Shape:
    column = lathe(
        6, SLATE, (0, 13), (3, 12), LAMP, (4, 10.6), CARBON, (7, 6), (17, 4.4), STEEL, (19, 7), (21, 0),
        smooth=False,
    )  # fmt: skip
    foot = plate(LIVERY, 2.2, [(0, 19), (3, 18), (13, 4), (0, 4)], 0.7)
    return group(column, foot.around(3)).upright()


def _turret_head() -> Shape:
    cheek = plate(LIVERY, 1.8, [(-11, 0), (-7, 7.4), (5, 7.4), (10, 2), (7, -6), (-7, -6)], 0.9)
    return group(
        ball(SLATE, 8.6),
        hull(LIVERY, [(-10, 3, 1, 5), (-4, 5.4, 4, 9.6), (4, 5.4, 5, 9.6), (11.5, 3.6, 4.6, 6)], 1.5),
        _eye(3.0).at(8.4),
        cheek.at(0, 9.4).paired(),
        details(box(LAMP, (-5, -3.8), 11.3, (1, 5)).row(3, 2.6)),
    )


def _turret_guns() -> Shape:
    barrel = lathe(
        8, STEEL, (4, 1.6), (17, 1.6), CARBON, (17.4, 2.4), (22, 2.4), LAMP, (22.6, 1.9), INK, (21, 0)
    )
    return barrel.at(0, 9.4, -1.6).paired()


def _beacon() -> Shape:
    """A checkpoint's cradle, over which a gem floats."""
    dais = lathe(6, SLATE, (0, 15), (3, 13), LAMP, (3, 11), CARBON, (5, 6), CORE, (6, 0), smooth=False)
    prong = plate(PEARL, 1.3, [(2, 7), (2, 12), (14, 14), (26, 9), (14, 10.6)], 0.5)
    return group(dais, prong.around(3)).upright()


def _gate() -> Shape:
    """The exit's ring, about its centre."""
    segment = plate(PEARL, 3.2, [(-9, 35.4), (9, 35.4), (10.6, 40), (5, 45), (-5, 45), (-10.6, 40)], 1.0)
    lamp = box(LAMP, (-3.5, 3.5), 2.6, (39, 41.4))
    return group(
        hoop(CORE, 35, 1.4, 24), hoop(SLATE, 40, 2.6, 24), group(segment.turned(90), details(lamp)).around(6)
    )
