"""The eight weapons. The origin is on the barrel's axis, above the grip.

The holder sees the back, the top and the left side, so the detail is there. A weapon's moving part is the
model `NAME.action`; `view.inventory` says how it moves.
"""

from overtick_client.view.models.kit import Shape, ball, box, details, group, hoop, hull, lathe, plate, rod
from overtick_client.view.models.paints import (
    ACCENT,
    BRASS,
    CARBON,
    CORE,
    EMBER,
    INK,
    LAMP,
    SHELL,
    SLATE,
    STEEL,
)


def weapon_parts() -> dict[str, Shape]:
    parts = {}
    for build in (maul, stinger, scatter, arc, lance, rocket, mortar, pulse):
        parts[build.__name__], parts[f"{build.__name__}.action"] = build()
    return parts


def maul() -> tuple[Shape, Shape]:
    """A powered ram: three jaws, and a toothed hammer head that punches out between them."""
    jaw = plate(SHELL, 1.5, [(1, 2.2), (3, 4.5), (10, 5.0), (15.5, 3.9), (10.5, 3.5), (8, 2.2)], 0.4)
    inlay = plate(LAMP, 0.35, [(4, 4.2), (4, 4.72), (10, 5.15), (13.6, 4.42), (10, 4.2)], 0.0)
    body = group(
        hull(
            SLATE, [(-6, 1.6, -1.6, 1.4), (-3.5, 2.7, -2.6, 2.6), (7, 2.9, -2.8, 2.8), (8.5, 2, -2, 2)], 1.0
        ),
        group(jaw, details(inlay)).around(3),
        hull(ACCENT, [(-4.6, 1.0, 1, 2.4), (-2.8, 1.7, 1, 3.2), (0.6, 1.7, 1, 3.3), (1.8, 1.2, 1, 2.6)], 0.5),
        _grip(),
        details(_vents(-2.6, 2.78, -0.9, 4), _gauge(-6.0, 0.0, 1.0)),
    )
    head = lathe(
        6, STEEL, (12, 0), (12, 2.0), ACCENT, (13.2, 3.1), (16, 3.1), LAMP, (16.7, 3.1), CARBON, (18.6, 3.3),
        STEEL, (19.8, 2.5), CORE, (20.2, 0), smooth=False,
    )  # fmt: skip
    tooth = plate(STEEL, 0.5, [(17.2, 2.2), (17.2, 3.5), (19.5, 3.6), (22.5, 2.0)], 0.0)
    return body, group(rod(STEEL, (2, 12), 1.2), head, details(tooth.around(6), _coils(9.2, 1.7, 3, 1.0)))


def stinger() -> tuple[Shape, Shape]:
    """A rotary gun with three barrels, a top rail and a side drum."""
    cowl = [
        (-5.5, 0.4), (-3.6, 2.7), (5.5, 2.9), (10.5, 1.9), (10.5, 0.6), (4.5, 0.6), (3, -0.8), (-4.2, -0.8),
    ]  # fmt: skip
    drum = lathe(
        12, CARBON, (0, 2.3), (1.2, 2.3), STEEL, (1.6, 1.9), LAMP, (1.6, 1.5), SLATE, (1.9, 1.2), (1.9, 0)
    )
    body = group(
        hull(CARBON, [(-8, 1.0, -1.6, 1.0), (-5, 1.7, -2.2, 1.8), (11, 1.7, -2.2, 1.7)], 0.6),
        plate(SHELL, 2.15, cowl, 0.55),
        hull(ACCENT, [(-3.2, 0.9, 2, 3.0), (-2, 1.1, 2, 3.4), (5.5, 1.1, 2, 3.4), (10.8, 0.8, 1, 2.3)], 0.35),
        drum.turned(90).at(6.8, 1.5, -1.9),
        _grip(),
        details(
            _vents(-2.6, 2.15, 0.9, 5),
            box(INK, (-1, -0.5), 0.75, (3.3, 3.6)).row(5, 1.3),
            _sight(-2.2, 3.3),
            _gauge(-8.0, -0.2, 0.7),
        ),
    )
    barrel = lathe(6, STEEL, (11, 0.62), (22, 0.62), CARBON, (22, 0.8), (24.5, 0.8), EMBER, (24.5, 0))
    clamp = lathe(
        9, SLATE, (0, 0), (0, 1.7), STEEL, (0.3, 2.0), ACCENT, (1.3, 2.0), STEEL, (1.6, 1.7), (1.6, 0)
    )
    return body, group(
        barrel.at(0, 0, 1.1).around(3), clamp.at(19.5), details(clamp.at(12), rod(LAMP, (11, 20), 0.5, 4))
    )


