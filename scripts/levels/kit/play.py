"""What players use. Places are given on the floor."""

import math

from .outlines import archway, polygon, rect
from .parts import Entity, Part, Point, Skin, group
from .solids import block, box, lathe, plate, prism
from .structures import border, inlay
from .walls import arch_frame

ORIGIN_HEIGHT = 24
COLOURS = {
    "warm": "255 190 130",
    "fire": "255 120 40",
    "cool": "130 210 255",
    "teal": "60 240 220",
    "violet": "190 120 255",
    "red": "255 90 70",
    "blue": "90 140 255",
    "green": "110 255 140",
}


def point(classname: str, origin: Point, yaw: float | None = None, **keys: str | float) -> Part:
    return Part(entities=(Entity(classname, origin, yaw, keys),))


def machine(classname: str, body: Part, yaw: float | None = None, **keys: str | float) -> Part:
    return Part(entities=(Entity(classname, None, yaw, keys, body.brushes),))


def light(x: float, y: float, z: float, reach: float, colour: str = "warm") -> Part:
    return point("light", (x, y, z), light=reach, _color=COLOURS[colour])


def spawn(x: float, y: float, z: float, yaw: float, kind: str = "deathmatch") -> Part:
    return point(f"info_player_{kind}", (x, y, z + ORIGIN_HEIGHT), yaw)


def item(classname: str, x: float, y: float, z: float) -> Part:
    return point(classname, (x, y, z + ORIGIN_HEIGHT))


def row(classname: str, start: Point, end: Point, count: int) -> Part:
    places = (
        [a + (b - a) * index / (count - 1) for a, b in zip(start, end, strict=True)] for index in range(count)
    )
    return group(item(classname, *place) for place in places)


def weapon(name: str, x: float, y: float, z: float, ammo_at: tuple[float, float]) -> Part:
    """A weapon, and its ammunition this far from it."""
    return item(f"weapon_{name}", x, y, z) + item(f"ammo_{name}", x + ammo_at[0], y + ammo_at[1], z)


def jump_pad(start: Point, landing: Point, clearance: float = 64, glow: str = "glow2") -> Part:
    """Throws a player to `landing`, with feet `clearance` above the higher end at the top of the arc."""
    top = max(start[2], landing[2]) + clearance
    # A pad pushes until the feet leave its trigger, and its target is measured from the trigger's centre.
    climb = top - start[2] - 24
    share = math.sqrt(climb) / (math.sqrt(climb) + math.sqrt(top - landing[2]))
    x, y = (a + (b - a) * share for a, b in zip(start[:2], landing[:2], strict=True))
    summit = Entity("target_position", (x, y, start[2] + 16 + climb))
    push = Entity(
        "trigger_push", brushes=block(32, 32, 8, 24, "trigger").at(*start).brushes, targets=(summit,)
    )
    base = lathe(60, [(8, 48, Skin("metal", glow))]) + inlay(polygon(44), 8, "pad")
    return base.at(*start) + Part(entities=(push,))


def teleporter(place: Point, yaw: float, exit_place: Point, exit_yaw: float, glow: str = "glow2") -> Part:
    """A lit arch that faces along `yaw`."""
    arch = (
        arch_frame(96, 136, 32, glow, pointed=True) + plate(archway(96, 136, True), -1, 1, "teleport").ghost()
    )
    trigger = box(-36, -4, 0, 36, 4, 96, "trigger").at(*place, yaw + 90)
    arrival = Entity("info_teleport_destination", exit_place, exit_yaw)
    entity = Entity("trigger_teleport", brushes=trigger.brushes, targets=(arrival,))
    return (
        arch.at(*place, yaw + 90) + border(polygon(40), 4, 0, glow).at(*exit_place) + Part(entities=(entity,))
    )


def lift(x: float, y: float, bottom: float, top: float, size: float = 128) -> Part:
    """A piston, so that nobody can stand under it. It sinks into the floor, to a low step."""
    half = size / 2
    car = prism(rect(-half, -half, half, half), top - 16, top, Skin("tread", "hazard"))
    piston = block(size - 4, size - 4, bottom - 8, top - 16, Skin("skip", "trim2", "skip"))
    return machine("func_plat", car + piston, height=top - bottom - 8, speed=260).at(x, y)
