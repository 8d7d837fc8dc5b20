"""World 4, Glacier Gates: ice stacks under the moon. Its idea is speed: jump pads, then strafe-jumps."""

from ..kit.course import Stage, chain, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine
from ..kit.outlines import archway, polygon, rect
from ..kit.parts import Part, Parts, Skin, assembly, group
from ..kit.play import jump_pad, light, weapon
from ..kit.scenery import crystals, peak, tree
from ..kit.solids import hoop, lathe
from ..kit.structures import halo, lamp_post, turret
from ..kit.terrain import STRAFE_DROP, STRAFE_GAP, Terrain
from ..kit.walls import arch_band, arch_frame
from ..kit.writer import Design

LANTERN = lamp_post("glow_amber", 88)
TOWER = lathe(48, [(300, 60, "ice"), (140, 0, "glow2")], 5)
LAND = Terrain("snow", "floor_dark", "ice", "wall", "ice", depth=2.2, taper=0.1, marker=LANTERN, tower=TOWER)

RUN_UP = 1152
LAST_GAP = STRAFE_GAP + 8


def berg(x: float, y: float, z: float, glow: str = "glow2") -> Part:
    return (LAND.isle(polygon(170, 5)) + crystals(420, glow, round(x))).at(x, y, z)


def firs(x: float, y: float, z: float) -> Part:
    trees = tree(440, "snow").at(-50, 40) + tree(300, "snow").at(90, -60)
    return (LAND.isle(polygon(190, 6)) + trees).at(x, y, z)


def mountain(x: float, y: float) -> Part:
    return peak(1300, 2600, round(x)).at(x, y, -1200)


def gate_ring(x: float, y: float, z: float) -> Part:
    """To fly through."""
    return hoop(200, 20, 24, Skin("metal", "metal", "metal", "glow")).ghost().at(x, y, z, 90)


def runway(length: float, gap: float = STRAFE_GAP) -> Stage:
    arch = arch_frame(352, 300, 24, "glow", pointed=True) + light(0, 0, 220, 460, "cool")
    arches = group(arch.at(x, 0, 0, 90) for x in (length * 0.25, length * 0.6))
    return LAND.runway(length, gap) + arches + treasure(length / 2, 0)


def lesson() -> Stage:
    middle, z = RUN_UP + STRAFE_GAP / 2, -STRAFE_DROP - 224
    stage = runway(RUN_UP) + LAND.net(RUN_UP) + treasure(middle, -260, z)
    words = "A gap! Strafe-jump: jump on the amber line, and in the air hold a side key as well as forward."
    stage += hint(200, 0, 0, words, 384)
    words = "Jump later, and turn gently towards the side key that you hold: you speed up in the air."
    stage += hint(middle, 200, z, words, 360)
    stage += firs(500, 700, 0) + berg(1000, -700, 60) + mountain(1800, -3000)
    return chain(stage, LAND.path(448, 384))


def pad_chain() -> Stage:
    first = LAND.flight(900, 0, 128) + gate_ring(690, 0, 300)
    first += hint(0, 0, 0, "Walk onto the pad, and let go of the keys.")
    first += berg(500, 560, -60, "glow") + firs(300, -600, 0) + mountain(1700, -3000)
    second = LAND.flight(1000, 300, 96) + gate_ring(720, 170, 270) + berg(600, -520, -100)
    return chain(first, LAND.court(256) + treasure(300, 0), second)


@assembly
def watchtower() -> Parts:
    yield lathe(96, [(176, 80, "wall"), (64, 136, "wall_accent2"), (16, 136, Skin("hex", "glow"))])
    yield enemy("turret", 80, 60, 256) + jump_pad((-360, 0, 0), (-20, 0, 256), 112)


