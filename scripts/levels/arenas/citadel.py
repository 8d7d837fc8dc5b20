"""Citadel: a walled city for 64 players.

A stepped beacon stands in a plaza, inside a hollow curtain wall with a walk on top. Outside it, viaducts part four
temple wards, each of its own colour, from four gardens. Each piece is built to the east and turned into place.
"""

from dataclasses import dataclass

from ..kit.ornaments import banner, rose, sconce, window
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, jump_pad, light, row, spawn, weapon
from ..kit.scenery import tree
from ..kit.solids import box, lathe, loft, plate, prism, ring, stairs
from ..kit.structures import border, bridge, column, crates, deck, halo, inlay, parapet, turret
from ..kit.walls import Facade, Gate, arcade, fence, wall
from ..kit.writer import Design

TIER, WALK, EAVES, LID = 128, 256, 512, 2200

PLAZA, CURTAIN, CITY = polygon(1088), polygon(1344), polygon(2816)


@dataclass(frozen=True)
class Ward:
    yaw: float
    cloth: str
    floor: str
    glow: str
    team: str = ""


WARDS = [
    Ward(0, "wall_blue", "floor_blue", "glow_blue", "blue"),
    Ward(90, "wall_accent", "floor_accent", "glow"),
    Ward(180, "wall_red", "floor_red", "glow_red", "red"),
    Ward(270, "wall_accent2", "floor_dark", "glow2"),
]


def beacon() -> Part:
    """Seen from everywhere: four horns that hold a lit stone over the overdrive."""
    low = [(TIER - 16, 576, Skin("floor", "wall")), (16, 576, Skin("floor", "glow"))]
    high = [(0, 320, ""), (TIER - 16, 320, "wall_dark"), (16, 320, Skin("hex", "glow"))]
    steps = stairs(224, 192, TIER, "wall").at(800, 0, 0, 180) + stairs(176, 128, TIER).at(496, 0, TIER, 180)
    joints = [(200, 272, WALK), (290, 380, 620), (220, 280, 980), (90, 96, 1300)]
    horn = group(
        plate(
            [(in0, z0), (out0, z0), (out1, z1), (in1, z1)],
            -20,
            20,
            Skin("wall", "wall_accent", "wall", "wall"),
        )
        for (in0, out0, z0), (in1, out1, z1) in zip(joints, joints[1:], strict=False)
    )
    stone = lathe(0, [(200, 120, "glow"), (320, 0, "glow")], 6).at(0, 0, 560)
    rings = halo(460, 16, 16, "glow2", 16).at(0, 0, 700) + halo(330, 14, 14, "glow2", 16).at(0, 0, 1000)
    ray = prism(polygon(10, 4), 1080, LID, "glow_white").ghost()
    return (
        lathe(576, low + high)
        + (steps + horn.turned(22.5)).around(4)
        + stone
        + rings
        + ray
        + item("item_overdrive", 0, 0, WALK)
    )


def curtain(cloth: str, glow: str, outer_gate: bool) -> Part:
    """An eighth of the inner wall: a corridor with a gate to the plaza, and perhaps one to the outside."""
    gates = [
        Gate(1104, 0, 0, 0, 224, 184, glow),
        *([Gate(1328, 0, 0, 0, 224, 184, glow)] if outer_gate else []),
    ]
    facade = Facade(WALK - 32, "wall", banner(cloth, glow), glow="", bay_width=384)
    walls = wall(PLAZA[0], PLAZA[1], 0, facade, gates) + wall(CURTAIN[1], CURTAIN[0], 0, facade, gates)
    sector = [PLAZA[0], CURTAIN[0], CURTAIN[1], PLAZA[1]]
    lamp = box(1200, 160, WALK - 34, 1232, 360, WALK - 32, "lamp").ghost() + light(1216, 300, 130, 380)
    cover = parapet((1100, 150), (1100, 400), WALK, "wall", glow)
    return walls + deck(sector, WALK) + (lamp + cover).both_sides() + group(gate.frame() for gate in gates)


