"""Bastion: two forts face each other over a river, joined by a bridge, an aqueduct and a culvert each.

One fort is built, at positive x, and the other is the same turned half round.
"""

from ..kit.ornaments import banner, rose, sconce, window
from ..kit.outlines import archway, inset, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, jump_pad, light, row, spawn, weapon
from ..kit.scenery import peak, tree
from ..kit.solids import block, box, lathe, plate, prism, stairs
from ..kit.structures import battlements, border, bridge, column, crates, deck, halo, inlay, parapet, turret
from ..kit.walls import Facade, Gate, arcade, arch_band, arch_frame, fence, storey, wall
from ..kit.writer import Design

RIVER, UPPER, EAVES, LID = -192, 224, 448, 1400

FIELD = rect(-832, -1024, 832, 1024)
BAILEY = rect(896, -832, 1728, 832)
KEEP = [(1792, -576), (2304, -576), (2560, -256), (2560, 256), (2304, 576), (1792, 576)]


def gates(team: str) -> list[Gate]:
    glow = f"glow_{team}"
    front = [
        Gate(864, 0, 0, 0, 256, 192, glow),
        Gate(864, 704, 0, 0, 128, 160, glow),
        Gate(864, -640, UPPER, 0, 128, 160, glow),
    ]
    return [*front, *(Gate(1760, y, z, 0, 176, 168, glow) for y, z in ((-352, 0), (352, 0), (0, UPPER)))]


def paving(x0: float, y0: float, x1: float, y1: float, floor: str) -> Part:
    return box(x0, y0, RIVER, x1, y1, 0, Skin(floor, "brick"))


def front(team: str) -> Part:
    """The bank and the face that the fort shows to it."""
    cloth, glow = f"wall_{team}", f"glow_{team}"
    face = wall(FIELD[1], FIELD[2], 0, Facade(UPPER, "brick", sconce(glow), glow=""), gates(team))
    face += wall(
        FIELD[1],
        FIELD[2],
        UPPER,
        Facade(EAVES - UPPER, "wall", banner(cloth, "glow_white"), glow),
        gates(team),
    )
    gable = plate([(-176, 0), (176, 0), (176, 340), (0, 470), (-176, 340)], -64, 24, Skin("metal", cloth))
    gatehouse = (gable + rose(104, glow).at(0, 24, 200)).at(832, 0, UPPER, 90)
    gatehouse += turret(64, 720, "wall", cloth, glow).at(848, 232).both_sides()
    bank = paving(384, -1056, 896, 288, "grass") + paving(384, 480, 896, 1056, "grass")
    bank += box(384, 288, -32, 896, 480, 0, Skin("grass", "brick", "ceiling"))
    bank += inlay(rect(384, -112, 896, 112), 0, "floor_light") + inlay(
        rect(640, 112, 832, 800), 0, "floor_light"
    )
    bank += parapet((396, 130), (396, 560), 0, "wall", glow) + parapet(
        (396, -500), (396, -130), 0, "wall", glow
    )
    trees = (
        tree(360).at(730, 930)
        + tree(280).at(520, 950)
        + tree(320).at(740, -930)
        + crates().at(700, -400, 0, 90)
    )
    return face + gatehouse + bank + trees


def river(team: str) -> Part:
    """Half of the gorge, with the dam that closes one end and half of each crossing."""
    glow = f"glow_{team}"
    dam = wall(FIELD[2], FIELD[3], 0, Facade(UPPER + 64, "wall", window("glow2"), "glow2", bay_width=416))
    dam += box(-384, 1024, RIVER, 384, 1056, 0, "brick")
    sluice = arch_frame(128, 150, 24, "glow2") + plate(archway(128, 150), 0, 4, "vent").ghost().turned(180)
    dam += group(sluice.at(x, 1020, RIVER) for x in (-224, 0, 224))
    steps = stairs(288, 160, -RIVER, "brick", glow).at(96, -860, RIVER) + jump_pad(
        (230, 800, RIVER), (560, 700, 0), 72
    )
    span = bridge((0, 0, 0), (384, 0, 0), 224, "floor_light", glow)
    span += plate([(384, -160), (384, -32), (160, -32)], -96, 96, "brick")
    high = bridge((96, -640, UPPER), (832, -640, UPPER), 128, "floor_light", glow)
    high += arcade(448, UPPER - 32, 2, "wall", 96).at(384, -640)
    high += lathe(96, [(UPPER - RIVER - 96, 80, "brick"), (64, 128, "wall")]).at(0, -640, RIVER)
    high += deck(polygon(136), UPPER, f"floor_{team}").at(0, -640)
    return dam + steps + span + high


