"""Spire: a mountain cloister whose terraces wind up around one tower. Built for duels."""

from ..kit.ornaments import banner, rose, sconce, window
from ..kit.outlines import archway, chamfered, edges, inset, polygon
from ..kit.parts import Parts, Skin, assembly, group
from ..kit.play import item, jump_pad, light, row, spawn, teleporter, weapon
from ..kit.scenery import crystals, peak
from ..kit.solids import box, lathe, moulding, plate, prism, rib, ring, stairs
from ..kit.structures import border, bridge, corbels, deck, halo, lamp_post, parapet, stripe, turret
from ..kit.walls import Facade, Gate, along, arcade, arch_band, fence, storey, wall
from ..kit.writer import Design

HALF_WAY, UPPER, TOP, LID = 128, 256, 512, 720

CLOISTER, COURT, TOWER = polygon(896), polygon(576), polygon(256)
CHAPEL = chamfered(-288, -1536, 288, -960, 112)
CHAPEL_GATE = Gate(0, -928, 0, 90, 176, 208, pointed=True)

SECTOR = [COURT[0], CLOISTER[0], CLOISTER[1], COURT[1]]
"""The eastern eighth of the ring between court and outer wall. The others are this one, turned."""
TERRACE = Skin("floor", "wall_dark")


@assembly
def tower() -> Parts:
    """Hollow for two storeys, with a pad up the middle. Only the teleporter reaches its balcony."""
    low = [(0, -240, 90), (170, 170, 45), (-170, 170, 135)]
    high = [(240, 0, 0), (0, 240, 90), (-240, 0, 0)]
    gates = [Gate(x, y, 0, yaw, 112, 184, "glow", pointed=True) for x, y, yaw in low]
    gates += [Gate(x, y, UPPER, yaw, 112, 176, "glow2", pointed=True) for x, y, yaw in high]
    yield storey(TOWER[::-1], 0, Facade(UPPER, "wall", banner("wall_accent", "glow2")), gates)
    yield storey(TOWER[::-1], UPPER, Facade(TOP - UPPER - 32, "wall", window("glow_amber"), glow=""), gates)
    yield group(gate.frame(depth=56) for gate in gates)
    yield ring(polygon(232), polygon(112), UPPER - 32, UPPER, Skin("floor_dark", "trim2"))
    yield jump_pad((0, 0, 0), (0, 180, UPPER), 128)
    yield deck(polygon(352), TOP, "floor", "trim2") + border(polygon(344), 5, TOP, "glow2")
    lantern = [(160, 168, "wall_accent"), (32, 200, "metal"), (16, 200, "glow2"), (200, 160, "wall")]
    belfry = [(32, 184, "metal"), (0, 112, ""), (160, 112, "glow_amber"), (0, 192, ""), (32, 192, "metal")]
    needle = [(120, 104, "wall_accent"), (560, 16, "wall_accent"), (96, 0, "glow_white")]
    yield lathe(184, lantern + belfry + needle).at(0, 0, TOP)
    yield box(140, -12, TOP + 440, 172, 12, TOP + 600, "metal").turned(22.5).around(8)
    yield halo(260, 12, 12, "glow2").at(0, 0, TOP + 860) + halo(170, 10, 10, "glow2").at(0, 0, TOP + 1020)
    yield group(
        window("glow")(0, UPPER).at(0, -224, UPPER - 16).turned(yaw) for yaw in (-45, 0, 45, 135, 225)
    )
    yield light(0, 0, 170, 340) + light(0, 0, 420, 340)


@assembly
def outer_wall() -> Parts:
    """Solid below, and above an arcade open to the mountains. Buttresses fly from its corners."""
    facade = Facade(UPPER, "wall_dark", window("glow_amber"), glow="")
    yield storey(CLOISTER, 0, facade, [CHAPEL_GATE]) + CHAPEL_GATE.frame()
    yield group(along(start, end, UPPER, screen) for start, end in edges(inset(CLOISTER, -16)))
    spine = [(980, 470, 600), (760, 650, 716), (480, 780, 826), (170, 840, 920)]
    flyer = rib([((x, low), (x, high)) for x, low, high in spine], 24, Skin("snow", "wall", "glow"))
    pinnacle = turret(52, 760, "wall", "wall_accent", "glow2", 5).at(1000, 0)
    yield (flyer + pinnacle).turned(22.5).around(8)
    yield fence(CLOISTER, UPPER, LID) + prism(polygon(928), LID, LID + 32, "clip")


@assembly
def screen(length: float) -> Parts:
    yield arcade(length, TOP - UPPER, 3, "wall", pointed=True)
    yield parapet((0, 0), (length, 0), 0, "glow2")
    yield moulding([(-24, 0), (24, 0), (0, 28)], 0, length, "snow").at(0, 0, TOP - UPPER)


@assembly
def flight(low: float) -> Parts:
    """A sector that climbs half a storey, anticlockwise."""
    if low:
        yield prism([*SECTOR[:2], (896, 128), (576, 128)], 0, low, TERRACE)
    yield stairs(256, 320, HALF_WAY).at(736, -128, low, 90)
    yield prism([(576, 128), (896, 128), *SECTOR[2:]], 0, low + HALF_WAY, TERRACE)
    yield lamp_post("glow_amber").at(600, 170, low + HALF_WAY) + light(640, 170, low + 240, 300)


@assembly
def terrace(z: float) -> Parts:
    """The paving of a level sector."""
    yield stripe((588, -240), (588, 240), z, 24, "floor_dark")
    yield stripe((760, -315), (760, 315), z, 64, "floor_accent")


