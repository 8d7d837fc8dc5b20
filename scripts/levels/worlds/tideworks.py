"""World 2, Tideworks: flooded halls, one after another. Teaches lifts, buttons, swimming and moving platforms.

A slip only means a swim: every basin has steps back up to its near quay.
"""

from ..kit.course import Stage, checkpoint, enemy, hint, laid_out, patrol, secret, trail, train, treasure
from ..kit.obstacles import button, door, key_shrine
from ..kit.ornaments import louvre, rose, window
from ..kit.outlines import Outline, archway, chamfered, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, lift, light, machine, spawn, weapon
from ..kit.solids import beam, block, box, lathe, plate, prism, stairs
from ..kit.structures import border, bridge, column, deck, halo
from ..kit.walls import Facade, Gate, arcade, arch_band, fence, storey
from ..kit.writer import Design

BED, SURFACE, STOREY = -256, -32, 256
QUAY = Skin("floor_light", "wall_accent2")
FACADES = [
    Facade(STOREY, "brick", louvre("glow2"), glow="", bay_width=340),
    Facade(STOREY, "wall", window("glow_amber", panes=3), "glow2", bay_width=340),
    Facade(STOREY, "wall_accent2", window("glow_white"), "glow", bay_width=340),
]


def hall(length: float, width: float, turn: float = 0, floors_up: int = 0, first: bool = False) -> Stage:
    """A flooded hall with a quay and a checkpoint inside its door, which is at the origin.

    The way out is in the far wall, or in a side wall by the far end.
    """
    half, z = width / 2, floors_up * STOREY
    room = rect(32, -half, length - 32, half)
    end = (length - 192, (half + 32) * turn / 90, z) if turn else (length, 0, z)
    way_out = Gate(*end, turn, 160, 192, "glow2")
    gates = [way_out] if first else [way_out, Gate(0, 0, 0, 0, 160, 192)]
    storeys = max(floors_up + 1, 2)
    part = storey(room, BED, Facade(-BED, "wall_accent2", glow="", bay_width=9999))
    part += group(storey(room, STOREY * level, FACADES[level], gates) for level in range(storeys))
    part += box(0, -half, BED - 32, length, half, BED, "hex") + prism(room, BED, SURFACE, "water")
    part += box(32, -half, BED, 288, half, 0, QUAY) + stairs(160, 128, 96, "wall_accent2", "glow2").at(
        448, 64 - half, -96, 180
    )
    part += box(288, -half, BED, 480, 128 - half, -96, QUAY) + checkpoint(160, 0, 0, 224)
    part += light(length * 0.4, 0, -140, 520, "teal") + light(length * 0.75, 0, -140, 520, "teal")
    return Stage(part + way_out.frame() + fence(room, storeys * STOREY, storeys * STOREY + 256), end, turn)


def pier(outline: Outline, z: float = 0) -> Part:
    return prism(outline, BED, z - 32, "wall_accent2") + deck(outline, z, "floor_light", "trim2")


def piling(x: float, y: float, z: float, radius: float = 72) -> Part:
    courses = [
        (z - BED - 56, radius * 0.5, "concrete"),
        (40, radius, "metal"),
        (16, radius, Skin("hex", "glow")),
    ]
    return lathe(radius * 0.6, courses).at(x, y, BED)


def vault(length: float, width: float, z: float) -> Part:
    """Open ribs across a hall."""
    rib = arch_band(archway(width - 48, 300), 28, -14, 14, Skin("metal", "metal", "glow2", "wall")).turned(90)
    count = round(length / 340)
    return group(rib.at(length * index / count, 0, z - 120) for index in range(1, count))


def wheel(radius: float) -> Part:
    """A mill wheel, upright, on an axle along Y."""
    corners = polygon(radius, 10)
    rim = group(
        plate(
            [a, b, (b[0] * 0.84, b[1] * 0.84), (a[0] * 0.84, a[1] * 0.84)],
            -24,
            24,
            Skin("wood", "wood", "wood", "wall_accent"),
        )
        + plate(
            [(a[1] * 0.04, -a[0] * 0.04), (a[0] * 1.14, a[1] * 1.14), (-a[1] * 0.04, a[0] * 0.04)],
            -16,
            16,
            "metal",
        )
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
    )
    return rim + plate(polygon(radius * 0.16), -32, 32, Skin("metal", "metal", "metal", "glow"))


