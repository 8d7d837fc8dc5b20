"""World 5, Signal Crown: a station in orbit. Its idea is the rocket jump.

Three arms leave a hub. Each ends at a key and a teleporter back, and three doors bar the way up the mast.
"""

from ..kit.course import Stage, chain, checkpoint, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, press, spikes
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Point, Skin, group
from ..kit.play import item, light, teleporter, weapon
from ..kit.solids import beam, box, lathe, plate, prism
from ..kit.structures import border, halo, inlay
from ..kit.terrain import Terrain
from ..kit.writer import Design

LAND = Terrain("hex", "floor_light", "trim", "wall", "wall_dark", depth=0.45, taper=0.4)
HUB_RADIUS = 640


def supplies(x: float, y: float, z: float) -> Part:
    """Rocket jumps cost rockets and health."""
    return weapon("rocket", x, y, z, (0, 70)) + item("item_health_large", x, y - 70, z)


def wings(x: float, y: float, z: float) -> Part:
    """A satellite."""
    body = lathe(
        0, [(80, 56, "metal"), (140, 56, "wall"), (16, 56, "glow"), (60, 20, "metal"), (200, 0, "metal")], 6
    )
    panel = group(
        plate(rect(90 + 170 * i, 70, 250 + 170 * i, 230), -3, 3, Skin("metal", "metal", "metal", "screen"))
        for i in range(2)
    )
    return (body + (panel + beam((50, 0, 156), (430, 0, 156), 12, 12, "metal")).both_ends()).at(x, y, z, x)


def cliff(rise: float, length: float = 448) -> Stage:
    """A wall that only a rocket jump climbs, with a mark where to fire."""
    floor = (
        LAND.path(length, 320)
        + supplies(90, 0, 0)
        + border(polygon(48), 6, 0, "glow_red").at(length - 112, 0)
    )
    tower = prism(chamfered(length, -192, length + 320, 192, 32), -32, rise - 32, "wall_accent")
    tower += prism(chamfered(length, -192, length + 320, 192, 32), rise - 32, rise, Skin("hex", "trim2"))
    arrow = (
        plate([(0, rise - 76), (48, rise - 124), (48, rise - 100), (0, rise - 52)], 0, 2, "glow_white")
        .both_ends()
        .ghost()
    )
    base = LAND.isle(chamfered(length, -192, length + 320, 192, 32), -32) + light(
        length - 80, 0, rise, 380, "cool"
    )
    return Stage(
        floor.part + tower + base + arrow.at(length, 0, 0, 90) + treasure(length + 160, 0, rise),
        (length + 320, 0, rise),
    )


def chasm(gap: float) -> Stage:
    """Too wide for anything but a rocket jump at a run."""
    floor = LAND.path(576, 320) + supplies(90, 0, 0) + border(polygon(48), 6, 0, "glow_red").at(500, 0)
    return chain(Stage(floor.part, (576 + gap, 0, 0)), LAND.path(512, 384) + treasure(300, 0))


def arm(colour: str, yaw: float, *stages: Stage) -> Part:
    """Stages that leave the hub along `yaw`, and end at a key and the way back."""
    way = chain(*stages)
    x, y, z = way.end
    home: Point = (-HUB_RADIUS + 400 - x, -y, -z)
    end = (
        LAND.court(224).part
        + key_shrine(colour).at(170, 0)
        + teleporter((380, 0, 0), 180, home, 180, f"glow_{colour}")
    )
    sign = inlay(rect(-300, -12, 0, 12), 0, f"glow_{colour}")
    return (way.part + way.after(end) + sign).at(HUB_RADIUS, 0).turned(yaw)


def red_arm() -> Part:
    presses = group(press(192, 0.33 * index, 0.8).at(260 + 300 * index, 0) for index in range(3))
    gauntlet = LAND.path(1400) + presses + spikes(96, 192).at(1160, 0) + trail((410, 0, 0), (710, 0, 0), 2)
    return arm("red", 90, gauntlet + wings(700, 800, 0), LAND.camp(), cliff(192))


def green_arm() -> Part:
    nest = LAND.isle(polygon(96, 6), 96) + enemy("turret", 0, 0, 96)
    ferry = LAND.ferry(800, 0, 128, 200) + nest.at(900, 480).both_sides()
    run = (
        LAND.path(1152, 384)
        + patrol((200, -140, 0), (200, 140, 0))
        + hint(400, 0, 0, "Strafe-jump, or use a rocket.", 384)
    )
    return arm(
        "green",
        -90,
        ferry,
        LAND.camp(),
        Stage(run.part + wings(600, -800, 100), (1152 + 272, 0, 0)),
        LAND.path(384, 384) + treasure(200, 0),
    )


