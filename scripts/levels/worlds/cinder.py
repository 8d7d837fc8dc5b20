"""World 3, Cinder Run: a forge on a lava sea. Its idea is rhythm: presses, spikes, and chasers that hurry you."""

from ..kit.course import Stage, beneath, chain, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, press, spikes
from ..kit.ornaments import louvre
from ..kit.outlines import archway, chamfered, polygon
from ..kit.parts import Part, Skin, group
from ..kit.play import item, lift, light, weapon
from ..kit.solids import beam, block, box, lathe, moulding, prism
from ..kit.structures import border, bridge, deck, inlay
from ..kit.terrain import Terrain
from ..kit.walls import Facade, arch_band, wall
from ..kit.writer import Design

SEA = -128
LAND = Terrain("floor_dark", "floor", "trim", "wall_dark", "rock", depth=1.6, taper=1.0)


def basalt(x: float, y: float, height: float) -> Part:
    """A clump of six-sided columns, too steep and too far off to stand on."""
    spots = ((0, 0, 1), (130, 60, 0.7), (-20, 150, 0.5), (-130, -60, 0.62))
    return group(
        lathe(84, [(height * size, 70, "rock"), (90, 0, "rock")], 6).at(x + dx, y + dy, SEA - 32)
        for dx, dy, size in spots
    )


def stack(x: float, y: float, height: float) -> Part:
    base = [(220, 170, "wall_dark"), (16, 170, "glow"), (140, 96, "metal"), (height, 72, "brick")]
    return lathe(220, [*base, (32, 96, "metal"), (24, 96, "glow")]).at(x, y, SEA - 32)


def volcano(x: float, y: float) -> Part:
    return lathe(1300, [(700, 620, "rock"), (620, 280, "rock"), (50, 300, "glow")], 9).at(x, y, SEA - 32)


def first_presses() -> Stage:
    presses = press(192, 0, 1.4).at(384, 0) + press(192, 0.5, 1.4).at(832, 0)
    words = hint(100, 0, 0, "Presses keep a rhythm. Watch one, then go as it rises.")
    return (
        LAND.path(1152)
        + presses
        + words
        + treasure(608, 0)
        + treasure(1050, 0)
        + basalt(500, 620, 420)
        + stack(900, -760, 600)
    )


def spike_yard() -> Stage:
    """Beds too long to jump make a slalom, with patrollers in the lanes."""
    beds = spikes(160, 400).at(260, -120) + spikes(160, 400).at(640, 120) + spikes(160, 400).at(1020, -120)
    guards = patrol((450, -260, 0), (450, 260, 0)) + patrol((830, 260, 0), (830, -260, 0))
    facade = Facade(256, "brick", louvre("glow"), bay_width=280)
    sides = wall((96, -320), (1184, -320), 0, facade).both_sides()
    rib = arch_band(archway(640, 300, True), 32, -16, 16, "metal").turned(90)
    ribs = group(rib.at(x, 0, 200) for x in (112, 464, 816, 1168))
    finds = (
        treasure(260, 200)
        + treasure(640, -200)
        + treasure(1020, 200)
        + light(450, 0, 200, 460, "fire")
        + light(830, 0, 200, 460, "fire")
    )
    return Stage(
        LAND.isle(chamfered(0, -352, 1280, 352, 96), 0, "floor") + beds + guards + sides + ribs + finds,
        (1280, 0, 0),
    )


def wave() -> Stage:
    """Four presses rise one after another, at running pace."""
    presses = group(press(160, 1 - 0.25 * index, 1.2).at(288 + 256 * index, 0) for index in range(4))
    words = hint(60, 0, 0, "These rise in a wave. Run with it.")
    return (
        LAND.path(1344, 160)
        + presses
        + words
        + trail((416, 0, 0), (928, 0, 0))
        + stack(700, 800, 800)
        + basalt(300, -640, 560)
    )


def crucible() -> Stage:
    """Chasers guard a furnace. A lift behind it goes up to the key."""
    courses = [(32, 128, "metal"), (96, 128, "wall_dark"), (24, 128, "glow"), (72, 176, "wall_accent")]
    furnace = (
        lathe(144, courses)
        + deck(polygon(192), 256, "grate")
        + key_shrine("red").at(0, 0, 256)
        + lift(256, 0, 0, 256)
    )
    horn = beam((500, 0, 0), (420, 0, 520), 48, 200, "wall_dark") + beam(
        (420, 0, 520), (150, 0, 760), 48, 70, Skin("metal", "metal", "glow")
    )
    guards = group(enemy("chaser", x, y, 0) for x, y in ((300, 260), (120, -380), (380, -160)))
    finds = (
        treasure(330, 0).turned(45).around(4)
        + border(polygon(260), 8, 0, "glow")
        + light(260, 0, 90, 380, "fire").around(3)
    )
    approach = LAND.path(448) + weapon("scatter", 160, 0, 0, (80, 0)) + item("item_shield", 400, 0, 0)
    yard = LAND.court(544, -90) + (furnace + horn.turned(45).around(4) + guards + finds).at(544, 0)
    ledge = LAND.isle(chamfered(-80, -80, 80, 80, 24), -32).at(544, 736) + secret(544, 736, -32)
    return chain(approach + hint(60, 0, 0, "The red key is on top of the furnace."), yard + ledge)