def mill_race() -> Stage:
    starts = group(spawn(x, y, 0, 0, "start") for x, y in ((160, 0), (110, 64), (110, -64), (80, 0)))
    hops = [(440, 0, 0), (690, 110, 16), (950, 0, 32), (1200, -90, 16)]
    way = group(piling(*hop) + treasure(*hop) for hop in hops) + pier(rect(1376, -448, 1632, 448))
    words = hint(240, 0, 0, "Water is safe. Swim where you look, and leave it by the steps.", 800)
    wheels = wheel(230).at(860, 400, 110).both_sides()
    return (
        hall(1664, 896, first=True)
        + starts
        + way
        + words
        + wheels
        + vault(1664, 896, 512)
        + treasure(860, 0, BED)
    )


def lift_hall() -> Stage:
    low = (
        bridge((288, 0, 0), (640, 0, 0), 128)
        + pier(chamfered(640, -192, 1024, 192, 64))
        + patrol((720, -130, 0), (720, 130, 0))
    )
    high = (
        lift(928, 0, 0, STOREY)
        + pier(rect(992, -128, 1376, 128), STOREY)
        + bridge((1216, 128, STOREY), (1216, 448, STOREY), 160)
    )
    perch = (
        bridge((1216, -128, STOREY), (1216, -320, STOREY), 64)
        + pier(rect(1120, -448, 1376, -320), STOREY)
        + trail((1180, -390, STOREY), (1320, -390, STOREY), 2)
    )
    words = hint(560, 0, 0, "Step onto the lift, and it rises.")
    return (
        hall(1408, 896, 90, 1)
        + low
        + high
        + perch
        + words
        + trail((380, 0, 0), (560, 0, 0), 2)
        + rose(110, "glow").at(1376, 0, 400, 90).at(-14, 0)
    )


def canal() -> Stage:
    """A barge runs to a far quay, whose door is opened from a jetty beside it."""
    barge = prism(chamfered(296, -88, 488, 88, 24), -24, 0, Skin("tread", "hazard"))
    far = pier(rect(1600, -384, 2016, 384)) + button("canal door", "The door sinks.").at(1900, 340, 0, 90)
    far += door(160, 192, "glow_green", targetname="canal door").at(2048, 0) + patrol(
        (1760, -280, 0), (1760, 280, 0)
    )
    aisles = arcade(1312, 560, 4, "wall", 40).at(288, 240, BED).both_sides()
    words = hint(220, 0, 0, "Ride the barge. Walk into the green button to open the door.", 700)
    ride = train(barge, [(1104, 0, 0)], 180) + trail((1680, 0, 0), (1940, 0, 0))
    return hall(2048, 768) + ride + far + aisles + words + secret(1500, 320, BED) + vault(2048, 768, 512)


def dive() -> Stage:
    """A weir splits the hall. The way past it, and the key, are on the bed."""
    weir = box(704, -448, -96, 768, 448, 400, Skin("metal", "wall")) + arcade(
        896, 160, 3, "wall_dark", 64
    ).at(736, -448, BED, 90)
    weir += rose(150, "glow2").at(704, 0, 210, 90) + box(700, -448, -100, 704, 448, -92, "glow2").ghost()
    far = (
        pier(rect(1216, -448, 1504, 448))
        + stairs(160, 192, 96, "wall_accent2", "glow2").at(1056, 0, -96)
        + box(1024, -96, BED, 1216, 96, -96, QUAY)
    )
    locked = door(160, 192, "glow_green", key="green").at(1344, -480, 0, 90)
    words = hint(240, 0, 0, "Dive under the wall. The green key lies on the bottom.", 800)
    finds = (
        key_shrine("green").at(900, 280, BED)
        + trail((520, 0, BED), (900, 0, BED))
        + weapon("pulse", 1360, 200, 0, (0, 110))
    )
    return hall(1536, 896, -90) + weir + far + locked + words + finds


def pump_hall() -> Stage:
    """Two pistons climb a storey between them, under a turret's eye."""

    def piston(x: float, z: float) -> Part:
        head = block(160, 160, z - 16, z, Skin("tread", "hazard")) + block(
            152, 152, BED - 128, z - 16, "trim2"
        )
        return train(head, [(0, 0, 128)], 90).at(x, 0)

    way = (
        piling(420, 60, 0)
        + pier(rect(576, -96, 736, 96))
        + piston(824, 0)
        + pier(rect(912, -128, 1168, 128), 128)
    )
    way += (
        piston(1256, 128)
        + pier(rect(1344, -448, 1632, 448), STOREY)
        + treasure(656, 0)
        + treasure(1040, 0, 128)
    )
    boiler = lathe(
        104, [(420, 104, "wall_accent"), (16, 104, "glow"), (96, 48, "metal"), (360, 40, "ribs")], 10
    )
    boilers = group(
        boiler.at(x, 330, BED) + beam((x, 330, 420), (x, 0, 420), 32, 32, "ribs") for x in (700, 1040)
    ).both_sides()
    words = hint(240, 0, 0, "A turret! Keep moving and its shots miss, or shoot it first.", 800)
    return (
        hall(1664, 896, 90, 1)
        + way
        + boilers
        + words
        + enemy("turret", 1540, -200, STOREY)
        + item("item_health_large", 160, 300, 0)
    )


