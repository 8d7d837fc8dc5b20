"""Bastion: two forts face each other over a river, joined by a bridge, an aqueduct and a culvert each.

One fort is built, at positive x, and the other is the same turned half round.
"""

from ..kit.liveries import BLUE, RED, Livery
from ..kit.ornaments import banner, gable, rose, sconce, window
from ..kit.outlines import Outline, archway, inset, polygon, rect
from ..kit.parts import Parts, Skin, assembly, group
from ..kit.play import item, jump_pad, light, row, spawn, weapon
from ..kit.scenery import peak, tree
from ..kit.solids import Course, box, lathe, plate, prism, stairs
from ..kit.structures import battlements, border, bridge, column, crates, deck, inlay, parapet, stripe, turret
from ..kit.walls import Facade, Gate, arcade, arch_band, fence, storey, wall
from ..kit.writer import Design

RIVER, UPPER, EAVES, LID = -192, 224, 448, 1400

FIELD = rect(-832, -1024, 832, 1024)
BAILEY = rect(896, -832, 1728, 832)
KEEP = [(1792, -576), (2304, -576), (2560, -256), (2560, 256), (2304, 576), (1792, 576)]
PAVING = Skin("floor", "brick")


def gates(side: Livery) -> list[Gate]:
    return [
        Gate(864, 0, 0, 0, 256, 192, side.glow),
        Gate(864, 704, 0, 0, 128, 160, side.glow),
        Gate(864, -640, UPPER, 0, 128, 160, side.glow),
        *(Gate(1760, y, z, 0, 176, 168, side.glow) for y, z in ((-352, 0), (352, 0), (0, UPPER))),
    ]


@assembly
def fort_walls(outline: Outline, side: Livery, omit: tuple[int, ...] = ()) -> Parts:
    lower = Facade(UPPER, "brick", sconce("glow_amber"), glow="", bay_width=320)
    upper = Facade(EAVES - UPPER, "wall", banner(side.cloth, "glow_white"), side.glow, bay_width=320)
    yield storey(outline, 0, lower, gates(side), omit)
    yield storey(outline, UPPER, upper, gates(side), omit)


@assembly
def front(side: Livery) -> Parts:
    """The bank, and the face that the fort shows to it."""
    yield fort_walls(FIELD, side, omit=(0, 2, 3))
    yield (gable(352, 340, 470, side.cloth) + rose(104, side.glow).at(0, 20, 200)).at(832, 0, UPPER, 90)
    yield turret(64, 720, "wall", side.cloth, side.glow, 6).at(848, 240).both_sides()
    lawn = Skin("grass", "brick", "ceiling")
    yield box(384, -1056, RIVER, 896, 288, 0, lawn) + box(384, 480, RIVER, 896, 1056, 0, lawn)
    yield box(384, 288, -32, 896, 480, 0, lawn)
    yield stripe((384, 0), (896, 0), 0, 224, "floor_light") + inlay(
        rect(640, 112, 896, 800), 0, "floor_light"
    )
    yield stripe((400, -1024), (400, 1024), 0, 32, "floor_light")
    yield parapet((400, 130), (400, 560), 0, side.glow) + parapet((400, -500), (400, -130), 0, side.glow)
    yield tree(420).at(730, 930) + tree(380).at(740, -930) + crates().at(700, -400, 0, 90)


@assembly
def gorge(side: Livery) -> Parts:
    """The dam that closes one end of the river, and half of each crossing."""
    yield wall(FIELD[2], FIELD[3], 0, Facade(UPPER + 64, "brick", window("glow_amber"), bay_width=333))
    yield box(-384, 1024, RIVER, 384, 1056, 0, "brick") + box(-832, 1024, UPPER, 832, 1056, EAVES, "clip")
    yield group(plate(archway(128, 150), 1022, 1024, "vent").at(x, 0, RIVER).ghost() for x in (-224, 0, 224))
    yield stairs(288, 160, -RIVER, "brick", side.glow).at(96, -900, RIVER)
    yield jump_pad((200, 820, RIVER), (560, 720, 0), 96)
    yield bridge((0, 0, 0), (384, 0, 0), 224, "floor_light", side.glow)
    yield plate([(384, -128), (384, -16), (160, -16)], -96, 96, "brick")
    yield bridge((128, -640, UPPER), (832, -640, UPPER), 128, "floor_light", side.glow)
    yield arcade(448, UPPER - 32, 2, "wall", 96).at(384, -640)
    yield lathe(96, [(UPPER - RIVER - 96, 80, "brick"), (64, 128, "wall")]).at(0, -640, RIVER)
    yield deck(polygon(136), UPPER, side.floor).at(0, -640)