@assembly
def watch() -> Parts:
    """Turrets on towers. Pads lead up to them, and one of them sits on the key."""
    yield watchtower().at(170, 330).both_sides()
    yield key_shrine("blue").at(170, 330, 256) + treasure(170, -330, 256)
    yield crystals(240, "glow2", 1).at(-300, 120) + crystals(180, "glow", 2).at(-20, -60)
    yield patrol((380, -140, 0), (380, 140, 0)) + light(0, 0, 300, 700, "cool")
    yield weapon("lance", -480, 0, 0, (0, -110))
    yield hint(-560, 0, 0, "The blue key is on a tower.") + LAND.hideout().at(0, -608, 0, -90)


def floes() -> Stage:
    stage = LAND.stones([(160, 0, 0), (176, 96, -24), (176, -96, -24), (192, 0, -48), (176, 80, 0)], 88, 160)
    return stage + berg(700, 620, -200) + firs(1300, -560, -60) + mountain(1200, -3200)


def grotto() -> Stage:
    """A cave of crystals and chasers. One leg of its middle arch is only a picture of ice."""
    stage = Stage(LAND.isle(rect(0, -320, 960, 320)) + trail((120, 0, 0), (840, 0, 0)), (960, 0, 0))
    for index, (width, height) in enumerate([(320, 240), (400, 310), (300, 210), (420, 340), (340, 260)]):
        cave = arch_band(archway(width, height, pointed=True), 100, -96, 96, Skin("snow", "ice", "ice"))
        if index == 2:
            cave = Part(cave.brushes[:-1]) + Part(cave.brushes[-1:]).ghost()
        stage += cave.at(96 + 192 * index, 0, 0, 90)
    for x, y, glow, tint in (
        (290, 130, "glow", "green"),
        (670, -140, "glow2", "cool"),
        (700, 150, "glow", "green"),
    ):
        stage += crystals(150, glow, x).at(x, y) + light(x, y * 0.4, 120, 300, tint)
    stage += (
        hint(200, 0, 0, "Not all of this ice is solid.", 400) + secret(480, -280, 0) + treasure(480, -125)
    )
    return stage + enemy("chaser", 560, 20, 0) + enemy("chaser", 760, 60, 0)


def last_run() -> Stage:
    words = hint(200, 0, 0, "The last gap has no net. Hop after hop, you keep the speed that you gain.", 384)
    stage = chain(runway(RUN_UP) + LAND.net(RUN_UP), runway(1280, LAST_GAP) + words, LAND.path(384, 384))
    return (
        stage + berg(900, 640, 0) + firs(1900, -640, -40) + berg(2500, 620, 80, "glow") + mountain(2000, 3000)
    )


@assembly
def beacon() -> Parts:
    yield LAND.isle(polygon(220)) + turret(110, 900, "wall", "wall_accent2", "glow")
    yield halo(260, 12, 12, "glow").at(0, 0, 1000)


def design() -> Design:
    keys = {
        "message": "Glacier Gates",
        "_picture": "3230 250 380 94 4",
        "_modes": "expedition",
        "_players": "4",
        "_sky": "night",
        "_accent": "60 255 150",
        "_accent2": "100 180 255",
    }
    rise = LAND.ferry(700, rise=320) + berg(400, -520, 100, "glow")
    flight = LAND.flight(1100, 0, -64) + gate_ring(640, 0, 170)
    stages = {
        "Pads": chain(LAND.start(), pad_chain(), LAND.camp(90)),
        "Lesson": chain(lesson(), LAND.camp()),
        "Watch": chain(LAND.path(256), LAND.court(608) + watch().at(608, 0), LAND.gatehouse("blue")),
        "Floes": chain(LAND.camp(90), floes(), LAND.camp()),
        "Grotto": chain(grotto(), LAND.path(256), LAND.camp(-90)),
        "Ascent": chain(rise, LAND.camp(90), flight, LAND.camp()),
        "Last run": chain(last_run(), LAND.finish() + beacon().at(1100, 0, -200)),
    }
    return Design(keys, laid_out(stages))
