"""Spire: a mountain cloister whose terraces wind up around one tower. Built for duels."""

from ..kit.ornaments import banner, rose, sconce, window
from ..kit.outlines import archway, chamfered, edges, inset, polygon
from ..kit.parts import Part, Skin, group
from ..kit.play import item, jump_pad, light, row, spawn, teleporter, weapon
from ..kit.scenery import crystals, peak
from ..kit.solids import box, lathe, moulding, plate, prism, ring, stairs
from ..kit.structures import border, bridge, deck, halo, inlay, lamp_post, parapet, turret
from ..kit.walls import Facade, Gate, along, arcade, arch_band, storey, wall
from ..kit.writer import Design

HALF_WAY, UPPER, TOP, LID = 128, 256, 512, 720

CLOISTER, COURT, TOWER = polygon(896), polygon(576), polygon(256)
CHAPEL = chamfered(-288, -1536, 288, -960, 96)
CHAPEL_GATE = Gate(0, -928, 0, 90, 176, 208, pointed=True)

SECTOR = [COURT[0], CLOISTER[0], CLOISTER[1], COURT[1]]
"""The eastern eighth of the ring between court and outer wall. The others are this one, turned."""
TERRACE = Skin("floor_light", "brick")


def tower() -> Part:
    """Hollow for two storeys, with a pad up through the middle, and a balcony that only the teleporter reaches."""
    outside = TOWER[::-1]
    low = [Gate(0, -240, 0, 90, 112, 184, pointed=True)]
    low += [Gate(x, 170, 0, yaw, 112, 184, pointed=True) for x, yaw in ((170, 45), (-170, 135))]
    high = [
        Gate(x, y, UPPER, yaw, 112, 184, "glow2", True)
        for x, y, yaw in ((240, 0, 0), (0, 240, 90), (-240, 0, 0))
    ]
    body = storey(outside, 0, Facade(UPPER, "brick", banner("wall_accent", "glow2")), low)
    body += storey(outside, UPPER, Facade(TOP - UPPER - 32, "wall", window("glow"), glow=""), high)
    body += group(gate.frame() for gate in low + high)
    floors = ring(polygon(232), polygon(104), UPPER - 32, UPPER, Skin("floor_accent", "trim2"))
    floors += deck(polygon(352), TOP, "floor_light", "trim2") + jump_pad((0, 0, 0), (0, 168, UPPER), 96)
    lantern = [(160, 168, "wall_accent"), (32, 200, "metal"), (16, 200, "glow2"), (200, 160, "wall")]
    belfry = [(32, 184, "metal"), (0, 112, ""), (160, 112, "glow"), (0, 192, ""), (32, 192, "metal")]
    needle = [(120, 104, "wall_accent"), (560, 16, "wall_accent"), (96, 0, "glow_white")]
    crown = lathe(184, lantern + belfry + needle).at(0, 0, TOP)
    crown += box(140, -12, TOP + 440, 172, 12, TOP + 600, "metal").turned(22.5).around(8)
    crown += halo(260, 12, 12, "glow2").at(0, 0, TOP + 860) + halo(170, 10, 10, "glow2").at(0, 0, TOP + 1020)
    return body + floors + crown + light(0, 0, 170, 330, "violet") + light(0, 0, 420, 330, "cool")


def pinnacle() -> Part:
    """A corner of the outer wall, and the flying buttress from it to the tower."""
    reach = 980
    spine = [(reach, 470, 600), (760, 650, 716), (480, 780, 826), (170, 840, 920)]
    flyer = group(
        plate([(x1, low1), (x0, low0), (x0, high0), (x1, high1)], -14, 14, Skin("snow", "wall", "glow"))
        for (x0, low0, high0), (x1, low1, high1) in zip(spine, spine[1:], strict=False)
    )
    return (turret(52, 760, "wall", "wall_accent", "glow2", 6).at(reach + 16, 0) + flyer).turned(22.5)


def outer_wall() -> Part:
    """Solid below; above, an arcade open to the mountains."""
    lower = storey(CLOISTER, 0, Facade(UPPER, "brick", window("glow2", pointed=True), glow=""), [CHAPEL_GATE])

    def screen(length: float) -> Part:
        arches = arcade(length, TOP - UPPER, 4, "wall", pointed=True) + parapet(
            (24, 0), (length - 24, 0), 0, "wall"
        )
        return arches + moulding([(-24, 0), (24, 0), (0, 28)], 0, length, "snow").at(0, 0, TOP - UPPER)

    upper = group(along(a, b, UPPER, screen) for a, b in edges(inset(CLOISTER, -16)))
    return lower + upper + pinnacle().around(8) + CHAPEL_GATE.frame()


def flight(low: float) -> Part:
    """A sector that climbs half a storey, anticlockwise."""
    landing = prism([(576, 128), (896, 128), *SECTOR[2:]], 0, low + HALF_WAY, TERRACE)
    steps = stairs(256, 320, HALF_WAY, "brick").at(736, -128, low, 90)
    if low:
        steps += prism([*SECTOR[:2], (896, 128), (576, 128)], 0, low, TERRACE)
    return landing + steps + lamp_post("glow2").at(600, 170, low + HALF_WAY)


