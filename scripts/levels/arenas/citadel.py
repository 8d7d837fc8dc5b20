"""Citadel: a walled city for 64 players.

A stepped beacon stands in a plaza, inside a hollow curtain wall with a walk on top. Outside it, viaducts
part four temple wards, each of its own colour, from four gardens. Pieces are built to the east and turned.
"""

from ..kit.liveries import ACCENT, BLUE, RED, SECOND_ACCENT, Livery
from ..kit.ornaments import banner, clerestory, louvre, sconce
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Parts, Skin, assembly, group
from ..kit.play import item, jump_pad, light, spawn, weapon
from ..kit.scenery import tree
from ..kit.solids import Course, box, hoop, lathe, loft, plate, prism, rib, ring, stairs
from ..kit.structures import border, bridge, column, crates, deck, halo, inlay, parapet, stripe
from ..kit.walls import Facade, Gate, arcade, fence, wall
from ..kit.writer import Design

TIER, WALK, LOOKOUT, EAVES, LID = 128, 256, 384, 512, 2200

PLAZA, CURTAIN, CITY = polygon(1088), polygon(1344), polygon(2816)
WARDS = {"East": BLUE, "North": ACCENT, "West": RED, "South": SECOND_ACCENT}


@assembly
def beacon() -> Parts:
    """Seen from everywhere: four horns that hold a lit stone over the overdrive."""
    low: list[Course] = [(TIER - 32, 576, "wall"), (32, 576, Skin("floor", "trim"))]
    high: list[Course] = [(0, 320, ""), (TIER - 32, 320, "wall_accent"), (32, 320, Skin("hex", "trim"))]
    yield lathe(576, low + high)
    yield stairs(224, 192, TIER, "wall").at(800, 0, 0, 180).around(4)
    yield stairs(176, 128, TIER, "wall").at(496, 0, TIER, 180).around(4)
    spine = [(200, 288, WALK), (310, 440, 640), (250, 340, 1080), (90, 98, 1500)]
    joints = [((inner, z), (outer, z)) for inner, outer, z in spine]
    yield rib(joints, 56, Skin("metal", "metal", "metal", "wall")).turned(22.5).around(4)
    yield lathe(0, [(220, 130, "glow"), (380, 0, "glow")], 6).at(0, 0, 600)
    yield halo(540, 16, 20, "glow2", 16).at(0, 0, 760) + halo(400, 14, 16, "glow2", 16).at(0, 0, 1100)
    yield prism(polygon(10, 4), 1200, LID, "glow_white").ghost()
    yield item("item_overdrive", 0, 0, WALK)


@assembly
def curtain(side: Livery, gate_xs: list[float]) -> Parts:
    """An eighth of the inner wall, with a corridor inside it."""
    gates = [Gate(x, 0, 0, 0, 224, 184, side.glow) for x in gate_xs]
    facade = Facade(WALK - 32, "wall", banner(side.cloth, "glow_white"), glow="", bay_width=384)
    yield wall(PLAZA[0], PLAZA[1], 0, facade, gates) + wall(CURTAIN[1], CURTAIN[0], 0, facade, gates)
    yield group(gate.frame(depth=48) for gate in gates)
    yield deck([PLAZA[0], CURTAIN[0], CURTAIN[1], PLAZA[1]], WALK)
    yield stripe((1216, -503), (1216, 503), WALK, 64, side.floor)
    yield parapet((1100, 150), (1100, 400), WALK, side.glow).both_sides()
    yield (
        (sconce(side.glow)(0, WALK).at(0, -96) + louvre(side.glow)(256, WALK).at(0, 96, 0, 180))
        .at(1216, 300, 0, -90)
        .both_sides()
    )
    yield stripe((1216, -503), (1216, 503), 0, 6, side.glow)
    yield light(1216, 300, 130, 380).both_sides()


