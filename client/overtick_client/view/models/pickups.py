"""Models of pickups, flags and projectiles, each centred on the origin. They differ in shape and colour."""

from math import cos, radians, sin

from overtick_client.view.models.kit import (
    Point,
    Shape,
    ball,
    box,
    details,
    group,
    hoop,
    hull,
    lathe,
    plate,
    rod,
)
from overtick_client.view.models.paints import (
    BRASS,
    CARBON,
    CORE,
    EMBER,
    LAMP,
    LIVERY,
    PEARL,
    SLATE,
    STEEL,
    Paint,
)


def pickup_parts() -> dict[str, Shape]:
    return {
        "vial": _vial(),
        "medkit": _medkit(),
        "mega": group(_cross(CORE, 9.0, 2.6), _cross(LIVERY, 11.0, 1.8)),
        "orbit": group(
            hoop(LAMP, 15.5, 0.7, 16), details(box(PEARL, (-1.4, 1.4), 2.4, (14.2, 16.4), 0.5).around(4))
        ),
        "shard": _gem(4, 3.2, 7.5).scaled(0.5, 1.3, 1),
        "armor": _armor(),
        "heavy_armor": group(_armor(), _pauldron().paired()),
        "overdrive": _bolt(),
        "shield": _shield(),
        "treasure": _treasure(),
        "life": _heart(),
        "key": _key(),
        "flag_pole": _flag_pole(),
        "flag_cloth": _flag_cloth(),
        "flag_tip": plate(LIVERY, 0.25, [(0.3, 10), (-9, 9), (-2, 0), (-9, -9), (0.3, -10)], 0.0),
        "missile": _missile(),
        "grenade": _grenade(),
        **{f"ammo_{weapon}": group(_crate(), rounds) for weapon, rounds in _rounds().items()},
    }


def _cross(paint: Paint, reach: float, half_width: float) -> Shape:
    arm = reach * 0.36
    quarter = [(reach, -arm), (reach, arm), (arm, arm)]
    outline: list[Point] = []
    for _ in range(4):
        outline += quarter
        quarter = [(-z, x) for x, z in quarter]
    return plate(paint, half_width, outline, reach * 0.06)


def _polygon(sides: int, radius: float) -> list[Point]:
    angles = [radians(360 * (i + 0.5) / sides) for i in range(sides)]
    return [(radius * sin(angle), radius * cos(angle)) for angle in angles]


def _vial() -> Shape:
    ends = lathe(6, PEARL, (3.2, 0), (3.2, 3.2), (5, 3.2), (6.4, 0), smooth=False)
    return group(lathe(6, LAMP, (-3.2, 2.6), (3.2, 2.6)), ends, ends.turned(180)).turned(pitch=68)


def _medkit() -> Shape:
    clasp = box(SLATE, (-2.6, 2.6), 2.6, (8.2, 10.6), 0.6)
    return group(
        plate(PEARL, 2.0, _polygon(8, 10.6), 0.9),
        _cross(LAMP, 7.0, 2.9),
        details(clasp.turned(90).turned(roll=45).around(4).turned(90)),
    )


def _gem(sides: int, radius: float, reach: float) -> Shape:
    waist = reach * 0.12
    return lathe(
        sides, LIVERY, (-reach, 0), (-waist, radius), CORE, (waist, radius), EMBER, (reach, 0), smooth=False
    ).upright()


def _armor() -> Shape:
    vest = [(-10, 5, -3, 3.4), (-3, 6.4, -3.8, 4.2), (3, 9.4, -4.6, 5.8), (7.5, 9, -4.2, 4.4)]
    strap = hull(SLATE, [(-4.6, 2, 6, 8), (-2.5, 2, 6, 11.4), (2.5, 2, 6, 11.4), (4.8, 2, 6, 8)], 0.7)
    chevron = plate(CORE, 5.95, [(0, -1.4), (6, 2.2), (6, 4.2), (0, 1.2), (-6, 4.2), (-6, 2.2)], 0.0)
    return group(
        hull(LIVERY, vest, 2.2).upright(),
        strap.at(0, 6.2).paired(),
        chevron.turned(90).at(0.4),
        details(box(CARBON, (-4.0, 4.5), 6.4, (-8.6, -7.2), 0.5).row(2, 0, 0, 2.8)),
    )


def _pauldron() -> Shape:
    sections = [(0, 3.6, -1, 2.6), (3.5, 5, -3, 3), (7.5, 3, -4.4, -1.4)]
    return hull(LIVERY, sections, 1.4).turned(90).at(0, 7.6, 9)


def _bolt() -> Shape:
    outline = [(4.5, 13), (-7, -1.8), (-1.2, -1.8), (-4.5, -13), (7, 2.6), (1.2, 2.6)]
    return group(
        plate(LAMP, 1.8, outline, 0.5), plate(CORE, 2.2, [(x * 0.55, z * 0.55) for x, z in outline], 0.0)
    )


def _shield() -> Shape:
    outline = [
        (0, 11.5), (4, 9.4), (9, 9), (8.6, -1), (5.4, -7.6), (0, -12), (-5.4, -7.6), (-8.6, -1), (-9, 9),
        (-4, 9.4),
    ]  # fmt: skip
    layers = ((PEARL, 1.2, 1.0), (LAMP, 1.9, 0.76), (CORE, 2.5, 0.36))
    return group(
        *(
            plate(paint, width, [(x * size, z * size) for x, z in outline], 0.4)
            for paint, width, size in layers
        )
    )