def viaduct() -> Part:
    """From a corner of the curtain to a tower of the outer wall."""
    arches = arcade(1344, WALK - 32, 4, "brick", 96).at(1440, 0)
    way = bridge((1424, 0, WALK), (2640, 0, WALK), 128, "floor_light") + deck(polygon(136), WALK).at(2720, 0)
    tower = turret(150, 960, "wall", "wall_accent", "glow").at(3020, 0)
    return (arches + way + tower + box(2784, -48, 0, 2900, 48, WALK - 32, "brick")).turned(22.5)


def outer_wall(cloth: str, glow: str) -> Part:
    lower = wall(CITY[0], CITY[1], 0, Facade(WALK, "brick", sconce(glow), glow="", bay_width=460))
    return lower + wall(
        CITY[0], CITY[1], WALK, Facade(EAVES - WALK, cloth, window("glow_amber"), glow, bay_width=460)
    )


def temple(ward: Ward) -> Part:
    """A hall of columns under a roof terrace, before a tall front in the ward's colour."""
    hall = chamfered(1920, -448, 2688, 448, 96)
    podium = prism(hall, 0, 16, Skin(ward.floor, ward.glow))
    roof = ring(
        hall,
        chamfered(2176, -192, 2432, 192, 48),
        WALK - 32,
        WALK,
        Skin("floor_light", ward.cloth, "ceiling"),
    )
    posts = group(
        column(WALK - 48, 28, "wall", ward.glow).at(x, y, 16)
        for x, y in ((1968, 144), (2016, 384), (2592, 384))
    )
    screen = box(2176, 384, 16, 2432, 416, WALK - 32, ward.cloth) + parapet(
        (2100, 436), (2500, 436), WALK, "wall", ward.glow
    )
    gable = plate(
        [(-288, 0), (288, 0), (224, 800), (0, 1080), (-224, 800)],
        -160,
        0,
        Skin("metal", "metal", "metal", ward.cloth),
    )
    gable += (
        rose(170, ward.glow).at(0, 0, 640)
        + turret(56, 760, "wall", ward.cloth, ward.glow, 6).at(320, -60).both_ends()
    )
    approach = bridge((1344, 0, WALK), (1920, 0, WALK), 128, ward.floor, ward.glow) + inlay(
        rect(1344, -112, 1920, 112), 0, ward.floor
    )
    yard = jump_pad((1700, 400, 0), (2040, 270, WALK), 80) + crates().at(2500, 700, 0, 90)
    flag = item(f"item_flag_{ward.team}", 2560, 0, 16) if ward.team else item("item_health_mega", 2560, 0, 16)
    return (
        podium
        + roof
        + (posts + screen + yard).both_sides()
        + gable.at(2688, 0, 0, 90)
        + approach
        + flag
        + light(2304, 0, 180, 520)
    )


def garden() -> Part:
    """A lookout on a stem, over a pool, with stairs to the curtain's walk and a bridge on to the beacon."""
    pool = halo(300, 24, 16, Skin("floor_light", "glow2"), 8) + prism(polygon(276), 0, 10, "water")
    stem = lathe(96, [(32, 72, "metal"), (240, 56, "wall"), (80, 176, "wall_accent2")]) + deck(
        polygon(192), 384, "hex", "trim2"
    )
    fin = loft(rect(150, -12, 190, 12), 384, rect(186, -4, 194, 4), 560, Skin("glow2", "wall", "wall"))
    lookout = (pool + stem + fin.turned(45).around(4)).at(2240, 0)
    side = (
        stairs(416, 144, WALK, "wall").at(1416, 512, 0, -90)
        + tree(400).at(2620, 480)
        + tree(300).at(1900, 500)
    )
    landing = box(1344, -96, 0, 1488, 96, WALK, Skin("floor_light", "wall_accent2"))
    causeway = bridge((320, 0, WALK), (1088, 0, WALK), 128, "floor_light", "glow2") + column(
        WALK - 32, 32, "wall", "glow2"
    ).at(760, 0)
    lawn = inlay([(1640, -560), (2760, -1020), (2760, 1020), (1640, 560)], 0, "grass")
    return (
        lookout + side.both_sides() + landing + causeway + lawn + jump_pad((1720, 0, 0), (2170, 0, 384), 96)
    )