def cistern() -> Stage:
    """A forest of columns. The blue key is in a cage, and the cage's button is across the hall."""
    walks = (
        bridge((288, 0, 0), (640, 0, 0), 96)
        + pier(chamfered(640, -160, 960, 160, 64))
        + bridge((960, 0, 0), (1312, 0, 0), 96)
    )
    walks += (
        pier(rect(1312, -160, 1568, 160))
        + piling(800, 310, 0).both_sides()
        + pier(rect(608, 480, 992, 768)).both_sides()
    )
    columns = group(
        column(700, 36, "wall", "glow2").at(x, y, BED) for x in (480, 1120) for y in (240, 560)
    ).both_sides()
    cage = box(688, 608, 0, 720, 768, 192, "vent").at(-800, 0).both_ends().at(800, 0) + box(
        688, 600, 192, 912, 768, 216, "trim2"
    )
    cage += (
        door(160, 188, "glow_blue", targetname="cage").at(800, 616, 0, 90)
        + item("item_key_blue", 800, 700, 0)
        + light(800, 700, 120, 240, "blue")
    )
    switch = (
        button("cage", "The cage opens.").at(800, -730, 0, -90)
        + enemy("chaser", 920, -660, 0, 90)
        + treasure(680, -680)
    )
    veil = box(1312, -160, BED, 1313, 160, -64, "wall_accent2").ghost().at(-96, 0) + secret(
        1265, 0, BED, "item_treasure"
    )
    locked = door(160, 192, "glow_blue", key="blue").at(1600, 0) + patrol(
        (720, -80, 0), (880, -80, 0), (880, 80, 0), (720, 80, 0)
    )
    return (
        hall(1600, 1536)
        + walks
        + columns
        + cage
        + switch
        + veil
        + locked
        + treasure(800, 310)
        + treasure(800, -310)
    )


def lighthouse() -> Stage:
    """Pilings climb round the tower to a lift, and the last door is two storeys up."""
    hops = [(430, 120, 24), (600, 310, 56), (830, 400, 88), (1060, 350, 120)]
    way = group(piling(*hop) for hop in hops) + treasure(*hops[1]) + treasure(*hops[3])
    way += (
        pier(rect(1216, 32, 1504, 448), 144)
        + lift(1312, 160, 144, 512)
        + deck(rect(1216, -128, 1504, 96), 512, "floor_light", "trim2")
    )
    shaft = [
        (560, 130, "wall"),
        (120, 120, "wall_accent"),
        (160, 108, "wall"),
        (120, 100, "wall_accent"),
        (40, 150, "metal"),
    ]
    lantern = [(0, 84, ""), (130, 84, "glow_amber"), (0, 130, ""), (110, 0, "wall_accent2")]
    tower = lathe(176, shaft + lantern, 12).at(800, -40, BED) + enemy("turret", 1440, -80, 512)
    return hall(1536, 1152, floors_up=2) + way + tower


def belvedere() -> Stage:
    floor = bridge((32, 0, 0), (320, 0, 0), 160, "floor_light") + deck(polygon(224), 0, "floor_light").at(
        544, 0
    )
    stem = lathe(96, [(640, 80, "wall"), (128, 216, "wall_accent2")]).at(0, 0, -800)
    dome = column(224, 18, "wall").at(208, 0).turned(22.5).around(8) + halo(232, 48, 24, "trim", 8).at(
        0, 0, 224
    )
    goal = machine("trigger_changelevel", block(48, 96, 0, 128, "trigger")) + border(
        polygon(96), 8, 0, "glow"
    )
    return Stage(floor + (stem + dome + goal).at(544, 0), (768, 0, 0))


def design() -> Design:
    stages = {
        "Mill race": mill_race(),
        "Lift hall": lift_hall(),
        "Canal": canal(),
        "Weir": dive(),
        "Pump hall": pump_hall(),
        "Cistern": cistern(),
        "Lighthouse": lighthouse(),
        "Belvedere": belvedere(),
    }
    keys = {"message": "Tideworks", "_modes": "expedition", "_players": 4, "_sky": "dawn"}
    return Design({**keys, "_accent": "255 110 80", "_accent2": "40 190 190"}, laid_out(stages))