def _treasure() -> Shape:
    cut = lathe(
        6, LIVERY, (-8, 0), (1.6, 6.6), CORE, (2.3, 6.6), EMBER, (5.6, 3.8), LAMP, (5.6, 0), smooth=False
    )
    return cut.upright()


def _heart() -> Shape:
    side = [(3, 8.4), (7.2, 8.4), (10.4, 4.8), (10, 0)]
    outline = [(0, 5.2), *side, (0, -10), *((-x, z) for x, z in reversed(side))]
    return group(
        plate(EMBER, 2.6, outline, 1.3), plate(CORE, 3.0, [(x * 0.4, z * 0.4) for x, z in outline], 0.0)
    )


def _key() -> Shape:
    bow = lathe(
        6, LIVERY, (-1.4, 3.6), (-1.4, 5.6), CORE, (0, 6.6), LIVERY, (1.4, 5.6), (1.4, 3.6), (-1.4, 3.6),
        smooth=False,
    )  # fmt: skip
    blade = [
        (-1.5, 2), (1.5, 2), (1.5, -5), (5, -5), (5, -7.2), (1.5, -7.2), (1.5, -9), (6, -9), (6, -11.4),
        (1.5, -11.4), (0, -13.4), (-1.5, -11.4),
    ]  # fmt: skip
    return group(
        bow.turned(90).at(0, 0, 7), plate(EMBER, 1.1, blade, 0.35), details(_gem(4, 1.8, 2.8).at(0, 0, 7))
    )


def _crate() -> Shape:
    """Its lid is at height 1."""
    return group(
        hull(
            SLATE, [(-8, 5.4, -4, 4), (-6.6, 6.8, -5, 5), (-0.2, 6.8, -5, 5), (1, 5.8, -4.2, 4.2)], 1.3
        ).upright(),
        box(LAMP, (-5.2, 5.2), 5.3, (-4.6, -2.4)),
        details(box(PEARL, (-3.0, 3.0), 7.1, (-6.2, -0.8), 0.5)),
    )


def _rounds() -> dict[str, Shape]:
    def cartridge(radius: float, height: float, nose: float) -> Shape:
        return lathe(
            6, BRASS, (0, radius), (height * 0.35, radius), LIVERY, (height, radius), LAMP, (height + nose, 0)
        )

    def cell(radius: float, height: float) -> Shape:
        return lathe(
            6,
            STEEL,
            (0, radius),
            (2, radius),
            CORE,
            (height - 1.5, radius),
            STEEL,
            (height, radius),
            (height, 0),
        )

    return {
        "stinger": cartridge(1.1, 5.5, 3).upright().at(0, -3.9).row(4, 0, 2.6),
        "scatter": cartridge(1.7, 6.5, 0).upright().at(0, -3.6).row(3, 0, 3.6),
        "arc": group(rod(STEEL, (0, 9), 1.0, 4), hoop(CORE, 3.6, 0.8, 8).at(2.6).row(3, 2.4)).upright(),
        "lance": cell(1.1, 12).upright().at(0, 2.2).paired(),
        "rocket": _missile().scaled(0.75, 0.75, 0.75).upright().at(0, 2.8, 5).paired(),
        "mortar": _grenade().scaled(0.8, 0.8, 0.8).at(0, 2.9, 3.6).paired(),
        "pulse": ball(LAMP, 4.0, 8).at(0, 0, 4),
    }


def _missile() -> Shape:
    body = lathe(
        8, CORE, (-9, 0), (-7, 1.7), SLATE, (-5.5, 2.3), PEARL, (3, 2.3), LIVERY, (6, 1.8), LAMP, (9, 0)
    )
    return group(
        body, details(plate(LIVERY, 0.25, [(-8, 4.6), (-5.8, 4.4), (-2, 2), (-6.4, 2)], 0.0).around(4))
    )


def _grenade() -> Shape:
    return lathe(
        8,
        STEEL,
        (-4.6, 0),
        (-3.8, 2.2),
        SLATE,
        (-1.1, 3.6),
        LAMP,
        (1.1, 3.6),
        SLATE,
        (3.8, 2.2),
        STEEL,
        (4.6, 0),
    )


def _flag_pole() -> Shape:
    """The pole stands on the origin."""
    pole = lathe(6, STEEL, (0, 0), (4, 1.1), (38, 1.1), LAMP, (66, 1.1), PEARL, (67, 2.4), (68.5, 0))
    return group(pole.upright(), _gem(4, 2.8, 6).at(0, 0, 74))


def _flag_cloth() -> Shape:
    """One of the strips that hinge into a waving banner, trailing along -X."""
    return group(
        box(LIVERY, (-8.3, 0.3), 0.25, (-10, 10)),
        plate(CORE, 0.4, [(-1, 0), (-4.4, 6), (-7.4, 6), (-4, 0), (-7.4, -6), (-4.4, -6)], 0.0),
        details(box(LAMP, (-8.3, 0.3), 0.4, (9.2, 10.2)).row(2, 0, 0, -19.4)),
    )