@assembly
def viaduct() -> Parts:
    """From a corner of the curtain to a pylon of the outer wall."""
    yield arcade(1344, WALK - 32, 4, "concrete", 96).at(1440, 0)
    yield bridge((1424, 0, WALK), (2600, 0, WALK), 128, "floor_light") + deck(polygon(136), WALK).at(2720, 0)
    yield box(2784, -48, 0, 3000, 48, WALK - 32, "concrete")
    shaft = [(700, 120, "wall"), (48, 150, "metal"), (24, 150, "glow"), (120, 110, "wall_accent")]
    yield lathe(190, [*shaft, (0, 40, ""), (420, 0, "wall")], 4).at(3040, 0)


@assembly
def outer_wall(side: Livery) -> Parts:
    yield wall(CITY[0], CITY[1], 0, Facade(WALK, "concrete", sconce(side.glow), glow="", bay_width=460))
    upper = Facade(EAVES - WALK, "wall", clerestory(side.glow), side.glow, bay_width=460)
    yield wall(CITY[0], CITY[1], WALK, upper)


@assembly
def temple(side: Livery) -> Parts:
    """A hall of columns under a roof terrace, before a tall front in the ward's colour."""
    hall, well = chamfered(1920, -448, 2688, 448, 96), chamfered(2176, -192, 2432, 192, 48)
    yield prism(hall, 0, 16, Skin("floor_light", "metal")) + inlay(well, 16, side.floor)
    yield ring(hall, well, WALK - 32, WALK, Skin("floor", side.cloth, "ceiling"))
    yield bridge((1344, 0, WALK), (1920, 0, WALK), 128, side.floor, side.glow)
    yield stripe((1344, 0), (1920, 0), 0, 224, side.floor) + stripe((830, 0), (1088, 0), 0, 224, side.floor)
    yield temple_front(side).at(2688, 0, 0, 90) + temple_aisle(side).both_sides()
    yield item(f"item_flag_{side.team}" if side.team else "item_health_mega", 2560, 0, 16)
    yield light(2304, 0, 180, 520)


@assembly
def temple_front(side: Livery) -> Parts:
    figure = [(-256, 0), (256, 0), (176, 880), (0, 1040), (-176, 880)]
    yield plate(figure, -160, 0, Skin("metal", "metal", "metal", side.cloth))
    wing = [((256, 0), (400, 0)), ((200, 620), (330, 700)), ((250, 1200), (258, 1200))]
    yield rib(wing, 96, Skin("metal", "metal", "metal", "wall")).at(0, -64).both_ends()
    yield hoop(140, 24, 4, side.glow).at(0, 2, 680).ghost()
    yield plate([(0, -80), (56, 0), (0, 80), (-56, 0)], 0, 2, "glow_white").at(0, 0, 680).ghost()
    yield plate(rect(-8, 16, 8, 540), 0, 2, side.glow).ghost()


@assembly
def temple_aisle(side: Livery) -> Parts:
    yield group(column(WALK - 48, 26, glow=side.glow).at(x, y, 16) for x, y in ((1968, 144), (2016, 384)))
    yield wall((2240, 416), (2592, 416), 16, Facade(WALK - 48, "wall", sconce(side.glow), "", bay_width=176))
    yield banner(side.cloth, "glow_white")(0, WALK).at(2416, 384, -16, 180)
    yield parapet((2200, 436), (2560, 436), WALK, side.glow)
    yield jump_pad((1680, 400, 0), (2050, 270, WALK), 112) + crates().at(2500, 700, 0, 90)


@assembly
def garden() -> Parts:
    """A lookout over a pool, with stairs to the curtain's walk and a causeway on to the beacon."""
    yield lookout().at(2240, 0) + jump_pad((1700, 0, 0), (2220, 0, LOOKOUT), 128)
    yield inlay([(1640, -560), (2760, -1020), (2760, 1020), (1640, 560)], 0, "grass")
    yield (tree(520).at(2620, 480) + tree(440).at(1900, 500)).both_sides()
    yield stairs(416, 144, WALK, "wall").at(1416, 512, 0, -90).both_sides()
    yield box(1344, -96, 0, 1488, 96, WALK, Skin("floor_light", "wall"))
    yield banner("wall_accent2", "glow_white")(0, WALK).at(1488, 0, 0, -90)
    yield bridge((320, 0, WALK), (1088, 0, WALK), 128, "floor_light", "glow2")
    yield column(WALK - 16, 32, glow="glow2").at(760, 0)


