"""World 4, Glacier Gates: ice stacks under the moon. Its idea is speed: jump pads, then strafe-jumps."""

from ..kit.course import Stage, chain, enemy, hint, laid_out, patrol, secret, trail, treasure
from ..kit.obstacles import key_shrine
from ..kit.outlines import chamfered, polygon, rect
from ..kit.parts import Part, Skin, group
from ..kit.play import item, jump_pad, light, teleporter, weapon
from ..kit.scenery import crystals, peak, tree
from ..kit.solids import plate, prism
from ..kit.structures import halo, inlay, turret
from ..kit.terrain import Terrain
from ..kit.walls import arch_frame
from ..kit.writer import Design

LAND = Terrain("snow", "floor_dark", "ice", "wall", "ice", depth=2.2, taper=0.1)
RUN_UP = 1152


def berg(x: float, y: float, z: float, glow: str = "glow2") -> Part:
    return (LAND.isle(polygon(170, 5)) + crystals(420, glow, round(x))).at(x, y, z)


def firs(x: float, y: float, z: float) -> Part:
    return (LAND.isle(polygon(190, 6)) + tree(440, "snow").at(-50, 40) + tree(300, "snow").at(90, -60)).at(
        x, y, z
    )


def hoop(x: float, y: float, z: float, radius: float = 200) -> Part:
    """An upright ring to fly through."""
    corners = polygon(radius, 12)
    pairs = zip(corners, [*corners[1:], corners[0]], strict=True)
    paint = Skin("glow", "glow", "glow", "metal")
    return (
        group(
            plate([a, b, (b[0] * 0.9, b[1] * 0.9), (a[0] * 0.9, a[1] * 0.9)], -12, 12, paint)
            for a, b in pairs
        )
        .ghost()
        .at(x, y, z, 90)
    )


def runway(gap: float, length: float = RUN_UP) -> Stage:
    """Room to gather speed, before a gap that running alone cannot clear."""
    stroke = inlay([(0, 0), (-64, 64), (-88, 64), (-24, 0)], 0, "glow2").both_sides()
    marks = group(stroke.at(x, 0) for x in range(round(length) - 64, 200, -240))
    gates = group(
        arch_frame(352, 300, 24, "glow", True).at(x, 0, 0, 90)
        for x in (length * 0.25, length * 0.6, length - 16)
    )
    lamps = light(length * 0.4, 0, 200, 480, "cool") + light(length * 0.85, 0, 200, 480, "cool")
    return Stage(
        LAND.path(length, 384).part + marks + gates + lamps + treasure(length * 0.5, 0), (length + gap, 0, 0)
    )


def lesson() -> Stage:
    """The first long gap has a net, and a teleporter back to the start of the run."""
    gap = 264
    net = LAND.isle(chamfered(RUN_UP - 160, -320, RUN_UP + gap + 200, 320, 64), -224)
    net += teleporter((RUN_UP + gap / 2, 280, -224), -90, (64, 0, 0), 0) + treasure(
        RUN_UP + gap / 2, -200, -224
    )
    words = hint(
        60, 0, 0, "Too far for a plain jump. Hop again as you land, holding forward and one side key.", 384
    )
    words += hint(
        RUN_UP + gap / 2,
        0,
        -224,
        "In the air, turn the mouse smoothly toward the side key you hold: you gain speed.",
        600,
    )
    return chain(runway(gap) + net + words, LAND.path(448, 384))


def pad_chain() -> Stage:
    first = (
        LAND.flight(900, 0, 128)
        + hoop(690, 0, 260)
        + hint(0, 0, 0, "Walk onto the pad, and let go of the keys.")
    )
    rest = LAND.court(224) + crystals(200, "glow", 5).at(224, 180) + treasure(260, 0)
    second = LAND.flight(1000, 300, 96) + hoop(720, 170, 230) + berg(600, -520, -100)
    return chain(first + berg(500, 560, -60, "glow") + firs(300, -600, 0), rest, second)


