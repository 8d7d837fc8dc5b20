"""Foundry: a furnace court between a casting hall and a cooling yard, joined behind by a stair gallery."""

from ..kit.ornaments import clerestory, gable, louvre, sconce, turbine
from ..kit.outlines import chamfered, inset, polygon, rect
from ..kit.parts import Part, Parts, Skin, assembly, group
from ..kit.play import item, jump_pad, lift, light, row, spawn, teleporter, weapon
from ..kit.solids import beam, block, box, lathe, moulding, plate, prism, rib, ring, stairs
from ..kit.structures import border, bridge, column, crates, deck, halo, inlay, parapet, stripe
from ..kit.walls import Facade, Gate, arcade, fence, storey
from ..kit.writer import Design

UPPER, EAVES, LID = 224, 480, 1400

COURT = chamfered(-704, -704, 704, 704, 256)
HALL = rect(768, -576, 1472, 1088)
YARD = rect(-1472, -576, -768, 1088)
GALLERY = rect(-704, 768, 704, 1088)

GATES = [
    *(Gate(736, y, 0, 0, 160, 168) for y in (-256, 256)),
    *(Gate(-736, y, 0, 0, 160, 168, "glow2") for y in (-256, 256)),
    Gate(736, 0, UPPER, 0),
    Gate(-736, 0, UPPER, 0, glow="glow2"),
    Gate(0, 736, UPPER, 90, 256, 200),
    Gate(736, 928, 0, 0, 224, 184),
    Gate(-736, 928, 0, 0, 224, 184, "glow2"),
]


@assembly
def furnace() -> Parts:
    """The landmark: a vessel on four legs, pouring into a crucible through a ring of catwalk."""
    belly = [(24, 72, "glow"), (96, 176, "metal"), (12, 176, "glow"), (128, 176, "wall_accent")]
    neck = [(0, 192, ""), (32, 192, "trim"), (144, 104, "ribs"), (12, 104, "glow"), (256, 80, "wall")]
    crown = [(32, 112, "metal"), (20, 112, "glow"), (24, 96, "metal")]
    yield lathe(48, belly + neck + crown).at(0, 0, 400)
    yield furnace_leg().turned(45).around(4)
    yield lathe(112, [(24, 96, "metal"), (56, 120, "wall_accent"), (8, 120, "glow")])
    yield halo(128, 24, 20, "metal", 8).at(0, 0, 88)
    yield prism(polygon(104), 88, 100, "lava") + prism(polygon(18, 6), 100, 400, "lava")
    yield ring(polygon(288), polygon(160), UPPER - 32, UPPER, Skin("grate", "trim", "ceiling"))
    yield light(200, 0, 130, 400, "fire").around(4) + light(0, 110, 340, 360, "fire").around(2)


@assembly
def furnace_leg() -> Parts:
    joints = [((400, 0), (464, 0)), ((376, 368), (432, 384)), ((176, 544), (176, 640))]
    yield rib(joints, 56, "wall_dark")
    line = [((426, 80), (434, 80)), ((400, 372), (408, 376)), ((184, 580), (184, 590))]
    yield rib(line, 58, Skin("skip", "skip", "skip", "glow")).ghost()
    yield plate([(384, 0), (480, 0), (468, 56), (388, 56)], -36, 36, Skin("metal", "hazard"))
    yield beam((280, 0, UPPER - 8), (392, 0, UPPER - 8), 24, 24, "metal")


@assembly
def court() -> Parts:
    yield storey(COURT, 0, Facade(UPPER, "wall_dark", louvre("glow_amber"), glow=""), GATES)
    yield storey(COURT, UPPER, Facade(EAVES - UPPER, "wall", clerestory("glow_amber")), GATES)
    yield ring(inset(COURT, -64), polygon(352), -32, 0, "floor") + prism(polygon(352), -32, 0, "hex")
    yield border(polygon(360), 8, 0, "glow")
    yield stripe((360, 0), (704, 0), 0, 8, "glow").around(4)
    yield balcony().both_ends()
    yield deck(rect(-448, 544, 448, 704), UPPER, "floor_light")
    yield bridge((0, 288, UPPER), (0, 544, UPPER), 128)
    yield gable(448, 520, 680, "wall_accent").at(0, -704) + turbine(124, "glow").at(0, -684, 400)
    yield louvre("glow2")(256, UPPER).at(104, -684).both_ends()
    yield jump_pad((0, -560, 0), (0, -224, UPPER), 88)
    joints = [((-24, 340), (0, 340)), ((-40, 520), (40, 500)), ((110, 690), (122, 682))]
    horn = rib(joints, 28, Skin("metal", "metal", "glow", "wall_accent"))
    yield (horn.at(704, 448, 0, 202.5) + horn.at(448, 704, 0, 247.5)).around(4)
    yield fence(COURT, EAVES, LID)