@assembly
def middle() -> Parts:
    """What the halves share: the river, and the high way along it with its pavilion."""
    yield box(-384, -1056, RIVER - 32, 384, 1056, RIVER, "sand")
    yield box(-384, -1024, RIVER, 384, 1024, RIVER + 12, "water")
    yield arcade(1152, UPPER - RIVER - 32, 3, "wall", 96).at(0, -576, RIVER, 90)
    yield bridge((0, 160, UPPER), (0, 512, UPPER), 128, "floor_light").around(2)
    yield deck(polygon(168), UPPER, "floor_light") + border(polygon(96), 6, UPPER, "glow")
    yield column(208, 14).at(140, 0, UPPER).turned(45).around(4)
    roof: list[Course] = [
        (24, 184, Skin("metal", "trim", "ceiling")),
        (56, 104, "wall_accent"),
        (96, 24, "wall_accent"),
        (110, 0, "glow"),
    ]
    yield lathe(184, roof).at(0, 0, UPPER + 208)
    yield item("item_overdrive", 0, 0, UPPER) + item("item_health_mega", 0, 0, RIVER)
    yield fence(FIELD, EAVES, LID)


@assembly
def culvert(side: Livery) -> Parts:
    """From the river bed, under the wall, and up into the bailey."""
    yield box(384, 288, RIVER - 32, 1408, 480, RIVER, "floor")
    yield box(896, 288, -32, 1024, 480, 0, Skin("floor", "trim", "ceiling"))
    vault = arch_band(archway(160, 140), 24, -12, 12, Skin("metal", "metal", side.glow, "wall"))
    yield group(vault.at(x, 384, RIVER, 90) for x in (390, 700, 1000))
    yield group(parapet((1030, y), (1340, y), 0, side.glow) for y in (280, 488))
    yield stairs(384, 192, -RIVER, glow=side.glow).at(1024, 384, RIVER)
    yield light(550, 384, -100, 300) + light(860, 384, -100, 300)


@assembly
def bailey(side: Livery) -> Parts:
    yield fort_walls(BAILEY, side) + battlements(BAILEY, EAVES, "wall", 277) + fence(BAILEY, EAVES, LID)
    yield box(896, -864, RIVER, 1792, 288, 0, PAVING) + box(896, 480, RIVER, 1792, 864, 0, PAVING)
    yield box(1408, 288, RIVER, 1792, 480, 0, PAVING)
    yield deck(rect(896, -832, 1568, -576), UPPER, "floor_light", side.cloth)
    yield deck(rect(1568, -832, 1728, 832), UPPER, "floor_light", side.cloth)
    yield stripe((1580, -576), (1580, 832), UPPER, 24, "floor_dark")
    yield arcade(1408, UPPER - 32, 5, "wall").at(1584, -576, 0, 90)
    yield arcade(496, UPPER - 32, 2, "wall").at(1072, -592)
    yield stairs(352, 176, UPPER, "brick", side.glow).at(984, -224, 0, -90)
    yield parapet((1580, 140), (1580, 420), UPPER, side.glow).both_sides()
    obelisk = [(32, 72, "metal"), (0, 52, ""), (280, 34, "wall"), (12, 34, side.glow), (64, 0, side.cloth)]
    yield (lathe(80, obelisk, 4).turned(45) + inlay(polygon(176), 0, side.floor)).at(1312, 0)
    yield turret(104, 760, "wall", side.cloth, side.glow, 6).at(960, 960).both_sides()
    yield light(1660, 350, 130, 340).both_sides() + light(1300, -720, 130, 340)
    yield jump_pad((1330, 690, 0), (1650, 640, UPPER), 96)