def watch() -> Stage:
    """Turrets on towers. Pads lead up to them, and one of them sits on the key."""

    def post(reward: Part) -> Part:
        shaft = prism(polygon(88), 0, 224, "wall") + prism(polygon(136), 224, 256, Skin("hex", "trim"))
        return (
            shaft
            + reward.at(0, 0, 256)
            + enemy("turret", 80, 60, 256)
            + jump_pad((-330, 0, 0), (-40, 0, 256), 80)
        )

    posts = post(key_shrine("blue")).at(170, 330) + post(treasure(0, 0)).at(170, -330)
    cover = (
        crystals(240, "glow2", 1).at(-330, 120)
        + crystals(180, "glow", 2).at(-20, -60)
        + light(0, 0, 300, 700, "cool")
    )
    guards = (
        patrol((380, -140, 0), (380, 140, 0))
        + weapon("lance", -480, 0, 0, (0, -110))
        + item("item_health_large", -480, 130, 0)
    )
    return LAND.court(608) + (posts + cover + guards).at(608, 0) + LAND.hideout().at(608, -608, 0, -90)


def floes() -> Stage:
    leaps = [(176, 0, 0), (192, 96, -24), (192, -96, -24), (208, 0, -48), (192, 80, 0)]
    return LAND.stones(leaps, 88, 176) + berg(700, 620, -200) + firs(1300, -560, -60)


def grotto() -> Stage:
    """A roofed run of crystals and chasers. One wall is only a picture of ice."""
    side = prism([(0, 160), (960, 160), (960, 260), (0, 260)], 0, 200, "ice")
    broken = prism(rect(0, -260, 420, -160), 0, 200, "ice") + prism(rect(540, -260, 960, -160), 0, 200, "ice")
    veil = prism(rect(420, -168, 540, -160), 0, 200, "ice").ghost() + prism(
        rect(420, -276, 540, -260), 0, 200, "ice"
    )
    roof = plate(
        [(-280, 200), (280, 200), (60, 400), (-120, 360)], 0, 960, Skin("snow", "snow", "ice", "ice")
    ).turned(-90)
    growth = group(
        crystals(150, glow, x).at(x, y) + light(x, y * 0.5, 120, 300, tint)
        for x, y, glow, tint in (
            (200, 120, "glow", "green"),
            (480, 120, "glow2", "cool"),
            (760, -120, "glow", "green"),
        )
    )
    life = (
        secret(480, -215, 0)
        + enemy("chaser", 640, 40, 0)
        + enemy("chaser", 900, 60, 0)
        + trail((120, 0, 0), (840, 0, 0))
    )
    return Stage(
        LAND.isle(rect(0, -276, 960, 260)) + side + broken + veil + roof + growth + life, (960, 0, 0)
    )


def design() -> Design:
    beacon = (
        turret(110, 900, "wall", "wall_accent2", "glow")
        + halo(260, 12, 12, "glow").at(0, 0, 1000)
        + LAND.isle(polygon(220))
    ).at(1100, 0, -200)
    last_run = chain(runway(272), runway(288, 1280), LAND.path(384, 384))
    layers = laid_out(
        {
            "Pads": chain(
                LAND.start() + peak(1200, 2400, 1).at(1200, -3000, -1300), pad_chain(), LAND.camp(90)
            ),
            "Lesson": chain(
                lesson()
                + firs(500, 700, 0)
                + berg(1000, -700, 60)
                + peak(1300, 2600, 2).at(1800, -3000, -1400),
                LAND.camp(),
            ),
            "Watch": chain(LAND.path(256), watch(), LAND.gatehouse("blue"), LAND.camp(90)),
            "Floes": chain(
                floes() + peak(1300, 2600, 3).at(1200, -3200, -1400), LAND.camp(), grotto(), LAND.camp(-90)
            ),
            "Lift": chain(
                LAND.ferry(700, 0, 320) + berg(400, 500, 100, "glow"),
                LAND.camp(90),
                LAND.flight(1100, 0, -64) + hoop(640, 0, 130),
                LAND.camp(),
            ),
            "Last run": chain(
                last_run + berg(900, 640, 0) + firs(1900, -640, -40) + berg(2500, 620, 80, "glow"),
                LAND.finish() + beacon,
            ),
        }
    )
    keys = {"message": "Glacier Gates", "_modes": "expedition", "_players": 4, "_sky": "night"}
    return Design({**keys, "_accent": "110 255 170", "_accent2": "100 180 255"}, layers)
