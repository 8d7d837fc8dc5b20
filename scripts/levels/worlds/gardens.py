"""World 1, Skyward Gardens: ruins on floating lawns. Teaches walking, jumping, crouching, stomping and keys."""

from ..kit.course import Stage, chain, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, spikes
from ..kit.ornaments import rose
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, light, weapon
from ..kit.scenery import tree
from ..kit.solids import box, lathe, plate, prism
from ..kit.structures import column, corbels, halo, inlay, turret
from ..kit.terrain import Terrain
from ..kit.walls import arcade
from ..kit.writer import Design

LAND = Terrain("grass", "floor_light", "brick", "wall", "rock", depth=0.9, taper=0.15)


def grove(x: float, y: float, z: float, radius: float = 160) -> Part:
    trees = tree(radius * 2.2).at(-radius * 0.3, radius * 0.2) + tree(radius * 1.5).at(
        radius * 0.45, -radius * 0.3
    )
    return (LAND.isle(polygon(radius, 6)) + trees).at(x, y, z)


def folly(x: float, y: float, z: float) -> Part:
    return (
        LAND.isle(polygon(260, 7))
        + turret(88, 520, "wall", "wall_accent2", "glow", 6)
        + tree(300).at(170, 60)
    ).at(x, y, z)


def avenue() -> Stage:
    sides = arcade(832, 240, 4, "wall").at(32, 144).both_sides()
    words = hint(0, 0, 0, "Follow the treasure. Gather all of a world's treasure for an extra life.")
    return (
        LAND.path(896, 320)
        + sides
        + words
        + trail((160, 0, 0), (760, 0, 0), 4)
        + grove(300, 620, -60)
        + folly(900, -900, 40)
    )


def terraces() -> Stage:
    """Ledges to jump onto, and a first gap with a lawn under it."""
    lawn = LAND.isle(chamfered(0, -256, 1152, 256, 96))
    ledge = Skin("floor_light", "brick")
    ledges = (
        box(224, -256, 0, 640, 256, 32, ledge)
        + box(416, -256, 32, 640, 256, 64, ledge)
        + box(640, -256, 0, 752, 256, 32, "grass")
    )
    ledges += box(752, -160, 0, 1152, 160, 64, ledge)
    words = hint(100, 0, 0, "Space jumps. Hop up the ledges.", 512) + hint(
        480, 0, 64, "Run, and jump at the edge to clear a gap.", 512
    )
    trees = tree(320).at(540, 210, 64).both_sides() + tree(240).at(900, 215).both_sides()
    return Stage(lawn + ledges + words + trees + trail((520, 0, 64), (900, 0, 64), 2), (1152, 0, 64))


def low_gate() -> Stage:
    """A crawl under a fallen gable. A side branch of the crawl hides a life."""
    mass = box(192, -320, 48, 448, 320, 200, Skin("grass", "wall", "ceiling"))
    legs = (
        box(192, -320, 0, 448, -64, 48, "brick")
        + box(192, 64, 0, 288, 320, 48, "brick")
        + box(352, 64, 0, 448, 320, 48, "brick")
    )
    legs += box(288, 288, 0, 352, 320, 48, "brick") + box(190, -64, 48, 192, 64, 56, "glow").ghost()
    gable = plate(
        [(-320, 0), (320, 0), (0, 240)], -48, 0, Skin("metal", "metal", "metal", "wall_accent2")
    ) + rose(72, "glow").at(0, 0, 90)
    front = gable.at(192, 0, 200, 90) + group(
        column(200, 18, "wall").at(168, y) for y in (-200, -100, 100, 200)
    )
    words = hint(60, 0, 0, "Hold Ctrl or C to crouch under. Low places hide secrets.")
    floor = LAND.isle(chamfered(0, -336, 640, 336, 144), 0, "floor_light")
    return Stage(
        floor
        + mass
        + legs
        + front
        + words
        + secret(320, 240, 0)
        + treasure(320, 0)
        + light(320, 120, 30, 220),
        (640, 0, 0),
    )


def fountain_court() -> Stage:
    basin = halo(128, 20, 16, "wall", 8) + prism(polygon(108), 0, 10, "water")
    spout = lathe(28, [(96, 16, "wall"), (24, 64, "wall"), (8, 64, "glow2"), (0, 14, ""), (72, 0, "glow2")])
    guards = patrol((220, 220, 0), (-220, 220, 0), (-220, -220, 0), (220, -220, 0)) + patrol(
        (330, -200, 0), (330, 200, 0)
    )
    planting = (tree(380).at(430, 0) + treasure(300, 0)).turned(45).around(4) + inlay(
        polygon(280), 0, "floor_light"
    )
    words = hint(40, 0, 0, "A patroller's touch costs a life. Shoot it, or jump on its head.")
    return (
        LAND.court(512, 90)
        + (basin + spout + guards + planting).at(512, 0)
        + words
        + LAND.hideout("item_treasure").at(1024, 0)
    )


