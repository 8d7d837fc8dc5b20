"""World 5, Signal Crown: a station in orbit. Its idea is the rocket jump.

Three arms leave a hub. Each ends at a key and a teleporter back, and three doors bar the way to the mast.
"""

from ..kit.course import Stage, chain, checkpoint, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine, press, spikes
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Parts, Skin, assembly, group
from ..kit.play import item, light, teleporter, weapon
from ..kit.solids import beam, box, hoop, lathe, plate, prism, rib
from ..kit.structures import border, halo, inlay
from ..kit.terrain import Terrain
from ..kit.writer import Design

PYLON = lathe(14, [(56, 8, "metal"), (0, 0, ""), (16, 10, "glow2"), (24, 0, "glow2")], 4)
TOWER = lathe(
    56, [(300, 36, "wall"), (20, 52, "metal"), (12, 52, "glow2"), (0, 14, ""), (260, 0, "metal")], 4
)
LAND = Terrain("hex", "floor", "trim", "wall", "wall_dark", depth=0.45, taper=0.4, marker=PYLON, tower=TOWER)
HUB_RADIUS = 640
CLIFF_MAX, CHASM_MAX = 200, 416


def supplies(x: float) -> Part:
    return weapon("rocket", x, 0, 0, (0, 70))


def satellite(x: float, y: float, z: float) -> Part:
    body = lathe(0, [(80, 56, "metal"), (140, 56, "wall"), (16, 56, "glow"), (200, 0, "metal")], 6)
    panel = plate(rect(90, 70, 250, 230), -3, 3, Skin("metal", "metal", "metal", "screen"))
    wing = panel + panel.at(170, 0) + beam((50, 0, 156), (430, 0, 156), 12, 12, "metal")
    return (body + wing.both_ends()).at(x, y, z, x)


def collars(*xs: float) -> Part:
    """The station's frames, which ring the way."""
    frame = hoop(330, 36, 40, Skin("wall_dark", "wall_dark", "wall_dark", "wall"), 8)
    frame += hoop(306, 8, 44, Skin("skip", "skip", "skip", "glow2"), 8).ghost()
    return group(frame.at(x, 0, 130, 90) for x in xs)


def launch_strip(length: float, mark_x: float) -> Stage:
    return LAND.path(length, 320) + supplies(90) + border(polygon(48), 6, 0, "glow_amber").at(mark_x, 0)


@assembly
def bulkhead(rise: float) -> Parts:
    outline = chamfered(0, -192, 320, 192, 32)
    yield LAND.isle(outline, -32) + prism(outline, -32, rise - 32, "wall")
    yield prism(outline, rise - 32, rise, Skin("hex", "trim2")) + treasure(160, 0, rise)
    yield box(-1, -72, 0, 0, 72, rise - 32, "wall_accent").ghost() + light(-80, 0, rise, 380, "cool")
    arrow = plate([(0, rise - 72), (48, rise - 120), (48, rise - 96), (0, rise - 48)], 1, 3, "glow_white")
    yield arrow.both_ends().ghost().turned(90)
    joints = [
        ((192, -64), (240, -32)),
        ((192, rise), (300, rise + 60)),
        ((170, rise + 330), (176, rise + 330)),
    ]
    yield rib(joints, 48, Skin("metal", "metal", "metal", "wall_accent")).both_ends().at(160, 0, 0, 90)


def cliff(rise: float) -> Stage:
    """A wall that only a rocket jump climbs, with a mark where to fire."""
    return Stage(launch_strip(448, 336).part + bulkhead(rise).at(448, 0), (768, 0, rise))


def chasm(gap: float) -> Stage:
    """Too wide for anything but a rocket jump at a run."""
    run = Stage(launch_strip(576, 500).part + collars(40), (576 + gap, 0, 0))
    return chain(run, LAND.path(640, 384) + treasure(300, 0) + collars(620))


def arm(colour: str, *stages: Stage) -> Part:
    """Stages that leave the hub eastward, and end at a key and the way back."""
    way, glow = chain(*stages), f"glow_{colour}"
    x, y, z = way.end
    end = LAND.court(224).part + key_shrine(colour).at(170, 0) + TOWER.at(330, 130).both_sides()
    end += teleporter((380, 0, 0), 180, (-240 - x, -y, -z), 180, glow)
    return (way.part + way.after(end) + inlay(rect(-190, -12, 0, 12), 0, glow)).at(HUB_RADIUS, 0)


def red_arm() -> Part:
    gauntlet = LAND.path(1400) + spikes(96, 192).at(1160, 0) + trail((410, 0, 0), (710, 0, 0), 2)
    gauntlet += group(press(192, 0.33 * index, 0.8).at(260 + 300 * index, 0) for index in range(3))
    return arm("red", gauntlet + satellite(700, 800, 0), LAND.camp(), cliff(176))


