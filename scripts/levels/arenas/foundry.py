"""Foundry: a furnace court between a casting hall and a cooling yard, joined behind by a stair gallery."""

from ..kit.ornaments import louvre, rose, sconce, window
from ..kit.outlines import archway, chamfered, inset, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, jump_pad, lift, light, row, spawn, teleporter, weapon
from ..kit.solids import beam, block, box, lathe, moulding, plate, prism, ring, stairs
from ..kit.structures import border, bridge, column, crates, deck, halo, inlay, parapet
from ..kit.walls import Facade, Gate, arcade, arch_band, fence, storey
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
]
GALLERY_GATES = [Gate(736, 928, 0, 0, 224, 184), Gate(-736, 928, 0, 0, 224, 184, "glow2")]


def furnace() -> Part:
    """The landmark: a vessel on four legs, pouring into a crucible through a ring of catwalk."""
    belly = [(24, 72, "glow"), (96, 176, "metal"), (12, 176, "glow"), (128, 176, "wall_accent")]
    neck = [(0, 192, ""), (32, 192, "trim"), (144, 104, "ribs"), (12, 104, "glow"), (256, 80, "wall_dark")]
    crown = [(32, 112, "metal"), (20, 112, "glow"), (24, 96, "metal")]
    vessel = lathe(48, belly + neck + crown).at(0, 0, 400)
    leg = plate([(400, 0), (464, 0), (432, 384), (376, 368)], -28, 28, "wall_dark")
    leg += plate([(376, 368), (432, 384), (176, 640), (176, 544)], -28, 28, "wall_dark")
    leg += plate([(384, 0), (480, 0), (468, 64), (388, 64)], -36, 36, Skin("metal", "hazard"))
    leg += plate([(424, 80), (432, 80), (410, 368), (402, 368)], 28, 29, "glow").ghost().both_sides()
    leg += plate([(402, 368), (410, 368), (184, 596), (184, 586)], 28, 29, "glow").ghost().both_sides()
    leg += beam((280, 0, UPPER - 8), (392, 0, UPPER - 8), 24, 24, "metal")
    crucible = lathe(112, [(24, 96, "metal"), (56, 120, "wall_dark"), (8, 120, "glow")])
    crucible += halo(128, 24, 20, "metal", 8).at(0, 0, 88) + prism(polygon(104), 88, 100, "lava")
    pour = prism(polygon(18, 6), 100, 400, "lava")
    catwalk = ring(polygon(288), polygon(160), UPPER - 32, UPPER, Skin("grate", "trim"))
    glare = light(200, 0, 130, 420, "fire").around(4) + light(0, 110, 340, 380, "fire").around(2)
    return vessel + leg.turned(45).around(4) + crucible + pour + catwalk + glare


def court() -> Part:
    walls = storey(COURT, 0, Facade(UPPER, "wall_dark", louvre("glow_amber"), glow=""), GATES)
    walls += storey(COURT, UPPER, Facade(EAVES - UPPER, "wall", window("glow_amber", panes=3)), GATES)
    floor = ring(inset(COURT, -64), polygon(352), -32, 0, "floor") + prism(polygon(352), -32, 0, "hex")
    floor += border(polygon(360), 8, 0, "glow") + inlay(rect(360, -4, 704, 4), 0, "glow").both_ends()
    balcony = deck([(544, -448), (704, -448), (704, 448), (544, 448)], UPPER, "floor_light")
    balcony += deck([(544, 448), (704, 448), (448, 704), (448, 544)], UPPER, "floor_light")
    balcony += bridge((288, 0, UPPER), (544, 0, UPPER), 128)
    balcony += (column(UPPER - 32).at(576, 112) + parapet((554, 160), (554, 400), UPPER)).both_sides()
    balcony += column(UPPER - 32).at(520, 520) + light(630, 0, 150, 300) + light(300, 620, 150, 300)
    north = deck(rect(-448, 544, 448, 704), UPPER, "floor_light") + bridge(
        (0, 288, UPPER), (0, 544, UPPER), 128
    )
    north += column(UPPER - 32).at(176, 576).both_ends()
    pads = jump_pad((496, -560, 0), (616, -330, UPPER), 96).both_ends()
    return walls + floor + balcony.both_ends() + north + pads + great_window() + fence(COURT, EAVES, LID)


def great_window() -> Part:
    """The south gable, over the pad that leads to the catwalk."""
    gable = plate(
        [(-256, 0), (256, 0), (256, 560), (0, 760), (-256, 560)], -32, 20, Skin("metal", "wall_accent")
    )
    gable += (
        arch_band(archway(352, 600), 24, 20, 36, "metal") + plate(archway(352, 600), 20, 22, "ribs").ghost()
    )
    gable += rose(140, "glow").at(0, 22, 410)
    return gable.at(0, -704) + jump_pad((0, -560, 0), (0, -224, UPPER), 80)