def terraces() -> Part:
    east = prism(SECTOR, 0, HALF_WAY, TERRACE) + bridge(
        (256, 0, UPPER), (640, 0, HALF_WAY), 112, "floor_accent", "glow2"
    )
    east += window("glow", True, 5)(400, 140).at(576, 0, 0, 90)
    roof = deck(SECTOR, UPPER, "floor_light") + light(736, 0, 150, 380, "violet")
    open_side = roof + along(
        COURT[0], COURT[1], 0, lambda length: arcade(length, UPPER - 32, 3, "wall", 32, True).at(0, -16)
    )
    open_side += bridge((256, 0, UPPER), (576, 0, UPPER), 112, "floor_accent", "glow2")
    closed_side = roof + wall(
        COURT[0], COURT[1], 0, Facade(UPPER - 32, "wall", banner("wall_accent2", "glow"), glow="")
    )
    closed_side += parapet((590, -200), (590, 200), UPPER, "wall") + crystals(170, "glow2", 3).at(
        820, 0, UPPER
    )
    crypt = open_side.turned(90) + closed_side.turned(135) + open_side.turned(180)
    return flight(0).turned(-45) + east + flight(HALF_WAY).turned(45) + crypt


def ground() -> Part:
    floor = prism(polygon(328), -32, 0, "hex") + ring(COURT, polygon(328), -32, 0, "snow")
    floor += ring(polygon(960), COURT, -32, 0, "floor") + border(polygon(334), 6, 0, "glow2")
    floor += inlay([(-64, -896), (64, -896), (64, -334), (-64, -334)], 0, "floor_accent")
    cover = crystals(230, "glow2", 1).at(-400, -470) + crystals(140, "glow", 2).at(440, 250)
    lamps = lamp_post("glow").at(130, -640).both_ends() + light(0, -640, 140, 420, "violet")
    return floor + cover + lamps + jump_pad((-630, -560, 0), (-736, -170, UPPER), 88)


def chapel() -> Part:
    """A tall dead end that holds the heavy armour. Its second way out is the teleporter."""
    walls = storey(
        CHAPEL, 0, Facade(UPPER, "wall_dark", sconce("glow"), "glow2", bay_width=192), [CHAPEL_GATE]
    )
    walls += storey(CHAPEL, UPPER, Facade(UPPER, "wall", glow=""))
    floor = prism(inset(CHAPEL, -32), -32, 0, "floor_dark") + inlay(
        [(-64, -1500), (64, -1500), (64, -960), (-64, -960)], 0, "floor_accent"
    )
    rib = arch_band(archway(512, 470, True), 32, -12, 12, Skin("metal", "glow", "glow", "metal"))
    roof = plate([(-336, 0), (336, 0), (0, 260)], -1584, -928, Skin("snow", "snow", "ceiling", "wall_accent"))
    windows = rose(112, "glow").at(0, -1536, 370) + rose(72, "glow2").at(0, -928, TOP + 100)
    portal = teleporter((0, -1490, 0), 90, (0, -280, TOP), 0)
    glare = light(0, -1380, 300, 460, "violet") + light(0, -1100, 200, 360, "cool")
    return walls + floor + rib.at(0, -1152) + rib.at(0, -1344) + roof.at(0, 0, TOP) + windows + portal + glare


def mountains() -> Part:
    ranges = [
        (20, 3000, 1500),
        (75, 3400, 2100),
        (130, 2900, 1600),
        (185, 3300, 2000),
        (240, 3000, 1400),
        (320, 3300, 1900),
    ]
    return group(peak(1100, top + 500, yaw).at(reach, 0, -800).turned(yaw) for yaw, reach, top in ranges)


def limits() -> Part:
    sides = group(
        along(a, b, UPPER, lambda length: box(0, -32, 0, length, 0, LID - UPPER, "clip"))
        for a, b in edges(CLOISTER)
    )
    return sides + prism(polygon(928), LID, LID + 32, "clip")


def pickups() -> Part:
    arms = weapon("rocket", 760, 0, HALF_WAY, (40, 200)) + weapon("lance", 0, 280, TOP, (200, -80))
    arms += weapon("arc", -736, 40, 0, (-90, 160)) + weapon("scatter", 0, -170, UPPER, (-120, 50))
    arms += weapon("mortar", 0, 780, UPPER, (-200, 0)) + weapon("pulse", 0, -480, 0, (200, -300))
    major = item("item_armor_heavy", 0, -1250, 0) + item("item_health_mega", -540, 540, 0)
    major += item("item_armor", -780, 0, UPPER)
    minor = row("item_armor_shard", (60, 760, 0), (220, 760, 0), 4) + row(
        "item_health_small", (-470, -120, 0), (-470, 120, 0), 4
    )
    minor += (
        item("item_health", 200, -1100, 0).both_ends()
        + item("item_health", -480, 520, UPPER)
        + item("item_health", 470, -60, 0)
    )
    return arms + major + minor + item("ammo_stinger", -250, -800, 0) + item("ammo_rocket", -150, 800, 0)


def spawns() -> Part:
    places = [(270, -820, 0, 125), (-420, -740, 0, 50), (830, -220, HALF_WAY, 160), (240, 820, UPPER, 240)]
    places += [(-820, 230, UPPER, 335), (-820, -150, 0, 20), (-200, 720, 0, 320), (130, 470, 0, 200)]
    return group(spawn(*place) for place in places)


def design() -> Design:
    return Design(
        {
            "message": "Spire",
            "_modes": "duel dm tdm elimination",
            "_players": 4,
            "_sky": "aurora",
            "_accent": "190 90 255",
            "_accent2": "90 240 230",
        },
        {
            "Tower": tower(),
            "Cloister": ground() + terraces() + outer_wall() + limits(),
            "Chapel": chapel(),
            "Mountains": mountains(),
            "Items": pickups() + spawns(),
        },
    )