@assembly
def balcony() -> Parts:
    yield deck(rect(544, -448, 704, 448), UPPER, "floor_light")
    yield deck([(544, 448), (704, 448), (448, 704), (448, 544)], UPPER, "floor_light")
    yield bridge((288, 0, UPPER), (544, 0, UPPER), 128)
    yield stripe((556, -448), (556, 448), UPPER, 24, "floor_dark")
    yield stripe((0, 556), (448, 556), UPPER, 24, "floor_dark")
    yield parapet((556, 128), (556, 320), UPPER).both_sides()
    yield group(column(UPPER - 32).at(x, y) for x, y in ((576, -112), (576, 112), (520, 520), (176, 576)))
    yield jump_pad((480, -576, 0), (624, -340, UPPER), 112)
    yield light(630, 0, 150, 300) + light(300, 620, 150, 300)


@assembly
def hall() -> Parts:
    """A molten channel under open trusses, with a lift to each balcony."""
    yield storey(HALL, 0, Facade(UPPER, "brick", louvre("glow"), glow=""), GATES)
    yield storey(HALL, UPPER, Facade(EAVES - UPPER, "brick", clerestory("glow_white")), GATES)
    channel = rect(1088, -384, 1216, 768)
    yield ring(rect(768, -608, 1504, 1120), channel, -64, 0, Skin("floor", "hazard"))
    yield prism(channel, -64, -18, "metal") + prism(channel, -18, -6, "lava")
    yield group(bridge((1072, y, 8), (1232, y, 8), 144) for y in (-96, 480))
    yield group(light(1152, y, 56, 380, "fire") for y in (-280, 100, 300, 660))
    yield deck(rect(768, -448, 928, 576), UPPER) + deck(rect(1312, -128, 1472, 512), UPPER)
    yield bridge((928, 192, UPPER), (1312, 192, UPPER), 128)
    yield arcade(1024, UPPER - 32, 4, "wall").at(904, -448, 0, 90)
    yield group(column(UPPER - 32).at(1344, y) for y in (-96, 480))
    yield lift(848, -512, 0, UPPER) + lift(1392, 576, 0, UPPER)
    yield light(1400, 192, 140, 320) + light(830, 0, 140, 300) + light(1120, 940, 200, 380)
    yield crates().at(1376, -480, 0, 90) + crates().at(1152, 1000)
    truss = rib([((352, -96), (352, 16)), ((192, 104), (192, 144)), ((0, 136), (0, 168))], 24, "metal")
    yield group(truss.both_ends().at(1120, y, EAVES) for y in range(-300, 1000, 277))
    yield box(1096, -576, EAVES + 112, 1144, 1088, EAVES + 136, Skin("metal", "hazard", "glow_amber"))
    ladle = [(64, 64, "wall_accent"), (12, 64, "glow"), (0, 6, ""), (116, 6, "metal")]
    yield group(lathe(36, ladle, 6).at(1152, y, EAVES - 80) for y in (-200, 640))
    yield gable(320, 300, 440, "wall_dark").at(1120, 1088, UPPER, 180)
    yield turbine(104, "glow").at(1120, 1068, 400, 180)
    yield fence(HALL, EAVES, LID)


@assembly
def yard() -> Parts:
    """Tanks around a wading pool, and a stair to the upper door."""
    yield storey(YARD, 0, Facade(UPPER, "concrete", sconce("glow2"), glow=""), GATES)
    yield storey(YARD, UPPER, Facade(EAVES - UPPER, "wall", clerestory("glow_white"), "glow2"), GATES)
    pool = chamfered(-1248, 320, -944, 768, 64)
    yield ring(chamfered(-1504, -608, -768, 1120, 16), pool, -64, 0, Skin("floor", "trim2"))
    yield prism(pool, -64, -16, "hex") + prism(pool, -16, -4, "water")
    yield border(inset(pool, -24), 24, 0, "floor_dark")
    yield deck(rect(-928, -576, -768, 128), UPPER, "floor_light", "trim2")
    yield deck(rect(-1472, -576, -928, -384), UPPER, "floor_light", "trim2")
    yield stairs(448, 160, UPPER, "wall_accent2", "glow2").at(-1392, 64, 0, -90)
    yield group(column(UPPER - 32, glow="glow2").at(x, y) for x, y in ((-896, 96), (-896, -416)))
    yield parapet((-1280, -394), (-1040, -394), UPPER, "glow2")
    yield light(-1120, -440, 140, 300, "teal") + light(-850, -200, 140, 320)
    yield tank(88, 320).at(-1120, -64) + tank(112, 448).at(-1376, 992) + tank(64, 256).at(-1416, 544)
    yield beam((-1120, -64, 440), (-768, -220, 440), 28, 28, "ribs")
    yield beam((-1376, 992, 540), (-704, 992, 540), 36, 36, "ribs")
    yield teleporter((-1120, -556, 0), 90, (1392, -64, UPPER), 90)
    yield jump_pad((-848, 480, 0), (-848, 16, UPPER), 88)
    yield fence(YARD, EAVES, LID)


def tank(radius: float, height: float) -> Part:
    body = [(32, radius, "metal"), (height / 2, radius, "wall_accent2"), (16, radius, "glow2")]
    top = [(height / 2, radius, "wall"), (radius / 2, radius / 2, "metal"), (48, radius / 2, "trim2")]
    return lathe(radius + 8, body + top)