def blue_arm() -> Part:
    words = hint(200, 0, 0, "Run, then jump and fire at your feet at the edge: the blast carries you over.")
    stones = LAND.stones([(160, 0, 24), (176, 80, 24), (176, -80, 24)], 64, 160)
    return arm(
        "blue",
        45,
        LAND.path(512),
        stones,
        LAND.camp() + LAND.hideout("item_treasure").at(208, -208, 0, -90),
        chasm(384) + words,
    )


def hub() -> Stage:
    """A floor under a hanging core, which the arms and the doors all leave."""
    core = lathe(
        0,
        [
            (200, 130, "glow2"),
            (32, 170, "metal"),
            (200, 170, "wall"),
            (16, 170, "glow"),
            (500, 0, "wall_accent"),
        ],
    ).at(0, 0, 300)
    joints = [(590, 650, 0), (560, 640, 380), (170, 170, 700)]
    rib = group(
        plate(
            [(in0, z0), (out0, z0), (out1, z1), (in1, z1 - 48)]
            if z0
            else [(in0, 0), (out0, 0), (out1, z1), (in1, z1)],
            -16,
            16,
            Skin("wall", "glow2", "glow2", "wall"),
        )
        for (in0, out0, z0), (in1, out1, z1) in zip(joints, joints[1:], strict=False)
    )
    rings = (
        halo(420, 14, 14, "glow", 16).at(0, 0, 860)
        + inlay(polygon(220), 0, "floor_accent")
        + border(polygon(228), 8, 0, "glow2")
    )
    words = hint(-480, 0, 0, "Three arms, three keys. The doors to the mast are straight ahead.", 520)
    inside = (
        core
        + rib.turned(22.5).around(8)
        + rings
        + words
        + checkpoint(0, 0, 0, 900)
        + supplies(0, 0, 0)
        + light(0, 0, 240, 800, "violet")
    )
    return LAND.court(HUB_RADIUS) + (inside + red_arm() + green_arm() + blue_arm()).at(HUB_RADIUS, 0)


def guard_deck() -> Stage:
    pylon = lathe(56, [(140, 40, "wall"), (12, 40, "glow2"), (60, 0, "metal")], 4)
    guards = (
        group(enemy("chaser", 280, y, 0) for y in (-160, 0, 160))
        + pylon.at(230, 0).turned(45).around(4)
        + treasure(0, 300).both_sides()
    )
    loft = LAND.isle(polygon(96), 208).at(0, 440) + secret(0, 440, 208)
    return chain(
        LAND.path(320) + item("item_shield", 260, 0, 0),
        LAND.court(448, -90) + (guards + loft + light(0, 0, 200, 600, "cool")).at(448, 0),
    )


def mast() -> Part:
    """The signal, behind the exit."""
    shaft = [
        (500, 150, "wall_dark"),
        (24, 150, "glow"),
        (900, 70, "wall"),
        (60, 150, "metal"),
        (140, 150, "glow2"),
        (900, 0, "wall_accent"),
    ]
    rings = group(
        halo(radius, 20, 20, "glow", 16).at(0, 0, z) for radius, z in ((560, 1100), (420, 1400), (280, 1700))
    )
    return (lathe(0, shaft) + rings + box(-8, -8, 2400, 8, 8, 3000, "glow_white")).at(1200, 0, -800)


def design() -> Design:
    words = hint(220, 0, 0, "Rocket jump: run at the mark, look straight down, then jump and fire together.")
    doors = chain(*(LAND.gatehouse(colour) for colour in ("red", "green", "blue")))
    layers = laid_out(
        {
            "Dock": chain(
                LAND.start() + wings(700, 800, 100),
                cliff(128) + words,
                LAND.camp(),
                cliff(176) + wings(200, -800, 0),
            ),
            "Hub": chain(LAND.path(384), hub()),
            "Doors": chain(LAND.path(256), doors, LAND.camp(), guard_deck(), LAND.camp()),
            "Mast": chain(
                cliff(208), chasm(416) + wings(600, 900, 0), LAND.camp(90), cliff(224), LAND.finish() + mast()
            ),
        }
    )
    keys = {"message": "Signal Crown", "_modes": "expedition", "_players": 4, "_sky": "space"}
    return Design({**keys, "_accent": "255 70 170", "_accent2": "70 220 255"}, layers)
