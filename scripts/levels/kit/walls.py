"""Walls. Each is built along +X from the origin, with the room on its left and its thickness on its right."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from .outlines import Outline, Spot, archway, edges, heading, inset, rect
from .parts import Paint, Part, Skin, group
from .solids import box, moulding, plate, prism, rim

THICKNESS = 32
FRAME_WIDTH = 16

Ornament = Callable[[float, float], Part]
"""What fills a bay of a given width and height, centred on x = 0."""


@dataclass(frozen=True)
class Facade:
    """How one storey looks: bays between piers, under a cornice with a glowing line."""

    height: float
    wall: str
    ornament: Ornament | None = None
    glow: str = "glow"
    pier: str = "metal"
    bay_width: float = 256


@dataclass(frozen=True)
class Gate:
    """An arched opening, which cuts every wall that it stands in. One walks through it along `yaw`."""

    x: float
    y: float
    z: float
    yaw: float
    width: float = 192
    height: float = 176
    glow: str = "glow"
    pointed: bool = False

    def frame(self, depth: float = 2 * THICKNESS + 24) -> Part:
        """The lining. By default it is deep enough for two walls back to back."""
        lining = arch_frame(self.width, self.height, depth, self.glow, self.pointed)
        return lining.at(self.x, self.y, self.z, self.yaw + 90)


def along(start: Spot, end: Spot, z: float, build: Callable[[float], Part]) -> Part:
    """Whatever `build` makes for that length, laid from start to end."""
    return build(math.dist(start, end)).at(*start, z, heading(start, end))


def arch_band(opening: Outline, width: float, y0: float, y1: float, paint: Paint) -> Part:
    """A band around an opening, open at its foot."""
    outer = [(x, max(z, 0)) for x, z in inset(opening, -width)]
    pairs = zip(itertools.pairwise(opening), itertools.pairwise(outer), strict=True)
    return group(plate([a, b, d, c], y0, y1, paint) for (a, b), (c, d) in pairs)


def arch_frame(width: float, height: float, depth: float, glow: str, pointed: bool = False) -> Part:
    """A free-standing arch across X, with a glowing line on both faces."""
    opening = archway(width, height, pointed)
    lit = [(x, max(z, 0)) for x, z in inset(opening, -4)]
    line = arch_band(lit, 5, depth / 2, depth / 2 + 1, Skin("skip", glow, "skip")).ghost()
    return arch_band(opening, FRAME_WIDTH, -depth / 2, depth / 2, "metal") + line.both_sides()


def spandrels(opening: Outline, top: float, y0: float, y1: float, paint: Paint) -> Part:
    """The wall above an opening's curve, up to `top`."""
    curve = itertools.pairwise(opening[1:-1])
    return group(plate([a, (a[0], top), (b[0], top), b], y0, y1, paint) for a, b in curve)


def arcade(
    length: float, height: float, bays: int, wall: str, depth: float = 32, pointed: bool = False
) -> Part:
    """Open arches on piers, centred on y = 0."""
    pitch, half = length / bays, depth / 2
    opening = archway(pitch - 48, height - 24, pointed)
    bay = spandrels(opening, height, -half, half, Skin("metal", wall, wall))
    spans = [(max(pitch * index - 24, 0), min(pitch * index + 24, length)) for index in range(bays + 1)]
    piers = group(box(x0, -half, 0, x1, half, height, Skin("metal", wall)) for x0, x1 in spans)
    return piers + group(bay.at(pitch * (index + 0.5), 0) for index in range(bays))


def storey(
    outline: Outline, z: float, facade: Facade, gates: Sequence[Gate] = (), omit: Iterable[int] = ()
) -> Part:
    """Walls outside the edges of an outline, but for those in `omit`, with a post in each corner."""
    kept = [edge for index, edge in enumerate(edges(outline)) if index not in omit]
    post = prism([(24, 0), (0, 24), (-24, 0), (0, -24)], 0, facade.height, facade.pier)
    posts = group(post.at(x, y, z) for x, y in dict.fromkeys(corner for edge in kept for corner in edge))
    return posts + group(wall(start, end, z, facade, gates) for start, end in kept)


def wall(start: Spot, end: Spot, z: float, facade: Facade, gates: Sequence[Gate] = ()) -> Part:
    length = math.dist(start, end)
    cos, sin = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    cuts = []
    for gate in gates:
        x, y = gate.x - start[0], gate.y - start[1]
        if gate.z == z and 0 < x * cos + y * sin < length and abs(y * cos - x * sin) <= THICKNESS + 1:
            cuts.append((x * cos + y * sin, gate))
    part, reached = _cornice(length, facade), 0.0
    for centre, gate in sorted(cuts, key=lambda cut: cut[0]):
        # The cut is wider than the opening, so that its edge is hidden inside the frame.
        opening = archway(gate.width + FRAME_WIDTH, gate.height + FRAME_WIDTH / 2, gate.pointed)
        over = spandrels(opening, facade.height, -THICKNESS, 0, Skin("metal", "skip", "skip", facade.wall))
        part += _bays(centre - opening[0][0] - reached, facade).at(reached, 0) + over.at(centre, 0)
        reached = centre + opening[0][0]
    part += _bays(length - reached, facade).at(reached, 0)
    return part.at(*start, z, heading(start, end))


def fence(outline: Outline, z0: float, z1: float) -> Part:
    """Keeps rocket jumpers off the tops of a room's walls."""
    return rim(outline, -THICKNESS, z0, z1, "clip")


def _bays(length: float, facade: Facade) -> Part:
    part = box(0, -THICKNESS, 0, length, 0, facade.height, Skin("metal", facade.wall))
    count = max(round(length / facade.bay_width), 1)
    pitch = length / count
    # Slanted flanks let a player who runs along the wall slide past.
    pier = prism([(-28, 0), (28, 0), (14, 12), (-14, 12)], 0, facade.height - 8, facade.pier)
    part += group(pier.at(pitch * index, 0) for index in range(1, count))
    if facade.ornament and pitch >= 128:
        ornament = facade.ornament(pitch, facade.height)
        part += group(ornament.at(pitch * (index + 0.5), 0) for index in range(count))
    return part + plate(rect(0, 0, length, 20), 0, 2, "metal").ghost()


def _cornice(length: float, facade: Facade) -> Part:
    top = facade.height - 2
    ledge = moulding([(0, top - 26), (16, top - 12), (16, top), (0, top)], 0, length, "metal")
    if facade.glow:
        ledge += box(0, 16, top - 9, length, 17, top - 4, facade.glow)
    return ledge.ghost()
