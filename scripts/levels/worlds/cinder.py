"""World 3, Cinder Run: a forge on a lava sea. Its idea is rhythm: presses, spikes and chasers."""

from ..kit.course import Stage, beneath, chain, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, press, spikes
from ..kit.ornaments import louvre, turbine
from ..kit.outlines import archway, chamfered, polygon
from ..kit.parts import Part, Parts, Skin, assembly, group
from ..kit.play import item, lift, light, weapon
from ..kit.solids import block, box, lathe, moulding, prism, rib
from ..kit.structures import border, bridge, deck
from ..kit.terrain import Terrain
from ..kit.walls import Facade, arch_band, wall
from ..kit.writer import Design

SEA = -128

BRAZIER = lathe(18, [(32, 10, "metal"), (16, 24, "wall_dark"), (0, 18, ""), (32, 0, "glow2")], 5)
TOWER = lathe(60, [(280, 40, "wall_dark"), (48, 40, "wall_accent"), (24, 56, "metal"), (20, 56, "glow")], 6)
LAND = Terrain(
    "floor_dark", "floor", "trim", "wall_dark", "rock", depth=1.6, taper=1, marker=BRAZIER, tower=TOWER
)


@assembly
def basalt(x: float, y: float, height: float) -> Parts:
    """A clump of columns, too steep to stand on."""
    for dx, dy, size in ((0, 0, 1), (130, 60, 0.7), (-20, 150, 0.5), (-130, -60, 0.62)):
        yield lathe(84, [(height * size, 70, "rock"), (90, 0, "rock")], 5).at(x + dx, y + dy, SEA - 32)


def stack(x: float, y: float, height: float) -> Part:
    base = [(220, 170, "wall_dark"), (16, 170, "glow"), (140, 96, "metal"), (height, 72, "brick")]
    return lathe(220, [*base, (32, 96, "metal"), (24, 96, "glow")], 6).at(x, y, SEA - 32)


def volcano(x: float, y: float) -> Part:
    return lathe(1300, [(700, 620, "rock"), (620, 280, "rock"), (50, 300, "glow")], 9).at(x, y, SEA - 32)


def jaws(x: float, y: float = 0) -> Part:
    """Two horns that rise from the lava and lean over the way."""
    joints = [((300, SEA - 32), (420, SEA - 32)), ((270, 260), (350, 320)), ((60, 520), (64, 532))]
    return rib(joints, 56, Skin("metal", "metal", "glow", "wall_dark")).both_ends().at(x, y, 0, 90)


def shore() -> Stage:
    stage = LAND.stones([(112, 0, 0), (128, 96, 16), (144, -96, -16), (144, -64, 0)])
    stage += hint(-80, 0, 0, "Lava costs a life.") + jaws(190) + jaws(760)
    return stage + basalt(400, -700, 380) + basalt(1000, 740, 600)


def first_presses() -> Stage:
    stage = LAND.path(1152) + press(192, 0, 1.4).at(384, 0) + press(192, 0.5, 1.4).at(832, 0)
    stage += hint(100, 0, 0, "Presses keep a rhythm. Watch one, then go as it rises.")
    stage += treasure(608, 0) + treasure(1050, 0)
    return stage + basalt(500, 620, 420) + stack(900, -760, 600) + volcano(3600, -900)


def spike_yard() -> Stage:
    """Long beds make a slalom, with patrollers in the lanes."""
    stage = Stage(LAND.isle(chamfered(0, -352, 1280, 352, 96), 0, "floor"), (1280, 0, 0))
    stage += wall(
        (96, -320), (1184, -320), 0, Facade(256, "brick", louvre("glow"), bay_width=360)
    ).both_sides()
    arch = arch_band(archway(640, 300, pointed=True), 32, -16, 16, "metal")
    stage += group(arch.at(x, 0, 200, 90) for x in (112, 459, 821, 1168))
    for x, side in ((260, -1), (640, 1), (1020, -1)):
        stage += spikes(160, 400).at(x, 120 * side) + treasure(x, -200 * side)
    for x, y in ((450, -260), (830, 260)):
        stage += patrol((x, y, 0), (x, -y, 0)) + light(x, 0, 200, 460, "fire")
    return stage


def wave() -> Stage:
    """Four presses rise one after another, at running pace."""
    stage = LAND.path(1344, 160) + hint(60, 0, 0, "These rise in a wave. Run with it.")
    stage += group(press(160, 0.75 - 0.25 * index, 1.2).at(288 + 256 * index, 0) for index in range(4))
    return stage + trail((416, 0, 0), (928, 0, 0)) + stack(500, 800, 800) + basalt(300, -640, 560)