@assembly
def keep(side: Livery) -> Parts:
    """The flag stands on a dais in the apse, under the great window."""
    lower = Facade(UPPER, "brick", banner(side.cloth, "glow_white"), glow="", bay_width=320)
    upper = Facade(EAVES - UPPER, "wall", window("glow_amber"), side.glow, bay_width=320)
    yield storey(KEEP, 0, lower, gates(side)) + storey(KEEP, UPPER, upper, gates(side))
    yield prism(inset(KEEP, -32), -32, 0, "floor_light") + stripe((1792, 0), (2200, 0), 0, 160, side.floor)
    dais: list[Course] = [
        (16, 176, Skin("floor_dark", side.glow)),
        (0, 136, ""),
        (16, 136, Skin(side.floor, "metal")),
    ]
    yield (lathe(176, dais) + item(f"item_flag_{side.team}", 0, 0, 32)).at(2336, 0)
    yield apse(side).at(2560, 0, 0, 90)
    yield deck(rect(1792, -576, 1936, 576), UPPER, "floor_light", side.cloth)
    yield column(UPPER - 32, glow=side.glow).at(1904, 160).both_sides()
    yield arch_band(archway(640, 560, pointed=True), 48, -24, 24, "wall").at(2208, 0, 0, 90)
    yield jump_pad((2120, 470, 0), (1856, 400, UPPER), 112).both_sides()
    yield turret(176, 1200, "wall", side.cloth, side.glow).at(2800, 0)
    yield light(2340, 0, 220, 480) + light(1860, 0, 130, 300) + fence(KEEP, EAVES, LID)


@assembly
def apse(side: Livery) -> Parts:
    niche = archway(300, 600, pointed=True)
    yield gable(448, 600, 760, "wall") + arch_band(niche, 24, 20, 36, "metal")
    yield plate(niche, 20, 22, side.cloth).ghost() + rose(124, side.glow).at(0, 22, 380)


@assembly
def pickups() -> Parts:
    yield weapon("rocket", 1312, -400, 0, (120, -60)) + weapon("lance", 1312, -720, UPPER, (200, 0))
    yield weapon("scatter", 2040, 0, 0, (-170, 0)) + weapon("arc", 780, 384, RIVER, (130, 0))
    yield weapon("pulse", 1100, 660, 0, (0, 110)) + weapon("mortar", 1864, -200, UPPER, (0, -80))
    yield item("item_health", 2380, 300, 0).both_sides()
    yield item("item_health_large", 600, -800, 0) + item("item_health", 1660, 0, 0)
    yield item("item_armor", 0, -640, UPPER) + item("item_armor_heavy", 1300, -730, 0)
    yield row("item_armor_shard", (730, 380, 0), (730, 560, 0), 3)
    yield row("item_health_small", (240, -500, RIVER), (240, -260, RIVER), 3)
    yield item("ammo_stinger", 560, 260, 0) + item("ammo_rocket", 1864, 200, UPPER)


@assembly
def spawns(side: Livery) -> Parts:
    inner = [(2290, -450, 0, 160), (2290, 450, 0, 200), (2020, -240, 0, 200), (2020, 240, 0, 160)]
    outer = [(1480, 770, 0, 215), (1480, -300, 0, 130), (1650, -720, UPPER, 150), (1650, 200, UPPER, 200)]
    afield = [(600, -260, 0, 160), (700, 640, 0, 220), (1000, -720, UPPER, 30)]
    yield group(spawn(*place, side.team) for place in inner + outer)
    yield group(spawn(*place) for place in inner[:2] + outer[::2] + afield)


@assembly
def half(side: Livery) -> Parts:
    yield front(side) + bailey(side) + keep(side) + group(gate.frame() for gate in gates(side))
    yield gorge(side) + culvert(side)
    yield peak(1200, 2000, 4).at(-300, 2900, -400, 90) + peak(1100, 1600, 9).at(2300, -2500, -400, 120)
    yield pickups() + spawns(side)


def design() -> Design:
    keys = {
        "message": "Bastion",
        "_picture": "150 -560 330 42 4",
        "_modes": "ctf tdm dm elimination",
        "_players": "12",
        "_sky": "day",
        "_sunlight_mangle": "60 -54 0",
        "_fog": "16000",
        "_accent": "255 190 70",
        "_accent2": "80 230 200",
    }
    return Design(keys, {"Blue fort": half(BLUE), "Red fort": half(RED).turned(180), "Middle": middle()})
