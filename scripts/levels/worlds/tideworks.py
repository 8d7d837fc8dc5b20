"""World 2, Tideworks: flooded halls in a row. Teaches lifts, buttons and swimming.

A slip only means a swim: every basin has steps back up to its near quay.
"""

from ..kit.course import (
    Stage,
    checkpoint,
    enemy,
    hint,
    laid_out,
    party,
    patrol,
    secret,
    trail,
    train,
    treasure,
    way_out,
)
from ..kit.obstacles import button, door, key_shrine
from ..kit.ornaments import banner, louvre, rose, sconce, window
from ..kit.outlines import Outline, archway, chamfered, polygon, rect
from ..kit.parts import Part, Parts, Point, Skin, assembly, group
from ..kit.play import item, lift, light, weapon
from ..kit.solids import Course, beam, block, box, hoop, lathe, plate, prism, rim, stairs
from ..kit.structures import border, bridge, column, deck, halo
from ..kit.walls import Facade, Gate, arcade, arch_band, fence, storey, wall
from ..kit.writer import Design

BED, SURFACE, STOREY = -256, -32, 256
QUAY = Skin("floor_light", "wall_accent2")

VENTED = Facade(STOREY, "brick", louvre("glow2"), glow="", bay_width=400)
TILED = Facade(STOREY, "wall_accent2", sconce("glow_white"), glow="", bay_width=400)
BARE = Facade(STOREY, "concrete", sconce("glow2"), glow="", bay_width=400)
GLAZED = Facade(STOREY, "wall", window("glow_amber"), "glow2", bay_width=400)
HUNG = Facade(STOREY, "wall", banner("wall_accent", "glow_white"), "glow", bay_width=400)


def hall(length: float, width: float, facades: list[Facade], turn: float = 0, rise: float = 0) -> Stage:
    """A flooded hall, with a quay and a checkpoint inside its door at the origin.

    The way out, `rise` higher, is in the far wall, or in a side wall by the far end.
    """
    half, eaves = width / 2, len(facades) * STOREY
    room = rect(32, -half, length - 32, half)
    end: Point = (length - 192, (half + 32) * turn / 90, rise) if turn else (length, 0, rise)
    gates = [Gate(0, 0, 0, 0, 160, 192), Gate(*end, turn, 160, 192, "glow2")]
    stage = Stage(gates[1].frame() + fence(room, eaves, eaves + 256), end, turn)
    stage += group(storey(room, STOREY * level, facade, gates) for level, facade in enumerate(facades))
    stage += rim(room, -32, BED, 0, Skin("metal", "wall_accent2"))
    stage += prism(room, BED - 32, BED, "hex") + prism(room, BED, SURFACE, "water")
    stage += box(32, -half, BED, 288, half, 0, QUAY) + checkpoint(160, 0, 0, 224)
    stage += landing_steps().at(288, 64 - half, 0, 180)
    return stage + light(length * 0.4, 0, -140, 520, "teal") + light(length * 0.75, 0, -140, 520, "teal")


def landing_steps() -> Part:
    """Up out of the water along +X, to the origin."""
    return stairs(160, 128, 96, "wall_accent2", "glow2").at(-160, 0, -96) + box(
        -192, -64, BED, 0, 64, -96, QUAY
    )


def pier(outline: Outline, z: float = 0) -> Part:
    return prism(outline, BED, z - 32, "wall_accent2") + deck(outline, z, "floor_light", "trim2")


def piling(x: float, y: float, z: float) -> Part:
    courses: list[Course] = [
        (z - BED - 48, 36, "concrete"),
        (40, 72, "wall_accent"),
        (8, 72, Skin("floor_light", "glow")),
    ]
    return lathe(44, courses).at(x, y, BED)


def vault(length: float, width: float) -> Part:
    """Open ribs across a hall."""
    arch = arch_band(archway(width - 48, 300), 28, -14, 14, Skin("metal", "metal", "glow2", "wall"))
    count = round(length / 400)
    return group(arch.at(length * index / count, 0, 392, 90) for index in range(1, count))


@assembly
def nook(reward: str) -> Parts:
    """A chest on the bed. Its front, towards -X, only looks solid, and a lamp gives it away."""
    yield box(-64, 56, BED, 64, 64, BED + 96, "vent").both_sides() + box(
        56, -56, BED, 64, 56, BED + 96, "vent"
    )
    yield block(128, 128, BED + 96, BED + 112, Skin("metal", "glow_amber"))
    yield box(-64, -56, BED, -62, 56, BED + 96, "vent").ghost() + secret(0, 0, BED, reward)


