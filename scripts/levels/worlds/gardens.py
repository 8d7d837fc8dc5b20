"""World 1, Skyward Gardens: ruins on floating lawns. Teaches jumping, crouching, stomping and keys."""

from ..kit.course import Stage, chain, checkpoint, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, spikes
from ..kit.ornaments import rose
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Parts, Skin, assembly, group
from ..kit.play import item, light, weapon
from ..kit.scenery import tree
from ..kit.solids import box, lathe, plate, prism
from ..kit.structures import column, corbels, halo, inlay, turret
from ..kit.terrain import Terrain
from ..kit.walls import arcade, arch_frame
from ..kit.writer import Design

URN = lathe(
    20, [(24, 12, "wall"), (14, 22, "wall_accent2"), (0, 16, ""), (16, 24, "grass"), (64, 0, "grass")], 5
)
TOWER = turret(52, 380, "wall", "wall_accent2", "glow", 6)
LAND = Terrain(
    "grass", "floor_light", "brick", "wall", "rock", depth=0.9, taper=0.15, marker=URN, tower=TOWER
)


def grove(x: float, y: float, z: float, radius: float = 160) -> Part:
    trees = tree(radius * 2.4).at(-radius * 0.3, radius * 0.2) + tree(radius * 1.6).at(radius * 0.45, -40)
    return (LAND.isle(polygon(radius, 6)) + trees).at(x, y, z)


def folly(x: float, y: float, z: float) -> Part:
    keep = turret(88, 520, "wall", "wall_accent2", "glow", 6) + tree(300).at(170, 60)
    return (LAND.isle(polygon(260, 7)) + keep).at(x, y, z)


def ruin(x: float, y: float, z: float) -> Part:
    arches = arcade(440, 300, 2, "wall", 48).at(-220, 0) + column(150, 26).at(120, 150)
    return (LAND.isle(polygon(280, 5)) + arches).at(x, y, z, x)


def avenue() -> Stage:
    stage = LAND.path(896, 320) + arcade(832, 240, 4, "wall").at(32, 144).both_sides()
    stage += group(arch_frame(256, 330, 32, "glow", pointed=True).at(x, 0, 0, 90) for x in (48, 448, 848))
    stage += hint(520, 0, 0, "Follow the treasure. Gather all of a world's treasure for an extra life.")
    stage += hint(-400, 0, 0, "Space jumps. Try it here, where nothing can go wrong.", 576)
    return stage + trail((160, 0, 0), (760, 0, 0), 4) + grove(300, 620, -60) + folly(900, -900, 40)


def terraces() -> Stage:
    """Ledges to jump onto, and a first gap with a lawn under it."""
    ledge = Skin("floor_light", "brick")
    stage = Stage(LAND.isle(chamfered(0, -256, 1152, 256, 96)), (1152, 0, 64))
    stage += box(224, -256, 0, 752, 256, 32, Skin("grass", "brick"))
    stage += box(416, -256, 32, 640, 256, 64, ledge) + box(752, -160, 0, 1152, 160, 64, ledge)
    stage += hint(100, 0, 0, "Hop up the ledges.", 512)
    stage += hint(480, 0, 64, "Run, and jump at the edge to clear a gap.", 512)
    stage += (URN.at(600, 210, 64) + tree(380).at(900, 215)).both_sides()
    return stage + trail((520, 0, 64), (900, 0, 64), 2)


def first_stones() -> Stage:
    stage = LAND.lawn(LAND.stones([(96, 0, 0), (96, 96, 0), (112, -64, 16), (112, -96, 16)], 96), 768)
    stage += hint(-80, 0, 0, "Take the stones one at a time. The lawn will catch you if you miss.")
    return stage + ruin(500, -820, 40) + grove(700, 760, -160, 200) + grove(1900, -300, 120, 240)


def low_gate() -> Stage:
    """A crawl under a sunken temple. A side branch of the crawl hides a life."""
    stage = Stage(LAND.isle(chamfered(0, -336, 640, 336, 144), 0, "floor_light"), (640, 0, 0))
    stage += box(192, -320, 48, 448, 320, 200, Skin("metal", "wall", "ceiling"))
    footings = [rect(192, -320, 448, -64), rect(192, 64, 288, 320), rect(352, 64, 448, 320)]
    stage += group(prism(outline, 0, 48, "brick") for outline in [*footings, rect(288, 288, 352, 320)])
    pediment = plate(
        [(-344, 0), (344, 0), (0, 240)], -272, 48, Skin("wall_accent2", "metal", "metal", "wall")
    )
    stage += (pediment + rose(72, "glow").at(0, 48, 96)).at(192, 0, 200, 90)
    stage += (column(200, 18).at(168, 100) + column(200, 18).at(168, 260)).both_sides()
    stage += box(190, -64, 48, 192, 64, 56, "glow").ghost() + light(320, 120, 30, 220)
    stage += hint(60, 0, 0, "Hold Ctrl or C to crouch under. Low places hide secrets.")
    return stage + secret(320, 240, 0) + treasure(320, 0)