def scatter() -> tuple[Shape, Shape]:
    """Two wide bores side by side under a heat shield, with a pump and spare shells."""
    receiver = [(-8.5, 1.1, -2.6, 0.2), (-4.5, 2.3, -2.2, 1.9), (-2, 2.8, -2.2, 2.3), (5.5, 2.9, -2.2, 2.3)]
    bore = lathe(
        10, STEEL, (5, 1.35), (18, 1.35), CARBON, (18.4, 1.75), (21.5, 1.75), LAMP, (21.9, 1.6), INK, (20, 0)
    )
    shell = lathe(6, BRASS, (-1.5, 0), (-1.5, 0.55), (-0.7, 0.55), ACCENT, (1.3, 0.5), (1.3, 0))
    body = group(
        hull(SLATE, receiver, 0.9),
        hull(SHELL, [(-4.8, 1.1, 1, 2.4), (-2.2, 1.8, 1, 2.9), (4, 1.8, 1, 2.9), (7, 1.5, 1, 2.4)], 0.4),
        bore.at(0, 1.45).paired(),
        hull(ACCENT, [(5.5, 3.1, -0.4, 1.9), (11, 3.1, 0.2, 1.9), (16.5, 1.0, 0.9, 1.8)], 0.7),
        _grip(),
        details(
            shell.upright().turned(pitch=-12).at(-1.2, 3.1, -0.3).row(4, 1.35),
            box(INK, (7.4, 8.1), 1.7, (1.8, 1.97)).row(3, 1.4),
            box(LAMP, (-1.8, 3.8), 0.2, (2.8, 2.97)).at(0, 0.9).paired(),
            plate(LAMP, 0.18, [(19, 1), (20.4, 2.7), (21, 2.7), (21, 1)], 0.0),
            _sight(-2.6, 2.7),
        ),
    )
    pump = hull(
        CARBON,
        [(9, 2.4, -3.0, -0.6), (10, 3.0, -3.4, -0.4), (16, 3.0, -3.2, -0.4), (17, 2.3, -2.6, -0.6)],
        0.8,
    )
    return body, group(pump, details(_vents(11, 3.0, -1.6, 4)))


def arc() -> tuple[Shape, Shape]:
    """A bare coil between a ceramic dynamo and three claws."""
    dynamo = lathe(
        12, LAMP, (-6.6, 0), (-6.6, 0.9), CARBON, (-7, 1.1), (-6.4, 1.9), SHELL, (-4.2, 2.8), (-1.5, 3.0),
        INK, (-1.1, 3.0), ACCENT, (1.2, 3.0), INK, (1.6, 3.0), SHELL, (3.5, 2.9), STEEL, (5, 2.1), (5, 0),
    )  # fmt: skip
    spar = [(2, 2.6), (3.5, 3.7), (13, 3.5), (16, 4.2), (23.5, 1.6), (16.2, 2.8), (13, 2.4), (6, 2.7)]
    rib = plate(CARBON, 0.7, [(-6.6, 1.6), (-4.4, 3.2), (2.4, 3.4), (3.6, 2.6)], 0.2)
    fin = group(rib, box(LAMP, (-3.4, -2.7), 0.35, (3.0, 3.42)).row(4, 1.3, 0, 0.035))
    tip = plate(CORE, 0.2, [(17, 2.4), (17, 3.2), (24.2, 1.3)], 0.0)
    body = group(
        dynamo,
        rod(CORE, (5, 15), 0.8, 6),
        details(fin.turned(roll=-50).paired()),
        lathe(8, STEEL, (13.5, 0), (13.5, 2.2), (14.6, 2.5), CARBON, (16.5, 1.0), CORE, (20, 0)),
        group(plate(SLATE, 0.6, spar, 0.25), details(tip, box(LAMP, (4.5, 12), 0.15, (3.2, 3.75)))).around(3),
        _grip(),
    )
    blade = box(BRASS, (5.4, 13.2), 0.18, (1.3, 2.15))
    return body, group(_coils(6.4, 1.9, 4, 1.9), details(blade.around(4)))