@assembly
def furnace() -> Parts:
    """Chasers guard it. A lift behind it goes up to the key."""
    yield lathe(
        144, [(32, 128, "metal"), (96, 128, "wall_dark"), (24, 128, "glow"), (72, 176, "wall_accent")]
    )
    yield deck(polygon(192), 256, "grate") + key_shrine("red").at(0, 0, 256) + lift(256, 0, 0, 256)
    joints = [((470, 0), (540, 0)), ((400, 480), (480, 540)), ((150, 780), (154, 792))]
    yield rib(joints, 48, Skin("metal", "metal", "glow", "wall_dark")).turned(45).around(4)
    yield group(enemy("chaser", x, y, 0) for x, y in ((300, 200), (120, -380), (380, -160)))
    yield treasure(330, 0).turned(45).around(4) + border(polygon(340), 8, 0, "glow")
    yield light(260, 0, 90, 380, "fire").turned(60).around(3)
    yield LAND.isle(chamfered(-80, 656, 80, 816, 24), -32) + secret(0, 736, -32)


def crucible() -> Stage:
    approach = LAND.path(448) + weapon("scatter", 160, 0, 0, (80, 0)) + item("item_shield", 400, 0, 0)
    approach += hint(60, 0, 0, "The red key is on top of the furnace.")
    return chain(approach, LAND.court(544, -90) + furnace().at(544, 0))


def crossfire() -> Stage:
    nest = lathe(80, [(200, 48, "wall_dark"), (24, 72, "metal"), (8, 72, Skin("hex", "glow_red"))])
    nest = nest.at(0, 0, SEA - 32) + enemy("turret", 0, 0, 72)
    stage = LAND.ferry(1100, speed=200) + nest.at(650, 480).both_sides() + jaws(400) + jaws(900)
    return stage + hint(-80, 0, 0, "Turrets watch the crossing. Shoot them before you board.")


def flue() -> Stage:
    """A duct to crouch through, under a blower. A gap in its side leads to a hoard."""
    flank = [(48, 0), (96, 0), (128, 48), (48, 48)]
    stage = (
        LAND.path(768) + (moulding(flank, 128, 352, "ribs") + moulding(flank, 416, 640, "ribs")).both_sides()
    )
    stage += moulding(flank, 352, 416, "ribs") + box(126, -48, 48, 128, 48, 64, "hazard").ghost()
    drum = [(y, z + 176) for y, z in polygon(128)]
    stage += moulding(drum, 128, 640, Skin("wall_accent", "wall_accent", "ceiling", "wall_dark"))
    stage += turbine(84, "glow").at(128, 0, 184, 90) + light(384, 0, 24, 240, "fire")
    stage += lathe(56, [(320, 44, "ribs"), (20, 60, "glow")], 6).at(480, 0, 304)
    stage += LAND.isle(chamfered(304, -272, 464, -96, 24)) + secret(384, -190, 0, "item_treasure")
    return stage + trail((250, 0, 0), (520, 0, 0), 2)


def narrows() -> Stage:
    stage = LAND.stones([(144, 0, 16), (160, 80, 0), (160, -80, 16), (160, 0, -32)], 64, 128)
    return stage + basalt(500, 640, 500) + basalt(900, -600, 760) + jaws(780) + volcano(2600, -2200)


def catwalk() -> Stage:
    """Narrow, bent, and with a chaser coming the other way."""
    post = prism(polygon(64), SEA - 32, -32, "wall_dark") + deck(polygon(88), 0, "grate") + treasure(0, 0)
    stage = Stage(bridge((0, 0, 0), (392, 0, 0), 80) + post.at(480, 0), (1320, 360, 0))
    stage += bridge((542, 62, 0), (778, 298, 0), 80) + post.at(840, 360)
    stage += bridge((928, 360, 0), (1320, 360, 0), 80) + block(32, 32, SEA - 32, -16, "metal").at(1120, 360)
    return stage + enemy("chaser", 860, 360, 0) + stack(700, -520, 700) + jaws(1120, 360)


def anvils() -> Stage:
    """Each jump lands just short of a press."""
    stage = Stage(basalt(800, 600, 700) + stack(1300, -700, 900), (1872, 0, 0))
    for index in range(3):
        anvil = LAND.isle(chamfered(128, -96, 624, 96, 16), 0, "floor") + treasure(540, 0)
        stage += (anvil + press(192, 0.3 * index).at(376, 0)).at(624 * index, 0)
    return stage


def design() -> Design:
    keys = {
        "message": "Cinder Run",
        "_picture": "3720 3500 150 186 8",
        "_modes": "expedition",
        "_players": "4",
        "_sky": "ember",
        "_accent": "255 110 20",
        "_accent2": "90 200 255",
    }
    stages = {
        "Shore": chain(LAND.start(), shore(), LAND.camp()),
        "First presses": chain(first_presses(), LAND.camp(90)),
        "Spike yard": chain(spike_yard(), LAND.camp()),
        "Wave": chain(wave(), LAND.camp(90)),
        "Crucible": chain(crucible(), LAND.gatehouse("red"), LAND.camp()),
        "Crossfire": chain(crossfire(), LAND.camp(90), flue()),
        "Narrows": chain(narrows(), LAND.camp(), catwalk(), LAND.camp(90)),
        "Anvils": chain(anvils(), LAND.steps(128), LAND.finish() + volcano(2400, -900)),
    }
    layers = laid_out(stages)
    return Design(keys, {**layers, "Lava": beneath(layers, SEA, "lava")})