def hall() -> Part:
    """Casting hall: a molten channel under open trusses, with a lift at each end of its balcony."""
    gates = GATES + GALLERY_GATES
    walls = storey(HALL, 0, Facade(UPPER, "brick", louvre("glow"), glow=""), gates)
    walls += storey(HALL, UPPER, Facade(EAVES - UPPER, "brick", window("glow_amber")), gates)
    ground = Skin("floor_dark", "hazard")
    floor = box(768, -608, -64, 1088, 1120, 0, ground) + box(1216, -608, -64, 1504, 1120, 0, ground)
    floor += box(1088, -608, -64, 1216, -384, 0, ground) + box(1088, 768, -64, 1216, 1120, 0, ground)
    floor += box(1088, -384, -64, 1216, 768, -18, "metal") + box(1088, -384, -18, 1216, 768, -6, "lava")
    floor += group(bridge((1072, y, 8), (1232, y, 8), 144) for y in (-96, 480))
    floor += group(light(1152, y, 56, 380, "fire") for y in (-280, 100, 300, 660))
    balcony = deck(rect(768, -448, 928, 576), UPPER) + deck(rect(1312, -128, 1472, 512), UPPER)
    balcony += bridge((928, 192, UPPER), (1312, 192, UPPER), 128)
    balcony += arcade(1024, UPPER - 32, 4, "wall_dark").at(904, -448, 0, 90)
    balcony += group(column(UPPER - 32).at(1344, y) for y in (-96, 480))
    lifts = lift(848, -512, 0, UPPER) + lift(1392, 576, 0, UPPER)
    cover = crates().at(1376, -480, 0, 90) + crates().at(1152, 1000)
    trusses = group(truss().at(1120, y, EAVES) for y in range(-368, 1000, 208))
    roof = beam(
        (1120, -576, EAVES + 176), (1120, 1088, EAVES + 176), 48, 24, Skin("metal", "metal", "glow_amber")
    )
    return walls + floor + balcony + lifts + cover + trusses + roof + fence(HALL, EAVES, LID)


def truss() -> Part:
    rafter = plate([(352, -96), (352, 16), (192, 144), (192, 104)], -12, 12, "metal")
    return (rafter + plate([(192, 104), (192, 144), (0, 168), (0, 136)], -12, 12, "metal")).both_ends()


def yard() -> Part:
    """Cooling yard: tanks around a wading pool, and a stair to the upper door."""
    gates = GATES + GALLERY_GATES
    walls = storey(YARD, 0, Facade(UPPER, "wall_accent2", sconce("glow2"), glow=""), gates)
    walls += storey(YARD, UPPER, Facade(EAVES - UPPER, "wall", window("glow2"), "glow2"), gates)
    pool = chamfered(-1248, 320, -928, 768, 64)
    floor = ring(chamfered(-1536, -640, -768, 1152, 1), pool, -64, 0, Skin("floor_light", "trim2"))
    floor += (
        prism(pool, -64, -16, "floor_accent")
        + prism(pool, -16, -4, "water")
        + border(inset(pool, -8), 8, 0, "glow2")
    )
    upper = deck(rect(-928, -576, -768, 128), UPPER, fascia="trim2")
    upper += deck(rect(-1472, -576, -928, -384), UPPER, fascia="trim2")
    upper += stairs(448, 160, UPPER, glow="glow2").at(-1392, 64, 0, -90)
    upper += group(
        column(UPPER - 32, glow="glow2").at(x, y) for x, y in [(-896, 96), (-896, -416), (-1180, -416)]
    )
    upper += parapet((-1280, -394), (-1040, -394), UPPER, glow="glow2") + light(-1100, -480, 140, 340, "teal")
    tanks = tank(88, 320).at(-1120, -64) + tank(112, 448).at(-1376, 992) + tank(64, 256).at(-1416, 544)
    pipes = beam((-1120, -64, 400), (-768, -160, 400), 28, 28, "ribs") + beam(
        (-1376, 992, 500), (-768, 992, 500), 36, 36, "ribs"
    )
    portal = teleporter((-1120, -544, 0), 90, (1392, -64, UPPER), 135)
    pad = jump_pad((-848, 480, 0), (-848, 32, UPPER), 80)
    return walls + floor + upper + tanks + pipes + portal + pad + fence(YARD, EAVES, LID)


def tank(radius: float, height: float) -> Part:
    body = [
        (32, radius, "metal"),
        (height / 2, radius, "wall"),
        (24, radius, "glow2"),
        (height / 2, radius, "wall_accent2"),
    ]
    return lathe(radius + 8, [*body, (radius / 2, radius / 2, "metal"), (48, radius / 2, "trim2")], 10)