@assembly
def mill_wheel(radius: float) -> Parts:
    yield hoop(radius, 36, 48, Skin("wood", "wood", "wood", "wall_accent"), 10)
    for x, z in polygon(radius * 1.1, 8):
        yield plate([(z * 0.05, -x * 0.05), (x, z), (-z * 0.05, x * 0.05)], -16, 16, "metal")
    yield plate(polygon(radius * 0.16), -32, 32, Skin("metal", "metal", "metal", "glow"))


def mill_race() -> Stage:
    stage = hall(1664, 896, [VENTED, GLAZED]) + vault(1664, 896) + party().at(160, 0)
    stage += box(-16, -96, 0, 16, 96, 208, "vent") + Gate(0, 0, 0, 0, 160, 192).frame()
    hops = [(440, 0, 0), (690, 110, 16), (950, 0, 32), (1200, -90, 16)]
    stage += group(piling(*hop) + treasure(*hop) for hop in hops) + pier(rect(1376, -448, 1632, 448))
    stage += hint(240, 0, 0, "Water is safe. Swim where you look, and leave it by the steps.", 800)
    return stage + mill_wheel(230).at(860, 400, 110).both_sides() + treasure(820, -120, BED)


def lift_hall() -> Stage:
    stage = hall(1408, 896, [BARE, HUNG], 90, STOREY) + rose(100, "glow").at(1362, 0, 390, 90)
    stage += bridge((288, 0, 0), (640, 0, 0), 128) + trail((380, 0, 0), (560, 0, 0), 2)
    stage += pier(chamfered(640, -192, 1024, 192, 64)) + patrol((740, -130, 0), (740, 130, 0))
    stage += lift(928, 0, 0, STOREY) + hint(560, 0, 0, "Step onto the lift, and it rises.")
    stage += pier(rect(992, -128, 1376, 128), STOREY) + bridge((1216, 128, STOREY), (1216, 448, STOREY), 160)
    stage += bridge((1216, -128, STOREY), (1216, -320, STOREY), 64) + pier(
        rect(1120, -448, 1376, -320), STOREY
    )
    return stage + trail((1180, -390, STOREY), (1320, -390, STOREY), 2)


def canal() -> Stage:
    """A barge runs to a far quay, whose door a button opens."""
    stage = hall(2048, 768, [TILED, GLAZED]) + vault(2048, 768)
    stage += arcade(1120, 560, 4, "wall", 40).at(480, 200, BED).both_sides()
    barge = prism(chamfered(296, -88, 488, 88, 24), -24, 0, Skin("tread", "hazard"))
    stage += train(barge, [(1104, 0, 0)], 180) + pier(rect(1600, -384, 2016, 384))
    stage += hint(220, 0, 0, "Ride the barge. Walk into the amber button to open the door.", 700)
    stage += button("canal door", "The door sinks.").at(1900, 340, 0, 90)
    stage += door(160, 192, "glow_amber", targetname="canal door").at(2048, 0)
    stage += patrol((1760, -280, 0), (1760, 280, 0)) + trail((1680, 0, 0), (1940, 0, 0))
    stage += hint(1680, 200, 0, "A lamp burns on the canal's bed.")
    return stage + nook("item_life").at(1536, 310)


def weir() -> Stage:
    """A wall splits the hall. The way past it, and the key, are on the bed."""
    stage = hall(1536, 896, [VENTED, HUNG], -90)
    for start, end in (((704, -448), (704, 448)), ((768, 448), (768, -448))):
        stage += wall(start, end, -96, Facade(224, "wall_accent2", glow="glow2", bay_width=300))
        stage += wall(start, end, 128, Facade(288, "wall", window("glow_amber", 3), "glow2", bay_width=300))
    stage += arcade(896, 160, 3, "wall", 64).at(736, -448, BED, 90)
    stage += hint(240, 0, 0, "Dive under the wall. The green key lies on the bottom.", 800)
    stage += key_shrine("green").at(900, 280, BED) + trail((520, 0, BED), (900, 0, BED))
    stage += pier(rect(1216, -448, 1504, 448)) + landing_steps().at(1216, 0)
    stage += weapon("pulse", 1360, 200, 0, (0, 110))
    return stage + door(160, 192, "glow_green", key="green").at(1344, -480, 0, 90)


def piston(x: float, z: float) -> Part:
    """Its head has no lip, which would catch on whoever waits beside it."""
    head = block(160, 160, z - 16, z, Skin("tread", "hazard")) + block(160, 160, z - 176, z - 16, "trim2")
    return (train(head, [(0, 0, 128)], 90) + block(168, 168, BED, z - 24, "metal")).at(x, 0)