def lance() -> tuple[Shape, Shape]:
    """Two long rails with the charge burning between them, and a scope."""
    transform = [(-9, -2.6), (-8.4, 0.6), (-4, 1.9), (6, 1.9), (9, 0.2), (7, -2.0), (-3, -1.8), (-5.5, -2.8)]
    rail = hull(
        SHELL, [(5, 0.6, -1.3, 1.3), (9, 0.75, -1.5, 1.5), (22, 0.6, -0.9, 0.9), (29, 0.2, -0.5, 0.1)], 0.4
    )
    scope = lathe(
        10, LAMP, (-2.7, 0), (-2.7, 0.75), STEEL, (-3.1, 0.9), (-3.1, 1.1), CARBON, (-1.6, 1.1), (-0.8, 0.75),
        (3.5, 0.75), ACCENT, (4.6, 1.2), CARBON, (6.6, 1.2), LAMP, (6.4, 0),
    )  # fmt: skip
    body = group(
        plate(SLATE, 1.6, transform, 0.5),
        plate(
            ACCENT, 1.85, [(-3.5, 1.2), (4.8, 1.2), (6.6, -0.2), (1.5, -0.2), (0.5, -1.0), (-4.8, -1.0)], 0.25
        ),
        rail.at(0, 1.65).paired(),
        rod(CORE, (8, 25), 0.42, 6),
        scope.at(0, 0, 3.3),
        _grip(),
        details(
            box(STEEL, (-0.6, 0.4), 0.5, (1.8, 2.8)).row(2, 2.8),
            _vents(-3.2, 1.85, 0.1, 3),
            box(LAMP, (10, 21), 0.1, (-0.15, 0.15)).at(0, 2.33).paired(),
        ),
    )
    collar = lathe(
        6, CARBON, (0, 1.0), (0, 2.0), LAMP, (0.3, 2.15), SLATE, (1.2, 2.15), (1.4, 1.0), smooth=False
    )
    return body, group(collar.at(10.5), details(collar.at(14).row(2, 3.5)))


def rocket() -> tuple[Shape, Shape]:
    """A heavy tube with a flared mouth, armour plates and an exhaust."""
    tube = lathe(
        12, CORE, (-6.8, 0), EMBER, (-7.2, 1.3), INK, (-8.4, 1.7), STEEL, (-8.4, 2.1), SLATE, (-6, 2.6),
        CARBON, (14, 2.6), STEEL, (14.5, 3.1), LAMP, (15.2, 3.1), ACCENT, (16, 3.6), (20, 3.8),
        STEEL, (21.5, 3.3), (21.5, 2.7), INK, (17, 2.2), (17, 0),
    )  # fmt: skip
    armour = hull(
        SHELL, [(-5.6, 0.9, 2.0, 2.8), (-3.5, 1.55, 2.0, 3.4), (5, 1.55, 2.0, 3.4), (7, 1.0, 2.0, 2.9)], 0.45
    )
    keel = [(-4.5, 2.4), (-2.5, 4.0), (6, 4.0), (8, 3.4), (13.5, 3.4), (14.5, 2.4)]
    body = group(
        tube,
        armour.turned(roll=-62).paired(),
        plate(ACCENT, 0.95, keel, 0.35),
        _grip().at(0, 0, -0.8),
        details(
            _charge_panel().turned(roll=-62).paired(),
            box(INK, (3.4, 3.65), 0.98, (2.6, 4.03)).row(2, 0.8),
            box(INK, (8.8, 9.3), 0.6, (3.3, 3.46)).row(4, 1.1),
            _sight(-1.6, 3.9),
            plate(STEEL, 0.25, [(16.5, 3.4), (18.8, 4.9), (20, 4.9), (20.4, 3.4)], 0.0).around(4),
        ),
    )
    chamber = hull(STEEL, [(7.6, 0.4, 2.2, 2.8), (8.4, 0.55, 2.2, 3.05), (13.4, 0.55, 2.2, 3.05)], 0.2)
    return body, group(lathe(12, EMBER, (8.2, 2.65), (13, 2.65)), details(chamber.around(8)))


def mortar() -> tuple[Shape, Shape]:
    """A stubby barrel on a revolving drum of six grenades."""
    strap = [
        (-6.5, -1.5), (-5.5, 1.6), (-1.5, 3.9), (10, 3.9), (13, 2.2), (9.5, 2.2), (9, 3.0), (0.4, 3.0),
        (0.4, -2.6), (-3, -2.6),
    ]  # fmt: skip
    barrel = lathe(
        8, SLATE, (9, 0), (9, 3.0), (10.4, 2.2), CARBON, (15, 2.2), LAMP, (15.5, 2.2), SHELL, (16, 2.8),
        (19.5, 2.8), STEEL, (20.2, 2.3), INK, (17, 1.6), (17, 0), smooth=False,
    )  # fmt: skip
    body = group(
        plate(SHELL, 1.15, strap, 0.4),
        hull(SLATE, [(-7.5, 1.0, -1.8, 0.2), (-3.5, 1.7, -2.2, 1.2), (0.6, 1.8, -2.4, 1.4)], 0.6),
        barrel,
        _grip().at(-1.5),
        details(
            hull(ACCENT, [(-1.2, 0.55, 3, 4.1), (9.8, 0.55, 3, 4.1)], 0.15),
            _sight(-0.8, 4.0),
            plate(LAMP, 0.2, [(17, 2.4), (18.6, 4.2), (19.2, 4.2), (19.2, 2.4)], 0.0),
            _vents(-3.2, 1.75, -0.5, 3),
            plate(ACCENT, 1.2, [(-4.6, 1.3), (-3.6, 1.3), (-1.0, 2.9), (-2.0, 2.9)], 0.0),
        ),
    )
    chamber = lathe(
        8, CORE, (0.7, 0), (0.7, 0.5), BRASS, (0.9, 0.95), STEEL, (1.6, 1.2), ACCENT, (6.2, 1.2),
        CARBON, (8.6, 1.2), (9, 0),
    )  # fmt: skip
    return body, group(rod(CARBON, (1.5, 8.8), 2.6, 6), details(chamber.at(0, 2.3).around(6)))