def green_arm() -> Part:
    nest = LAND.isle(polygon(96, 6), 96) + enemy("turret", 0, 0, 96)
    ferry = LAND.ferry(800, rise=128, speed=200) + nest.at(400, 480).both_sides()
    run = LAND.runway(1152) + collars(120, 600)
    run += patrol((200, -140, 0), (200, 140, 0)) + hint(
        400, 0, 0, "Strafe-jump from the amber line, or use a rocket.", 384
    )
    landing = LAND.path(384, 384) + treasure(200, 0) + satellite(300, -800, 100)
    return arm("green", ferry, LAND.camp(), run, landing)


def blue_arm() -> Part:
    stones = LAND.stones([(144, 0, 24), (160, 80, 24), (160, -80, 24)], 64, 144)
    camp = LAND.camp() + LAND.hideout("item_treasure").at(208, -208, 0, -90)
    words = hint(200, 0, 0, "Run, then jump and fire at your feet on the mark: the blast carries you over.")
    return arm("blue", LAND.path(512) + collars(400), stones, camp, chasm(384) + words)


@assembly
def hub() -> Parts:
    """A floor under a hanging core, which the arms and the doors all leave."""
    core = [
        (200, 130, "glow2"),
        (32, 170, "metal"),
        (200, 170, "wall"),
        (16, 170, "glow"),
        (500, 0, "wall_accent"),
    ]
    yield lathe(0, core).at(0, 0, 300) + halo(420, 14, 14, "glow", 16).at(0, 0, 860)
    joints = [((610, 0), (680, 0)), ((560, 380), (640, 420)), ((170, 660), (170, 710))]
    yield rib(joints, 32, Skin("metal", "wall_dark", "glow2", "wall")).turned(22.5).around(8)
    yield inlay(polygon(220), 0, "floor_dark") + border(polygon(228), 8, 0, "glow2")
    yield hint(-480, 0, 0, "Three arms, three keys. The doors to the mast are straight ahead.", 520)
    yield checkpoint(0, 0, 0, 900) + supplies(150) + light(0, 0, 240, 800, "violet")
    yield red_arm().turned(90) + green_arm().turned(-90) + blue_arm().turned(45)


@assembly
def guard_deck() -> Parts:
    yield TOWER.at(250, 0).turned(45).around(4) + light(0, 0, 200, 600, "cool")
    yield group(enemy("chaser", 320, y, 0) for y in (-110, 0, 110)) + treasure(0, 220).both_sides()
    yield hint(0, 300, 0, "Something glints overhead.")
    yield LAND.isle(polygon(96), 208).at(0, 440) + secret(0, 440, 208)


@assembly
def mast() -> Parts:
    """The signal, behind the exit."""
    shaft = [(500, 150, "wall_dark"), (24, 150, "glow"), (900, 70, "wall"), (60, 150, "metal")]
    yield lathe(0, [*shaft, (140, 150, "glow2"), (900, 0, "wall_accent")])
    for radius, z in ((560, 1100), (420, 1400), (280, 1700)):
        yield halo(radius, 20, 20, "glow", 16).at(0, 0, z)
    yield box(-8, -8, 2400, 8, 8, 3000, "glow_white")


def design() -> Design:
    keys = {
        "message": "Signal Crown",
        "_picture": "2300 -420 520 18 12",
        "_modes": "expedition",
        "_players": "4",
        "_sky": "space",
        "_accent": "235 70 160",
        "_accent2": "70 220 255",
    }
    lesson = hint(220, 0, 0, "Rocket jump: on the mark, look straight down, then jump and fire together.")
    dock = LAND.start() + hint(420, 0, 0, "Take the launcher ahead. Your own rockets do you no harm here.")
    dock += collars(560) + satellite(700, 800, 100) + satellite(1900, -800, 100)
    doors = chain(*(LAND.gatehouse(colour) for colour in ("red", "green", "blue")))
    guarded = chain(
        LAND.path(320) + item("item_shield", 260, 0, 0), LAND.court(448, -90) + guard_deck().at(448, 0)
    )
    stages = {
        "Dock": chain(dock, cliff(128) + lesson, LAND.camp(), cliff(160)),
        "Hub": chain(LAND.path(384), LAND.court(HUB_RADIUS) + hub().at(HUB_RADIUS, 0)),
        "Doors": chain(LAND.path(256), doors, LAND.camp(), guarded, LAND.path(192), LAND.camp()),
        "Chasm": chain(cliff(184), chasm(CHASM_MAX) + satellite(600, -900, 0), LAND.camp(90)),
        "Mast": chain(cliff(CLIFF_MAX), LAND.finish() + mast().at(1200, 0, -800)),
    }
    return Design(keys, laid_out(stages))