def ward_supplies(ward: Ward) -> Part:
    arms = (
        weapon("rocket", 2304, 0, 16, (0, 200))
        + weapon("scatter", 1620, 0, 0, (0, -200))
        + weapon("arc", 2560, 0, WALK, (0, 200))
    )
    arms += weapon("pulse", 930, 0, 0, (0, 200)) + weapon("scatter", 1216, 0, WALK, (0, -200))
    side = (
        item("item_health", 2100, 620, 0)
        + item("item_health_large", 1216, 330, 0)
        + item("item_health", 2560, 300, WALK)
    )
    side += (
        row("item_armor_shard", (2200, 300, 16), (2400, 300, 16), 3)
        + item("ammo_stinger", 1500, 400, 0)
        + item("ammo_rocket", 2720, 600, 0)
    )
    places = [
        (2300, 640, 0, 200),
        (1560, 240, 0, 20),
        (2700, 860, 0, 205),
        (2300, 310, WALK, 190),
        (2080, 200, 16, 190),
    ]
    starts = group(spawn(*place) for place in [*places, (1230, 300, WALK, 190), (930, 290, 0, 200)])
    if ward.team:
        starts += group(spawn(x + 72, y, z, yaw, ward.team) for x, y, z, yaw in places)
        starts += group(spawn(x, 780, 0, 200, ward.team) for x in (2250, 2400))
    return arms + (side + starts).both_sides()


def garden_supplies() -> Part:
    arms = (
        weapon("lance", 2240, 0, 384, (100, 0))
        + weapon("mortar", 1216, 0, 0, (0, 200))
        + weapon("rocket", 900, 0, WALK, (310, 0))
    )
    arms += weapon("arc", 2660, 0, 0, (0, 150)) + item("item_armor", 450, 0, TIER)
    side = (
        item("item_health", 2240, 520, 0)
        + item("item_health", 760, 150, 0)
        + row("item_health_small", (1620, 150, 0), (1620, 350, 0), 3)
    )
    places = [(2680, 760, 0, 205), (2150, 700, 0, 230), (1216, 400, 0, 270), (1230, 330, WALK, 190)]
    far = item("item_armor_heavy", 2720, 0, WALK).turned(22.5) + weapon(
        "pulse", 2720, 0, WALK, (-200, 0)
    ).turned(-22.5)
    return arms + far + (side + group(spawn(*place) for place in places)).both_sides()


def ground() -> Part:
    floor = (
        prism(PLAZA, -32, 0, "floor_light")
        + ring(CURTAIN, PLAZA, -32, 0, "floor_dark")
        + ring(polygon(2848), CURTAIN, -32, 0, "floor")
    )
    return floor + border(polygon(900), 8, 0, "glow2") + fence(CITY, EAVES, LID)


def design() -> Design:
    wards = {
        f"Ward at {ward.yaw} degrees": (
            curtain(ward.cloth, ward.glow, True)
            + outer_wall(ward.cloth, ward.glow)
            + temple(ward)
            + ward_supplies(ward)
        ).turned(ward.yaw)
        for ward in WARDS
    }
    gardens = curtain("wall_dark", "glow", False) + outer_wall("wall", "glow") + garden() + garden_supplies()
    return Design(
        {
            "message": "Citadel",
            "_modes": "dm tdm ctf elimination",
            "_players": 64,
            "_sky": "dawn",
            "_accent": "255 190 60",
            "_accent2": "60 230 160",
        },
        {
            "Plaza": ground() + beacon(),
            "Viaducts": viaduct().around(8),
            "Gardens": gardens.turned(45).around(4),
            **wards,
        },
    )