def pulse() -> tuple[Shape, Shape]:
    """A ball of plasma, caged between two swept shells."""
    tail = [(-8, 0.7, -1.0, 0.6), (-5, 2.2, -2.0, 2.0), (0, 2.9, -2.4, 2.7), (2.6, 2.4, -2.2, 2.3)]
    nose = lathe(
        10, SLATE, (8, 0), (8, 2.2), STEEL, (8.8, 2.6), ACCENT, (12, 2.3), CARBON, (16, 1.4),
        LAMP, (16.6, 1.4), STEEL, (18, 1.7), CORE, (17, 0),
    )  # fmt: skip
    wing = plate(
        SHELL,
        1.0,
        [(-2, 2.2), (1.5, 3.7), (8, 4.0), (15, 2.9), (20, 1.9), (12, 2.1), (8.5, 3.1), (2.5, 2.9)],
        0.3,
    )
    body = group(
        hull(SLATE, tail, 1.3),
        hull(ACCENT, [(-6.6, 0.5, 0, 1.6), (-4.6, 1.1, 0, 2.5), (0, 1.3, 0, 3.2), (2.8, 0.8, 0, 2.9)], 0.5),
        nose,
        wing.turned(roll=-105).paired(),
        ball(LAMP, 2.1).at(5.3),
        _grip(),
        details(
            box(CORE, (-3.4, -2.9), 0.5, (2.2, 2.85)).row(3, 1.1, 0, 0.16),
            plate(STEEL, 0.3, [(9, 2.2), (11, 3.5), (13, 3.3), (15.5, 1.3)], 0.0),
            _gauge(-8.0, -0.2, 0.5),
        ),
    )
    rib = plate(CARBON, 0.3, [(2.6, 1.6), (4, 2.65), (6.6, 2.65), (8, 1.6), (6.4, 2.2), (4.2, 2.2)], 0.0)
    return body, group(hoop(CORE, 2.35, 0.25).at(5.3), details(rib.around(5)))


def _charge_panel() -> Shape:
    recess = box(INK, (-2.7, 4.3), 0.62, (3.3, 3.44))
    seam = hull(SLATE, [(-3.5, 1.58, 2.0, 3.43), (-3.2, 1.58, 2.0, 3.43)], 0.45)
    return group(recess, seam, box(LAMP, (-2.3, -1.3), 0.34, (3.3, 3.5)).row(5, 1.3))


def _grip() -> Shape:
    guard = [(1, -2), (4.4, -2), (3.8, -4.4), (0.4, -4.6), (0.6, -4.1), (3.3, -3.9), (3.6, -2.4)]
    handle = plate(CARBON, 0.95, [(-1.8, -1.5), (1.4, -1.5), (-0.4, -7.2), (-3.6, -7.0)], 0.0)
    return group(handle, details(plate(STEEL, 0.3, guard, 0.0)))


def _vents(x: float, y: float, z: float, count: int) -> Shape:
    """Slanted glowing slots in both flanks."""
    slot = plate(LAMP, 0.06, [(0, -0.55), (0.4, -0.55), (0.85, 0.55), (0.45, 0.55)], 0.0)
    recess = plate(INK, 0.03, [(-0.45, -0.8), (count - 0.35, -0.8), (count + 0.3, 0.8), (0.2, 0.8)], 0.0)
    return group(slot.row(count, 1.0), recess).at(x, y, z).paired()


def _sight(x: float, z: float) -> Shape:
    post = plate(CARBON, 0.22, [(0, 0), (0.2, 0.9), (0.7, 0.9), (1.6, 0)], 0.0)
    return group(post, box(CORE, (0.0, 0.3), 0.12, (0.5, 0.75))).at(x, 0.55, z).paired()


def _gauge(x: float, z: float, radius: float) -> Shape:
    return lathe(8, LAMP, (-0.2, 0), (-0.2, radius * 0.65), STEEL, (-0.3, radius * 0.8), (0, radius)).at(
        x, 0, z
    )


def _coils(x: float, radius: float, count: int, step: float) -> Shape:
    return hoop(LAMP, radius, 0.3, 10).at(x).row(count, step)