@assembly
def east_terrace() -> Parts:
    yield prism(SECTOR, 0, HALF_WAY, TERRACE) + terrace(HALF_WAY)
    yield bridge((256, 0, UPPER), (640, 0, HALF_WAY), 112, "floor_light", "glow2")
    yield group(sconce("glow")(0, HALF_WAY).at(576, y, 0, 90) for y in (-150, 150))


@assembly
def crypt(is_open: bool) -> Parts:
    """A sector of the high terrace, and the walk beneath it."""
    yield deck(SECTOR, UPPER) + terrace(UPPER) + light(736, 0, 150, 360, "violet")
    if is_open:
        yield arcade(477, UPPER - 32, 3, "wall", pointed=True).at(592, -238.5, 0, 90)
        yield bridge((256, 0, UPPER), (576, 0, UPPER), 112, "floor_light", "glow2")
    else:
        yield wall(COURT[0], COURT[1], 0, Facade(UPPER - 32, "wall", banner("wall_accent", "glow2"), glow=""))
        yield parapet((588, -200), (588, 200), UPPER) + crystals(170, "glow2", 3).at(864, 0, UPPER)


@assembly
def ground() -> Parts:
    yield prism(polygon(328), -32, 0, "hex") + border(polygon(334), 6, 0, "glow2")
    yield ring(COURT, polygon(328), -32, 0, "snow") + ring(polygon(960), COURT, -32, 0, "floor")
    yield corbels(polygon(1100), -32, 900, "rock")
    yield stripe((0, -896), (0, -334), 0, 128, "floor_accent")
    yield crystals(230, "glow2", 1).at(-330, -440) + crystals(140, "glow", 2).at(440, 250)
    yield (lamp_post("glow_amber").at(130, -640) + light(130, -600, 130, 320)).both_ends()
    yield jump_pad((-600, -590, 0), (-736, -170, UPPER), 112)


@assembly
def chapel() -> Parts:
    """A tall dead end that holds the heavy armour. Its second way out is the teleporter."""
    yield storey(CHAPEL, 0, Facade(UPPER, "brick", sconce("glow_amber"), "glow2"), [CHAPEL_GATE])
    yield storey(CHAPEL, UPPER, Facade(UPPER, "wall", glow=""))
    yield prism(inset(CHAPEL, -32), -32, 0, "floor") + corbels(inset(CHAPEL, -64), -32, 500, "rock")
    yield stripe((0, -1500), (0, -960), 0, 128, "floor_accent")
    vault = arch_band(archway(512, 470, pointed=True), 32, -12, 12, Skin("metal", "metal", "glow", "metal"))
    yield vault.at(0, -1160) + vault.at(0, -1336)
    roof = Skin("snow", "snow", "ceiling", "wall_accent")
    yield plate([(-336, TOP), (336, TOP), (0, TOP + 260)], -1584, -928, roof)
    yield rose(112, "glow").at(0, -1536, 370) + rose(72, "glow2").at(0, -928, TOP + 100)
    yield teleporter((0, -1516, 0), 90, (-150, -240, TOP), 10)
    yield light(0, -1400, 320, 380, "violet") + light(0, -1160, 200, 400)


@assembly
def mountains() -> Parts:
    for yaw, reach, top in [(20, 3000, 1500), (95, 3400, 2100), (170, 3100, 1900), (235, 3000, 1400)]:
        yield peak(1200, top + 500, yaw).at(reach, 0, -800).turned(yaw)
    yield peak(1300, 2500, 7).at(2500, -2300, -800, -40)


@assembly
def pickups() -> Parts:
    yield weapon("rocket", 760, 0, HALF_WAY, (40, 200)) + weapon("lance", 0, 280, TOP, (200, -80))
    yield weapon("arc", -736, 40, 0, (-90, 160)) + weapon("scatter", 0, -170, UPPER, (-120, 50))
    yield weapon("mortar", 0, 760, UPPER, (-200, 0)) + weapon("pulse", 0, -480, 0, (200, -300))
    yield item("item_armor_heavy", 0, -1250, 0) + item("item_armor", -760, 0, UPPER)
    yield item("item_health_mega", -540, 540, 0)
    yield row("item_armor_shard", (60, 760, 0), (220, 760, 0), 4)
    yield row("item_health_small", (-470, -120, 0), (-470, 120, 0), 4)
    yield item("item_health", 200, -1100, 0).both_ends()
    yield item("item_health", -480, 520, UPPER) + item("item_health", 470, -130, 0)
    yield item("ammo_stinger", -250, -800, 0) + item("ammo_rocket", -150, 800, 0)


@assembly
def spawns() -> Parts:
    yield spawn(270, -820, 0, 115) + spawn(-400, -760, 0, 50) + spawn(830, -220, HALF_WAY, 160)
    yield spawn(240, 820, UPPER, 240) + spawn(-820, 230, UPPER, 335)
    yield spawn(-820, -150, 0, 20) + spawn(-220, 720, 0, 320) + spawn(130, 470, 0, 200)


def design() -> Design:
    keys = {
        "message": "Spire",
        "_picture": "330 -820 70 112 22",
        "_modes": "duel dm tdm elimination",
        "_players": "4",
        "_sky": "aurora",
        "_accent": "150 90 235",
        "_accent2": "90 240 230",
    }
    climb = flight(0).turned(-45) + east_terrace() + flight(HALF_WAY).turned(45)
    crypts = group(crypt(is_open=yaw != 135).turned(yaw) for yaw in (90, 135, 180))
    layers = {
        "Tower": tower(),
        "Cloister": ground() + climb + crypts + outer_wall(),
        "Chapel": chapel(),
        "Mountains": mountains(),
        "Items": pickups() + spawns(),
    }
    return Design(keys, layers)
