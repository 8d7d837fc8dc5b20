"""Pieces of a level as immutable values, which are built about their own origin and then placed."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import ParamSpec

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Skin:
    """A brush's materials, by the way a face looks. `ends` overrides them on its two rings."""

    top: str
    side: str
    bottom: str = "metal"
    ends: str = ""


Paint = Skin | str


@dataclass(frozen=True)
class Brush:
    """The convex solid between two rings of as many corners. A ghost is drawn and stops nothing."""

    first: tuple[Point, ...]
    second: tuple[Point, ...]
    skin: Skin
    ghost: bool = False


@dataclass(frozen=True)
class Entity:
    """A map entity. It owns what it targets, so that copies never share a name.

    `route` holds the places that it visits in a loop: a brush entity's are those of its centre.
    """

    classname: str
    origin: Point | None = None
    yaw: float | None = None
    keys: Mapping[str, str | float] = field(default_factory=dict)
    brushes: tuple[Brush, ...] = ()
    targets: tuple["Entity", ...] = ()
    route: tuple[Point, ...] = ()
    route_wait_s: float = 0


@dataclass(frozen=True)
class Part:
    """Brushes and entities that move together. Parts add up with `+`."""

    brushes: tuple[Brush, ...] = ()
    entities: tuple[Entity, ...] = ()

    def __add__(self, other: "Part") -> "Part":
        return Part(self.brushes + other.brushes, self.entities + other.entities)

    def at(self, x: float, y: float, z: float = 0, yaw: float = 0) -> "Part":
        """Turned anticlockwise by `yaw` degrees about its origin, which then moves to x, y, z."""
        return self._mapped(lambda point: placed(point, (x, y, z), yaw), lambda facing: facing + yaw)

    def turned(self, yaw: float) -> "Part":
        return self.at(0, 0, 0, yaw)

    def around(self, copies: int) -> "Part":
        """Copies spread evenly about the Z axis."""
        return group(self.turned(360 * index / copies) for index in range(copies))

    def both_sides(self) -> "Part":
        """Itself, and its mirror image at negative y."""
        return self + self._mapped(lambda p: (p[0], -p[1], p[2]), lambda facing: -facing)

    def both_ends(self) -> "Part":
        """Itself, and its mirror image at negative x."""
        return self + self._mapped(lambda p: (-p[0], p[1], p[2]), lambda facing: 180 - facing)

    def ghost(self) -> "Part":
        return Part(tuple(replace(brush, ghost=True) for brush in self.brushes), self.entities)

    def _mapped(self, place: Callable[[Point], Point], face: Callable[[float], float]) -> "Part":
        def brush(old: Brush) -> Brush:
            return Brush(tuple(map(place, old.first)), tuple(map(place, old.second)), old.skin, old.ghost)

        def entity(old: Entity) -> Entity:
            return replace(
                old,
                origin=None if old.origin is None else place(old.origin),
                yaw=None if old.yaw is None else face(old.yaw),
                brushes=tuple(map(brush, old.brushes)),
                targets=tuple(map(entity, old.targets)),
                route=tuple(map(place, old.route)),
            )

        return Part(tuple(map(brush, self.brushes)), tuple(map(entity, self.entities)))


def placed(point: Point, origin: Point, yaw: float) -> Point:
    cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    x, y, z = point
    return origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos, origin[2] + z


def group(parts: Iterable[Part]) -> Part:
    return sum(parts, Part())


Parts = Iterator[Part]
_Arguments = ParamSpec("_Arguments")


def assembly(build: Callable[_Arguments, Parts]) -> Callable[_Arguments, Part]:
    """Lets a function yield its pieces one by one, and return them as one part."""

    @functools.wraps(build)
    def whole(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Part:
        return group(build(*args, **kwargs))

    return whole


def bounds(brushes: Iterable[Brush]) -> tuple[Point, Point]:
    xs, ys, zs = zip(*(point for brush in brushes for point in brush.first + brush.second), strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))
