"""An expedition as a chain of stages. Each starts at the origin, where the last floor ends, heading east."""

from collections.abc import Mapping
from dataclasses import dataclass

from .parts import Entity, Part, Point, bounds, group, placed
from .play import ORIGIN_HEIGHT, item, machine, point, row, spawn
from .solids import block, box


@dataclass(frozen=True)
class Stage:
    """A stretch of the way, where it ends, and how far it has turned by then. `+` adds scenery to it."""

    part: Part
    end: Point
    turn: float = 0

    def __add__(self, extra: Part) -> "Stage":
        return Stage(self.part + extra, self.end, self.turn)

    def after(self, extra: Part) -> Part:
        """`extra`, placed where this stage ends."""
        return extra.at(*self.end, self.turn)


def chain(*stages: Stage) -> Stage:
    whole = Stage(Part(), (0, 0, 0))
    for stage in stages:
        end = placed(stage.end, whole.end, whole.turn)
        whole = Stage(whole.part + whole.after(stage.part), end, whole.turn + stage.turn)
    return whole


def laid_out(stages: Mapping[str, Stage]) -> dict[str, Part]:
    """Named stages, end to end, as a design's layers."""
    layers, before = {}, chain()
    for name, stage in stages.items():
        layers[name] = before.after(stage.part)
        before = chain(before, stage)
    return layers


def beneath(layers: Mapping[str, Part], z: float, material: str, margin: float = 1024) -> Part:
    """A deep sheet, with its top at z, under the whole course."""
    low, high = bounds(group(layers.values()).brushes)
    x0, y0, x1, y1 = (round(edge, -2) for edge in (*low[:2], *high[:2]))
    return box(x0 - margin, y0 - margin, z - 256, x1 + margin, y1 + margin, z, material)


def party() -> Part:
    """Where four players start."""
    return group(spawn(x, y, 0, 0, "start") for x, y in ((40, 0), (-10, 64), (-10, -64), (-60, 0)))


def way_out() -> Part:
    return machine("trigger_changelevel", block(48, 96, 0, 128, "trigger"))


def hint(x: float, y: float, z: float, message: str, width: float = 320) -> Part:
    return machine("trigger_hint", block(96, width, 0, 128, "trigger"), message=message).at(x, y, z)


def checkpoint(x: float, y: float, z: float, size: float, yaw: float = 0) -> Part:
    return machine("trigger_checkpoint", block(size, size, 0, 128, "trigger"), yaw).at(x, y, z)


def secret(x: float, y: float, z: float, reward: str = "item_life") -> Part:
    return (machine("trigger_secret", block(96, 96, 0, 64, "trigger")) + item(reward, 0, 0, 0)).at(x, y, z)


def treasure(x: float, y: float, z: float = 0) -> Part:
    return item("item_treasure", x, y, z)


def trail(start: Point, end: Point, count: int = 3) -> Part:
    """Treasure in a line, which also shows the way."""
    return row("item_treasure", start, end, count)


def enemy(kind: str, x: float, y: float, z: float, yaw: float = 180) -> Part:
    return point(f"enemy_{kind}", (x, y, z + ORIGIN_HEIGHT), yaw)


def patrol(*stops: Point) -> Part:
    route = tuple((x, y, z + ORIGIN_HEIGHT) for x, y, z in stops)
    return Part(entities=(Entity("enemy_patroller", route[0], 0, route=route),))


def train(body: Part, offsets: list[Point], speed: float, wait_s: float = 1.5) -> Part:
    """A platform that goes from where it is built to each offset in turn, and back."""
    low, high = bounds(body.brushes)
    x, y, z = ((a + b) / 2 for a, b in zip(low, high, strict=True))
    route = tuple((x + dx, y + dy, z + dz) for dx, dy, dz in [(0, 0, 0), *offsets])
    keys = {"speed": speed}
    return Part(
        entities=(Entity("func_train", keys=keys, brushes=body.brushes, route=route, route_wait_s=wait_s),)
    )