def pump_hall() -> Stage:
    """Two pistons climb a storey between them, under a turret's eye."""
    stage = hall(1664, 896, [BARE, GLAZED], 90, STOREY) + piling(420, 60, 0)
    stage += pier(rect(576, -96, 736, 96)) + treasure(656, 0) + piston(824, 0)
    stage += pier(rect(912, -128, 1168, 128), 128) + treasure(1040, 0, 128) + piston(1256, 128)
    stage += pier(rect(1344, -448, 1632, 448), STOREY) + enemy("turret", 1380, -390, STOREY)
    boiler = lathe(104, [(420, 104, "wall_accent"), (16, 104, "glow"), (96, 48, "metal"), (360, 40, "ribs")])
    boiler += beam((0, 0, 760), (0, -344, 760), 32, 32, "ribs")
    stage += (boiler.at(700, 344, BED) + boiler.at(1040, 344, BED)).both_sides()
    return stage + hint(240, 0, 0, "A turret! Keep moving and its shots miss, or shoot it first.", 800)


@assembly
def cage() -> Parts:
    yield box(80, 0, 0, 112, 160, 192, "vent").both_ends() + box(-112, -8, 192, 112, 160, 216, "trim2")
    yield box(-80, 0, 140, 80, 16, 192, "vent") + door(160, 188, "glow_amber", targetname="cage").at(
        0, 8, 0, 90
    )
    yield item("item_key_blue", 0, 90, 0) + light(0, 90, 120, 240, "blue")


def cistern() -> Stage:
    """A forest of columns. The blue key is in a cage, and the cage's button is across the hall."""
    stage = hall(1600, 1536, [TILED, HUNG]) + bridge((288, 0, 0), (1312, 0, 0), 96)
    stage += pier(chamfered(640, -160, 960, 160, 64)) + pier(rect(1312, -160, 1568, 160))
    stage += (piling(800, 320, 0) + treasure(800, 320) + pier(rect(608, 480, 992, 768))).both_sides()
    stage += group(arcade(1536, 700, 5, "wall", 48, pointed=True).at(x, -768, BED, 90) for x in (540, 1080))
    stage += hint(240, 0, 0, "The key is caged. Find its button.", 800) + cage().at(800, 608)
    stage += button("cage", "The cage opens.").at(800, -730, 0, -90) + treasure(680, -680)
    stage += enemy("chaser", 920, -660, 0, 90) + patrol(
        (720, -80, 0), (880, -80, 0), (880, 80, 0), (720, 80, 0)
    )
    return stage + nook("item_treasure").at(1500, -690) + door(160, 192, "glow_blue", key="blue").at(1600, 0)


def lighthouse() -> Stage:
    """Pilings climb round the tower to a lift, and the last door is two storeys up."""
    stage = hall(1536, 1152, [VENTED, GLAZED, HUNG], rise=512)
    hops = [(430, 120, 24), (600, 310, 56), (830, 400, 88), (1060, 350, 120)]
    stage += group(piling(*hop) for hop in hops) + treasure(*hops[1]) + treasure(*hops[3])
    stage += pier(rect(1216, 96, 1504, 448), 144) + lift(1312, 160, 144, 512)
    stage += pier(rect(1216, -128, 1504, 96), 512) + enemy("turret", 1250, -90, 512)
    shaft = [(560, 130, "wall"), (120, 120, "wall_accent"), (160, 108, "wall"), (120, 100, "wall_accent")]
    lantern = [
        (40, 150, "metal"),
        (0, 84, ""),
        (130, 84, "glow_amber"),
        (0, 130, ""),
        (110, 0, "wall_accent2"),
    ]
    return stage + lathe(176, shaft + lantern, 10).at(860, -60, BED)


@assembly
def belvedere() -> Parts:
    yield bridge((-512, 0, 0), (-224, 0, 0), 160, "floor_light") + deck(polygon(224), 0, "floor_light")
    yield lathe(96, [(900, 80, "wall"), (128, 216, "wall_accent2")]).at(0, 0, -1060)
    yield column(224, 16).at(208, 0).turned(22.5).around(8) + halo(232, 48, 24, "trim", 8).at(0, 0, 224)
    yield border(polygon(96), 8, 0, "glow") + way_out()


def design() -> Design:
    keys = {
        "message": "Tideworks",
        "_picture": "120 0 110 0 8",
        "_modes": "expedition",
        "_players": "4",
        "_sky": "dawn",
        "_sunlight_mangle": "20 -55 0",
        "_accent": "255 110 80",
        "_accent2": "50 170 180",
    }
    stages = {
        "Mill race": mill_race(),
        "Lift hall": lift_hall(),
        "Canal": canal(),
        "Weir": weir(),
        "Pump hall": pump_hall(),
        "Cistern": cistern(),
        "Lighthouse": lighthouse(),
        "Belvedere": Stage(belvedere().at(544, 0), (768, 0, 0)),
    }
    return Design(keys, laid_out(stages))