def aqueduct() -> Part:
    """What the halves share: the high way along the river, and the ring that marks the middle."""
    arches = arcade(1152, UPPER - RIVER - 32, 3, "wall", 96).at(0, -576, RIVER, 90)
    way = bridge((0, -512, UPPER), (0, 512, UPPER), 128, "floor_light")
    crown = arch_frame(160, 220, 32, "glow", pointed=True).at(0, 150, UPPER).around(2)
    crown += box(-96, 134, UPPER - 32, 96, 166, UPPER, "metal").around(2)
    crown += halo(150, 12, 12, "glow").at(0, 0, UPPER + 250)
    bed = box(-384, -1056, RIVER - 32, 384, 1056, RIVER, "sand") + box(
        -384, -1024, RIVER, 384, 1024, RIVER + 12, "water"
    )
    return (
        arches
        + way
        + crown
        + bed
        + fence(FIELD, EAVES, LID)
        + box(-832, 1024, UPPER, 832, 1056, EAVES, "clip").both_sides()
    )


def culvert(team: str) -> Part:
    """From the river bed, under the wall, and up into the bailey."""
    glow = f"glow_{team}"
    floor = box(384, 288, RIVER - 32, 1408, 480, RIVER, "floor_dark") + box(
        896, 288, -32, 1024, 480, 0, Skin("floor", "trim", "ceiling")
    )
    ribs = group(arch_frame(160, 140, 24, glow).at(x, 384, RIVER, 90) for x in (388, 700, 1000))
    rails = parapet((1030, 278), (1340, 278), 0, "wall", glow) + parapet(
        (1030, 490), (1340, 490), 0, "wall", glow
    )
    return (
        floor
        + ribs
        + rails
        + stairs(384, 192, -RIVER, glow=glow).at(1024, 384, RIVER)
        + light(600, 384, -100, 320, team)
        + light(880, 384, -100, 320, team)
    )


def bailey(team: str) -> Part:
    cloth, glow = f"wall_{team}", f"glow_{team}"
    walls = storey(BAILEY, 0, Facade(UPPER, "brick", sconce(glow), glow=""), gates(team))
    walls += storey(
        BAILEY, UPPER, Facade(EAVES - UPPER, "wall", banner(cloth, "glow_white"), glow), gates(team)
    )
    floor = (
        paving(896, -864, 1792, 288, "floor")
        + paving(896, 480, 1792, 864, "floor")
        + paving(1408, 288, 1792, 480, "floor")
    )
    rampart = deck(rect(896, -832, 1568, -576), UPPER, "floor_light", cloth) + deck(
        rect(1568, -832, 1728, 832), UPPER, "floor_light", cloth
    )
    rampart += arcade(1408, UPPER - 32, 6, "wall").at(1584, -576, 0, 90) + arcade(
        496, UPPER - 32, 2, "wall"
    ).at(1072, -592)
    rampart += stairs(352, 144, UPPER, "brick", glow).at(1000, -224, 0, -90)
    rampart += parapet((1578, -420), (1578, -140), UPPER, "wall", glow).both_sides()
    obelisk = lathe(
        88, [(40, 80, "metal"), (0, 56, ""), (240, 40, cloth), (12, 40, glow), (64, 0, "wall")], 4
    )
    middle = (obelisk + inlay(polygon(176), 0, f"floor_{team}") + border(polygon(184), 8, 0, glow)).at(
        1312, 0
    )
    towers = (
        turret(104, 760, "wall", cloth, glow).at(900, 930).both_sides()
        + turret(88, 680, "wall", cloth, glow).at(1770, 880).both_sides()
    )
    lamps = light(1660, 350, 130, 340).both_sides() + light(1300, -720, 130, 340)
    pad = jump_pad((1330, 690, 0), (1650, 640, UPPER), 80)
    return (
        walls
        + floor
        + rampart
        + middle
        + towers
        + lamps
        + pad
        + battlements(BAILEY, EAVES, "wall", 208)
        + fence(BAILEY, EAVES, LID)
    )