def crossroads() -> Stage:
    """The way on is locked, and its key lies at the end of a side trail."""
    shrine = LAND.court(192) + (key_shrine("red") + arcade(288, 220, 1, "wall").at(130, -144, 0, 90)).at(
        192, 0
    )
    side = chain(LAND.stones([(96, 0, 0), (96, 64, 24), (112, -48, 24), (96, -64, 24)]), shrine)
    words = hint(330, 0, 0, "A door opens to the key of its colour. Look to your right.", 400)
    return chain(LAND.camp() + side.part.at(208, -208, 0, -90) + words, LAND.gatehouse("red"))


def broken_aqueduct() -> Stage:
    def span(length: float) -> Part:
        bays = round(length / 220)
        feet = group(
            corbels(rect(-32, -72, 32, 72), -304, 160, "rock").at(length * i / bays, 0)
            for i in range(bays + 1)
        )
        way = box(0, -80, -24, length, 80, 0, Skin("floor_light", "trim"))
        return way + arcade(length, 280, bays, "brick", 128).at(0, 0, -304) + feet

    spans = span(660) + span(440).at(788, 0) + span(660).at(1372, 0)
    traps = spikes(80, 160).at(360, 0) + spikes(80, 160).at(1640, 0) + patrol((850, 0, 0), (1170, 0, 0))
    words = hint(100, 0, 0, "Spikes cost a life. Jump over them.")
    return Stage(
        spans + traps + words + treasure(540, 0) + treasure(1000, 0) + treasure(1840, 0), (2032, 0, 0)
    )


def kennel() -> Stage:
    ruins = group(
        column(height, 26, "wall").at(330, 0).turned(22.5 + 45 * i)
        for i, height in enumerate((260, 120, 260, 180, 260, 260, 100, 260))
    )
    inside = (
        ruins
        + inlay(polygon(240), 0, "floor_accent")
        + enemy("chaser", 220, 120, 0)
        + enemy("chaser", 220, -120, 0)
        + trail((0, -200, 0), (0, 200, 0))
    )
    words = hint(120, 0, 0, "Chasers ahead. A shield protects you for five seconds.")
    approach = LAND.path(448) + words + weapon("scatter", 200, 0, 0, (70, 0)) + item("item_shield", 390, 0, 0)
    return chain(approach, LAND.court(448, 90) + inside.at(448, 0))


def tower_climb() -> Stage:
    """Ledges wind twice round a tower, up to the bridge that leads to the exit."""
    ledge = prism([(136, -56), (300, -84), (300, 84), (136, 56)], -24, 0, Skin("floor_light", "trim"))
    ledges = group(
        (ledge + (treasure(230, 0) if i % 3 == 2 else Part())).at(0, 0, 32 * (i + 1), 225 + 45 * i)
        for i in range(12)
    )
    tower = (
        turret(140, 760, "wall", "wall_accent2", "glow")
        + ledges
        + inlay(rect(-400, -64, -200, 64), 0, "floor_light")
    )
    return Stage(LAND.court(400).part + tower.at(400, 0), (700, 0, 384))


def design() -> Design:
    first_stones = (
        LAND.stones([(96, 0, 0), (96, 96, 0), (112, -64, 16), (112, -96, 16)], 96)
        + grove(500, -600, 80)
        + grove(900, 700, -160, 220)
    )
    ferry = (
        LAND.ferry(900)
        + hint(-60, 0, 0, "Wait for the platform, and let it carry you.")
        + folly(600, 800, -100)
        + grove(500, -520, 120)
    )
    layers = laid_out(
        {
            "Avenue": chain(LAND.start(), avenue(), terraces()),
            "First stones": chain(
                first_stones,
                LAND.camp(90) + hint(100, 0, 0, "A checkpoint: you return here when you lose a life."),
            ),
            "Low gate": chain(LAND.path(192), low_gate(), LAND.steps(96), LAND.path(128)),
            "Fountain": chain(fountain_court(), LAND.path(256)),
            "Crossroads": crossroads(),
            "Ferry": chain(ferry, LAND.camp(-90)),
            "Aqueduct": chain(
                broken_aqueduct() + grove(800, 700, 60, 200) + folly(1500, -900, -200), LAND.camp()
            ),
            "Kennel": chain(
                kennel(), LAND.stones([(112, 0, 16), (128, 80, 16), (128, -80, 16)]), LAND.camp()
            ),
            "Tower": chain(
                tower_climb(),
                LAND.path(448, 160),
                LAND.finish() + grove(500, 700, -80) + grove(900, -500, 100),
            ),
        }
    )
    keys = {"message": "Skyward Gardens", "_modes": "expedition", "_players": 4, "_sky": "day"}
    return Design({**keys, "_accent": "255 200 70", "_accent2": "60 190 220"}, layers)