@assembly
def fountain() -> Parts:
    yield inlay(polygon(280), 0, "floor_light")
    yield halo(128, 20, 16, "wall", 8) + prism(polygon(108), 0, 10, "water")
    yield lathe(28, [(96, 16, "wall"), (24, 64, "wall"), (8, 64, "glow2"), (0, 14, ""), (72, 0, "glow2")])
    yield (tree(460).at(430, 0) + treasure(330, 0)).turned(45).around(4)
    yield patrol((180, 180, 0), (-180, 180, 0), (-180, -180, 0), (180, -180, 0))
    yield patrol((360, -160, 0), (360, 160, 0))
    yield hint(-470, 0, 0, "A patroller's touch costs a life. Shoot it, or jump on its head.")
    yield LAND.hideout("item_treasure").at(512, 0)


def crossroads() -> Stage:
    """The way on is locked, and its key lies at the end of a side trail."""
    shrine = key_shrine("red") + arcade(288, 260, 1, "wall").at(130, -144, 0, 90)
    stones = LAND.lawn(LAND.stones([(96, 0, 0), (96, 64, 24), (112, -48, 24), (96, -64, 24)]), 600)
    side_trail = chain(stones, LAND.court(192) + shrine.at(192, 0)).part.at(208, -208, 0, -90)
    words = hint(330, 0, 0, "A door opens to the key of its colour. Look to your right.", 400)
    return chain(LAND.camp() + side_trail + words, LAND.gatehouse("red"))


def crossing() -> Stage:
    words = hint(-60, 0, 0, "Wait for the platform, and let it carry you. Nothing lies below.")
    return LAND.ferry(900) + words + folly(600, 800, -100) + grove(1700, 200, 60, 220)


@assembly
def span(bays: int) -> Parts:
    yield box(0, -80, -24, 220 * bays, 80, 0, Skin("floor_light", "trim"))
    yield arcade(220 * bays, 280, bays, "brick", 128).at(0, 0, -304)
    yield group(corbels(rect(-32, -72, 32, 72), -304, 160, "rock").at(220 * i, 0) for i in range(bays + 1))


def broken_aqueduct() -> Stage:
    stage = Stage(span(3) + span(2).at(788, 0) + span(3).at(1372, 0), (2032, 0, 0))
    stage += group(arch_frame(128, 220, 24, "glow").at(x, 0, 0, 90) for x in (220, 1008, 1812))
    stage += spikes(80, 160).at(400, 0) + spikes(80, 160).at(1640, 0) + patrol((850, 0, 0), (1170, 0, 0))
    stage += hint(100, 0, 0, "From here on, a fall costs a life. So do spikes: jump over them.")
    stage += item("item_life", 180, 0, 0) + checkpoint(1450, 0, 0, 128)
    stage += treasure(560, 0) + treasure(1008, 0) + treasure(1880, 0)
    return stage + grove(800, 700, 60, 200) + ruin(1500, -800, -60)


def kennel() -> Stage:
    approach = LAND.path(448) + weapon("scatter", 200, 0, 0, (70, 0)) + item("item_shield", 390, 0, 0)
    approach += item("item_life", 60, 0, 0) + hint(
        120, 0, 0, "Chasers ahead. A shield protects you for five seconds."
    )
    heights = (280, 120, 280, 180, 280, 280, 100, 280)
    ring = group(column(height, 26).at(350, 0).turned(22.5 + 45 * i) for i, height in enumerate(heights))
    ring += inlay(polygon(240), 0, "floor_light") + trail((0, -200, 0), (0, 200, 0))
    ring += enemy("chaser", 220, 120, 0).both_sides() + folly(1100, -200, 0)
    return chain(approach, LAND.court(448, 90) + ring.at(448, 0))


def tower_climb() -> Stage:
    """Ledges wind round a tower, up to the bridge that leads to the exit."""
    ledge = prism([(136, -56), (300, -84), (300, 84), (136, 56)], -24, 0, Skin("floor_light", "wall_accent2"))
    tower = turret(140, 760, "wall", "wall_accent2", "glow")
    for step in range(1, 13):
        tower += (ledge if step % 3 else ledge + treasure(230, 0)).at(0, 0, 32 * step, 180 + 45 * step)
    return Stage(LAND.court(400).part + tower.at(400, 0), (700, 0, 384))


def design() -> Design:
    keys = {
        "message": "Skyward Gardens",
        "_picture": "60 -60 130 4 6",
        "_modes": "expedition",
        "_players": "4",
        "_sky": "day",
        "_accent": "255 200 70",
        "_accent2": "60 170 220",
    }
    first_camp = LAND.camp(90) + hint(100, 0, 0, "A checkpoint: you return here when you lose a life.")
    last_stones = LAND.stones([(112, 0, 24), (128, 80, 24)])
    summit = LAND.finish() + grove(500, 700, -80) + ruin(1100, -400, 60)
    stages = {
        "Avenue": chain(LAND.start(), avenue(), terraces()),
        "First stones": chain(first_stones(), first_camp),
        "Low gate": chain(LAND.path(192), low_gate(), LAND.steps(96), LAND.path(128)),
        "Fountain": chain(LAND.court(512, 90) + fountain().at(512, 0), LAND.path(256)),
        "Crossroads": crossroads(),
        "Ferry": chain(LAND.camp(), crossing(), LAND.camp(-90)),
        "Aqueduct": chain(broken_aqueduct(), LAND.camp()),
        "Kennel": chain(kennel(), last_stones, LAND.camp()),
        "Tower": chain(tower_climb(), LAND.path(448, 160), summit),
    }
    return Design(keys, laid_out(stages))