def gallery() -> Part:
    """The one roofed room: stairs from both wings meet behind the court's north door."""
    walls = storey(GALLERY, 0, Facade(UPPER, "wall_dark", glow=""), GALLERY_GATES)
    walls += storey(GALLERY, UPPER, Facade(EAVES - UPPER, "wall_band", sconce("glow2"), "glow2"), GATES)
    floor = box(-768, 768, -32, 768, 1120, 0, "floor_dark") + box(
        -192, 768, 0, 192, 1088, UPPER, "floor_accent"
    )
    flight = stairs(416, 320, UPPER, glow="glow2").at(608, 928, 0, 180) + light(448, 928, 340, 420, "cool")
    slope = moulding([(160, 0), (192, 0), (64, 96), (48, 80)], -736, 736, "ceiling").both_sides()
    rib = moulding([(160, -48), (160, 0), (48, 80), (48, 64)], -12, 12, "metal").both_sides()
    rib += block(24, 96, 64, 88, Skin("metal", "metal", "lamp"))
    roof = (slope + group(rib.at(x, 0) for x in range(-576, 577, 192))).at(0, 928, EAVES)
    return (
        walls + floor + flight.both_ends() + roof + box(-736, 880, EAVES + 88, 736, 976, EAVES + 96, "clip")
    )


def chimney(radius: float, height: float) -> Part:
    shaft = [(height, radius * 0.7, "brick"), (24, radius * 0.85, "metal"), (16, radius * 0.85, "glow")]
    return lathe(radius, [*shaft, (96, radius * 0.7, "wall_dark")], 6)


def skyline() -> Part:
    stacks = [(-520, -900, 96, 620), (520, -900, 96, 620), (1700, -200, 128, 900), (1700, 250, 128, 1050)]
    stacks += [(1700, 700, 128, 900), (-300, 1350, 112, 800), (120, 1400, 90, 620)]
    tower = lathe(
        420, [(360, 300, "concrete"), (240, 270, "concrete"), (20, 272, "glow2"), (140, 310, "concrete")], 12
    )
    return (
        group(chimney(r, h).at(x, y, 320) for x, y, r, h in stacks)
        + tower.at(-2050, 100, 200)
        + tower.at(-1750, -1150, 100)
    )


def pickups() -> Part:
    arms = weapon("rocket", 0, -420, 0, (-140, -40)) + weapon("rocket", 1392, 192, UPPER, (0, 200))
    arms += weapon("lance", -1376, -480, UPPER, (200, -20)) + weapon("arc", 0, 960, UPPER, (110, 60))
    arms += weapon("scatter", -1088, 928, 0, (160, 80)) + weapon("pulse", 1152, -480, 0, (-120, 0))
    arms += weapon("mortar", 1360, 900, 0, (0, 110)) + weapon("scatter", 0, 620, 0, (90, 0))
    major = item("item_overdrive", 0, 224, UPPER) + item("item_armor_heavy", 1392, 192, 0)
    major += item("item_health_mega", -1088, 544, -16) + item("item_armor", -848, -480, UPPER)
    minor = row("item_armor_shard", (624, 200, UPPER), (624, 380, UPPER), 4)
    minor += row("item_health_small", (-624, 200, UPPER), (-624, 380, UPPER), 4)
    minor += (item("item_health", 630, 0, 0) + item("item_health", 300, 630, UPPER)).both_ends()
    minor += item("item_health_large", -1130, 150, 0) + item("item_health", 830, 680, 0)
    minor += (
        item("ammo_stinger", 330, 620, 0)
        + item("ammo_stinger", -1000, -300, 0)
        + item("ammo_rocket", 848, 480, UPPER)
    )
    return arms + major + minor


def spawns() -> Part:
    court_side = spawn(400, 620, UPPER, 235) + spawn(250, -600, 0, 110) + spawn(600, 400, 0, 200)
    wings = [(1400, -300, 0, 120), (960, 1000, 0, 290), (848, -300, UPPER, 50), (-1400, 260, 0, 20)]
    wings += [
        (-880, 760, 0, 240),
        (-1050, -490, UPPER, 90),
        (-120, 1020, UPPER, 290),
        (1392, 440, UPPER, 220),
    ]
    return court_side.both_ends() + group(spawn(*place) for place in wings)


def design() -> Design:
    return Design(
        {
            "message": "Foundry",
            "_modes": "dm tdm duel elimination",
            "_players": 8,
            "_sky": "dusk",
            "_accent": "255 120 30",
            "_accent2": "30 220 210",
        },
        {
            "Court": court() + furnace() + group(gate.frame() for gate in GATES + GALLERY_GATES),
            "Casting hall": hall(),
            "Cooling yard": yard(),
            "Stair gallery": gallery(),
            "Skyline": skyline(),
            "Items": pickups() + spawns(),
        },
    )