def keep(team: str) -> Part:
    """The flag stands on a dais in the apse, under the great window."""
    cloth, glow = f"wall_{team}", f"glow_{team}"
    walls = storey(KEEP, 0, Facade(UPPER, "wall_dark", sconce(glow), glow=""), gates(team))
    walls += storey(KEEP, UPPER, Facade(EAVES - UPPER, cloth, window("glow_white"), glow), gates(team))
    floor = prism(inset(KEEP, -32), -32, 0, "floor_light") + inlay(
        rect(1792, -80, 2200, 80), 0, f"floor_{team}"
    )
    dais = lathe(
        176, [(16, 176, Skin("floor_dark", glow)), (0, 136, ""), (16, 136, Skin(f"floor_{team}", glow))]
    )
    dais += item(f"item_flag_{team}", 0, 0, 32) + halo(120, 10, 10, glow).at(0, 0, 300)
    apse = plate([(-224, 0), (224, 0), (224, 620), (0, 780), (-224, 620)], -32, 20, Skin("metal", "wall"))
    apse += (
        arch_band(archway(300, 620, True), 24, 20, 36, "metal")
        + plate(archway(300, 620, True), 20, 22, cloth).ghost()
    )
    apse += rose(124, glow).at(0, 22, 400)
    balcony = (
        deck(rect(1792, -576, 1936, 576), UPPER, "floor_light", cloth)
        + column(UPPER - 32, glow=glow).at(1904, 160).both_sides()
    )
    aisle = column(EAVES, 32, "wall", glow).at(2208, 300) + jump_pad((2120, 470, 0), (1864, 400, UPPER), 80)
    ties = block(32, 1152, EAVES, EAVES + 32, Skin("metal", "metal", "wood")).at(2208, 0)
    donjon = turret(176, 1200, "wall", cloth, glow).at(2800, 0)
    return (
        walls
        + floor
        + dais.at(2320, 0)
        + apse.at(2560, 0, 0, 90)
        + balcony
        + aisle.both_sides()
        + ties
        + donjon
        + light(2300, 0, 200, 460, team)
        + fence(KEEP, EAVES, LID)
    )


def pickups() -> Part:
    arms = weapon("rocket", 1312, -400, 0, (120, -60)) + weapon("lance", 1312, -720, UPPER, (200, 0))
    arms += weapon("scatter", 2040, 0, 0, (-170, 0)) + weapon("arc", 780, 384, RIVER, (130, 0))
    arms += weapon("pulse", 1100, 660, 0, (0, 110)) + weapon("mortar", 1864, -200, UPPER, (0, -80))
    health = (
        item("item_health", 2380, 300, 0).both_sides()
        + item("item_health_large", 600, -800, 0)
        + item("item_health", 1660, 0, 0)
    )
    armour = item("item_armor", 0, -640, UPPER) + item("item_armor_heavy", 1300, -730, 0)
    small = row("item_armor_shard", (730, 380, 0), (730, 560, 0), 4) + row(
        "item_health_small", (240, -500, RIVER), (240, -260, RIVER), 4
    )
    return (
        arms
        + health
        + armour
        + small
        + item("ammo_stinger", 560, 260, 0)
        + item("ammo_rocket", 1864, 200, UPPER)
    )


def spawns(team: str) -> Part:
    home = [
        (2280, -450, 0, 160),
        (2280, 450, 0, 200),
        (2020, -240, 0, 200),
        (2020, 240, 0, 160),
        (1480, 760, 0, 215),
    ]
    home += [(1480, -480, 0, 130), (1650, -720, UPPER, 150), (1650, 200, UPPER, 200)]
    afield = [(600, -260, 0, 160), (600, 820, 0, 220), (1000, -720, UPPER, 30)]
    return group(spawn(*place, team) for place in home) + group(spawn(*place) for place in afield + home[::2])


def half(team: str) -> Part:
    fort = (
        front(team) + bailey(team) + keep(team) + culvert(team) + group(gate.frame() for gate in gates(team))
    )
    hills = peak(1000, 1700, 4).at(-300, 2700, -100, 90) + peak(900, 1300, 9, "rock").at(
        2000, -2300, -100, 120
    )
    return fort + river(team) + hills + pickups() + spawns(team)


def design() -> Design:
    prizes = item("item_overdrive", 0, 0, UPPER) + item("item_health_mega", 0, 0, RIVER)
    return Design(
        {
            "message": "Bastion",
            "_modes": "ctf tdm dm elimination",
            "_players": 12,
            "_sky": "day",
            "_accent": "255 200 80",
            "_accent2": "80 230 200",
        },
        {"Blue fort": half("blue"), "Red fort": half("red").turned(180), "Middle": aqueduct() + prizes},
    )