@assembly
def lookout() -> Parts:
    yield halo(300, 24, 16, Skin("floor_light", "wall"), 8) + prism(polygon(276), 0, 10, "water")
    yield lathe(96, [(32, 64, "metal"), (224, 48, "wall"), (12, 48, "glow2"), (84, 176, "wall")])
    yield deck(polygon(192), LOOKOUT, "hex", "trim2")
    fin = loft(rect(150, -12, 190, 12), LOOKOUT, rect(186, -4, 194, 4), 560, "wall_accent2")
    yield fin.turned(45).around(4)


@assembly
def ward_supplies(side: Livery) -> Parts:
    yield weapon("rocket", 2304, 0, 16, (0, 260)) + weapon("arc", 2560, 0, WALK, (0, 200))
    yield weapon("scatter", 1620, 0, 0, (0, -200)) + weapon("pulse", 930, 0, 0, (0, 200))
    yield item("weapon_scatter", 1216, 0, WALK) + item("ammo_stinger", 1500, 400, 0)
    yield item("item_health", 2100, 620, 0).both_sides() + item("item_health_large", 1216, 330, 0)
    yield item("item_armor", 2304, -290, 16) + item("item_health", 2560, -300, WALK)
    yield item("item_health_large", 2440, 0, 16)
    places = [(2300, 640, 0, 200), (1540, 240, 0, 340), (2660, 860, 0, 205), (2300, 310, WALK, 190)]
    places += [(2080, 240, 16, 190), (1230, 300, WALK, 190), (930, 310, 0, 200)]
    yield group(spawn(*place) for place in places).both_sides()
    if side.team:
        # In the gardens on either hand: a team that came back beside its flag could never lose it.
        places = [(2560, 820, 0, 215), (2150, 700, 0, 230), (2700, 220, 0, 180), (2380, 620, 0, 200)]
        muster = group(spawn(*place, side.team) for place in places).both_sides()
        yield muster.turned(45) + muster.turned(-45)


@assembly
def garden_supplies() -> Parts:
    yield weapon("lance", 2280, 0, LOOKOUT, (90, 0)) + weapon("mortar", 1216, 0, 0, (0, 200))
    yield weapon("rocket", 900, 0, WALK, (310, 0)) + weapon("arc", 2660, 0, 0, (0, 150))
    yield item("item_armor", 450, 0, TIER) + item("item_armor_heavy", 2720, 0, WALK).turned(22.5)
    yield weapon("pulse", 2720, 0, WALK, (-200, 0)).turned(-22.5)
    yield item("item_health", 2240, 520, 0).both_sides() + item("item_health", 760, 150, 0)
    places = [(2560, 820, 0, 215), (2150, 700, 0, 230), (1216, 400, 0, 270), (1230, 330, WALK, 190)]
    yield group(spawn(*place) for place in places).both_sides()


@assembly
def ground() -> Parts:
    yield prism(PLAZA, -32, 0, "floor_light") + border(polygon(830), 8, 0, "glow2")
    yield ring(CURTAIN, PLAZA, -32, 0, "floor_dark") + ring(polygon(2848), CURTAIN, -32, 0, "floor")
    yield fence(CITY, EAVES, LID)


def design() -> Design:
    keys = {
        "message": "Citadel",
        "_picture": "1480 1480 470 225 6",
        "_modes": "dm tdm ctf elimination",
        "_players": "64",
        "_sky": "dawn",
        "_fog": "14000",
        "_accent": "255 180 50",
        "_accent2": "40 210 170",
    }
    quarter = curtain(SECOND_ACCENT, [1104]) + outer_wall(ACCENT) + garden() + garden_supplies()
    layers = {
        "Plaza": ground() + beacon(),
        "Viaducts": viaduct().turned(22.5).around(8),
        "Gardens": quarter.turned(45).around(4),
    }
    for index, (name, side) in enumerate(WARDS.items()):
        ward = curtain(side, [1104, 1328]) + outer_wall(side) + temple(side) + ward_supplies(side)
        layers[f"{name} ward"] = ward.turned(90 * index)
    return Design(keys, layers)