@assembly
def gallery() -> Parts:
    """The one roofed room: stairs from both wings meet behind the court's north door."""
    yield storey(GALLERY, 0, Facade(UPPER, "wall_dark", glow="", bay_width=1408), GATES)
    yield storey(GALLERY, UPPER, Facade(EAVES - UPPER, "wall_band", sconce("glow2"), "glow2"), GATES)
    yield box(-768, 768, -32, 768, 1120, 0, "floor_dark") + box(-192, 768, 0, 192, 1088, UPPER, "floor")
    yield inlay(polygon(96), UPPER, "floor_accent").at(0, 928)
    yield stairs(416, 320, UPPER, glow="glow2").at(608, 928, 0, 180).both_ends()
    yield light(520, 928, 260, 380).both_ends()
    yield (
        moulding([(160, 0), (192, 0), (64, 96), (48, 80)], -736, 736, "ceiling")
        .both_sides()
        .at(0, 928, EAVES)
    )
    frame = moulding([(160, -48), (160, 0), (48, 80), (48, 64)], -12, 12, "metal").both_sides()
    frame += block(24, 96, 64, 88, Skin("metal", "metal", "lamp"))
    yield group(frame.at(x, 928, EAVES) for x in range(-560, 561, 280))
    yield box(-736, 736, EAVES, 736, 1120, LID, "clip")


@assembly
def skyline() -> Parts:
    for x, y, radius, height in [(-520, -900, 96, 950), (520, -900, 96, 950), (-300, 1350, 112, 1100)]:
        yield chimney(radius, height).at(x, y)
    yield group(chimney(128, height).at(1700, y) for y, height in ((-200, 1200), (250, 1400), (700, 1200)))
    flanks = [(600, 300, "concrete"), (240, 270, "concrete"), (20, 272, "glow2"), (140, 310, "concrete")]
    cooling_tower = lathe(480, flanks, 10)
    yield cooling_tower.at(-2050, 100, 0) + cooling_tower.at(-1750, -1150, -100)


def chimney(radius: float, height: float) -> Part:
    slim = radius * 0.7
    shaft = [(height - 120, slim, "brick"), (120, slim, "wall_accent"), (24, slim + 16, "metal")]
    return lathe(radius * 1.2, [*shaft, (16, slim + 16, "glow"), (96, slim, "wall_dark")], 6)


@assembly
def pickups() -> Parts:
    yield weapon("rocket", 0, -420, 0, (-140, -40)) + weapon("rocket", 1392, 192, UPPER, (0, 200))
    yield weapon("lance", -1376, -480, UPPER, (200, -20)) + weapon("arc", 0, 928, UPPER, (110, 90))
    yield weapon("scatter", -1088, 928, 0, (160, 80)) + weapon("scatter", 0, 620, 0, (90, 0))
    yield weapon("pulse", 1152, -480, 0, (-120, 0)) + weapon("mortar", 1360, 900, 0, (0, 110))
    yield item("item_overdrive", 0, 224, UPPER) + item("item_health_mega", -1096, 544, -16)
    yield item("item_armor_heavy", 1392, 192, 0) + item("item_armor", -848, -480, UPPER)
    yield row("item_armor_shard", (632, 200, UPPER), (632, 340, UPPER), 3)
    yield row("item_health_small", (-632, 200, UPPER), (-632, 340, UPPER), 3)
    yield (item("item_health", 630, 0, 0) + item("item_health", 300, 630, UPPER)).both_ends()
    yield item("item_health_large", -1130, 150, 0) + item("item_health", 830, 680, 0)
    yield item("ammo_stinger", 330, 620, 0) + item("ammo_stinger", -1000, -300, 0)
    yield item("item_shield", 848, 480, UPPER)


@assembly
def spawns() -> Parts:
    yield (spawn(400, 620, UPPER, 235) + spawn(200, -610, 0, 105) + spawn(640, 360, 0, 235)).both_ends()
    yield spawn(1330, -330, 0, 125) + spawn(1000, 980, 0, 285) + spawn(848, -300, UPPER, 50)
    yield spawn(-1380, 260, 0, 20) + spawn(-880, 780, 0, 240) + spawn(-980, -490, UPPER, 100)
    yield spawn(-110, 1020, UPPER, 290) + spawn(1392, 450, UPPER, 220)


def design() -> Design:
    keys = {
        "message": "Foundry",
        "_picture": "-330 630 290 297 11",
        "_modes": "dm tdm duel elimination",
        "_players": "8",
        "_sky": "dusk",
        "_sunlight_mangle": "235 -50 0",
        "_accent": "255 120 30",
        "_accent2": "30 210 210",
    }
    layers = {
        "Court": court() + furnace() + group(gate.frame() for gate in GATES),
        "Casting hall": hall(),
        "Cooling yard": yard(),
        "Stair gallery": gallery(),
        "Skyline": skyline(),
        "Items": pickups() + spawns(),
    }
    return Design(keys, layers)