def crossfire() -> Stage:
    def nest(x: float, y: float) -> Part:
        return lathe(80, [(200, 48, "wall_dark"), (32, 72, Skin("hex", "glow_red"))]).at(x, y, -160) + enemy(
            "turret", x, y, 72, -90 if y > 0 else 90
        )

    words = hint(-80, 0, 0, "Turrets watch the crossing. Shoot them before you board.")
    return LAND.ferry(1100, speed=200) + nest(700, 520) + nest(1100, -520) + words


def flue() -> Stage:
    """A duct to crouch through, with a gap in its wall that leads to a hoard."""
    side = [(48, 0), (96, 0), (64, 80), (48, 80)]
    duct = (
        moulding(side, 128, 640, "ribs")
        + moulding([(-y, z) for y, z in side], 128, 352, "ribs")
        + moulding([(-y, z) for y, z in side], 416, 640, "ribs")
    )
    duct += (
        box(128, -64, 48, 640, 64, 176, Skin("metal", "wall_accent", "glow"))
        + box(126, -48, 48, 128, 48, 64, "hazard").ghost()
    )
    nook = LAND.isle(chamfered(304, -272, 464, -96, 24)) + secret(384, -190, 0, "item_treasure")
    return LAND.path(768) + duct + nook + trail((250, 0, 0), (520, 0, 0), 2)


def anvils() -> Stage:
    """Each jump lands under a press."""
    part = Part()
    for index in range(3):
        x = 624 * index
        anvil = LAND.isle(chamfered(x + 128, -96, x + 624, 96, 16), 0, "floor") + press(
            192, 0.3 * index, 1.0
        ).at(x + 376, 0)
        part += anvil + treasure(x + 540, 0)
    return Stage(part + basalt(800, 600, 700) + stack(1300, -700, 900), (1872, 0, 0))


def catwalk() -> Stage:
    """Narrow, bent, and with a chaser coming the other way."""
    post = prism(polygon(72), SEA - 32, -32, "wall_dark") + deck(polygon(88), 0, "grate")
    way = (
        bridge((0, 0, 0), (420, 0, 0), 80)
        + post.at(480, 0)
        + bridge((530, 50, 0), (790, 310, 0), 80)
        + post.at(840, 360)
    )
    way += bridge((900, 360, 0), (1320, 360, 0), 80) + block(32, 32, SEA - 32, -32, "metal").at(1100, 360)
    return Stage(
        way
        + treasure(480, 0)
        + treasure(840, 360)
        + enemy("chaser", 1200, 360, 0)
        + inlay(polygon(40), 0, "hazard").at(480, 0),
        (1320, 360, 0),
    )


def design() -> Design:
    shore = LAND.stones([(112, 0, 0), (128, 96, 16), (144, -96, -16), (144, -64, 0)]) + hint(
        -80, 0, 0, "Lava costs a life."
    )
    narrow = LAND.stones([(144, 0, 16), (160, 80, 0), (160, -80, 16), (176, 0, -32)], 64, 128)
    layers = laid_out(
        {
            "Shore": chain(LAND.start(), shore + basalt(400, -560, 380) + basalt(900, 640, 600), LAND.camp()),
            "First presses": chain(first_presses() + volcano(3600, -900), LAND.camp(90)),
            "Spike yard": chain(spike_yard(), LAND.camp()),
            "Wave": chain(wave(), LAND.camp(90)),
            "Crucible": chain(crucible(), LAND.gatehouse("red"), LAND.camp()),
            "Crossfire": chain(crossfire(), LAND.camp(90), flue()),
            "Narrows": chain(narrow + basalt(600, 600, 500), LAND.camp(), catwalk(), LAND.camp(90)),
            "Anvils": chain(anvils(), LAND.steps(128), LAND.finish() + volcano(2400, 900)),
        }
    )
    keys = {"message": "Cinder Run", "_modes": "expedition", "_players": 4, "_sky": "ember"}
    return Design(
        {**keys, "_accent": "255 110 20", "_accent2": "90 200 255"},
        {**layers, "Lava": beneath(layers, SEA, "lava")},
    )
