"""A level's surfaces as arrays, each with one of our materials. The renderer and the bake share them."""

import numpy as np
from numpy.typing import NDArray

from overtick.geom.contents import LAVA, SLIME
from overtick.geom.polygon import area
from overtick.maps.level import Level
from overtick.maps.surfaces import Surface, surfaces
from overtick.maps.textures import CUT_OUT, LIQUID, OPAQUE
from overtick.materials.canvas import Floats
from overtick.materials.catalogue import MATERIALS, PREFIX
from overtick.materials.foreign import fitting_material

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Faces:
    """The corners of all faces lie in `points`, face after face; `owners` gives each corner's face."""

    def __init__(self, level: Level) -> None:
        self.surfaces = found = surfaces(level)
        self.materials = [_material_of(surface) for surface in found]
        self.kinds = np.array([surface.kind for surface in found], str)
        self.entities: Ints = np.array([surface.entity for surface in found], np.intp)
        self.counts: Ints = np.array([len(surface.points) for surface in found], np.intp)
        self.starts: Ints = np.cumsum(self.counts) - self.counts
        self.owners: Ints = np.repeat(np.arange(len(found)), self.counts)
        self.normals = vectors([surface.normal.xyz() for surface in found])
        self.points = vectors([point.xyz() for surface in found for point in surface.points])

    def extent(self, values: Floats) -> tuple[Floats, Floats]:
        """The least and the greatest, for each face, of something known at every corner."""
        return np.minimum.reduceat(values, self.starts), np.maximum.reduceat(values, self.starts)

    def triangles(self, chosen: Ints) -> Ints:
        """Three corner indices a row, for the chosen faces in their order."""
        counts = self.counts[chosen] - 2
        hubs = np.repeat(self.starts[chosen], counts)
        rims = hubs + counting(counts) + 1
        return np.stack([hubs, rims, rims + 1], axis=1)


def vectors(rows: list[tuple[float, float, float]]) -> Floats:
    return np.array(rows, np.float32).reshape(-1, 3)


def counting(counts: Ints) -> Ints:
    """0 up to each count in turn: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def dots(a: Floats, b: Floats) -> Floats:
    """The dot product of each row."""
    products: Floats = np.einsum("ij,ij->i", a, b)
    return products


def is_ours(texture: str) -> bool:
    return texture.startswith(PREFIX) and texture.removeprefix(PREFIX) in MATERIALS


def _is_fascia(surface: Surface) -> bool:
    """Whether it is the long, low front of a step or a ledge, which our own levels would trim with light."""
    heights = [point.z for point in surface.points]
    if abs(surface.normal.z) > 0.1 or len(heights) != 4 or len(set(heights)) != 2:
        return False
    return 8 <= max(heights) - min(heights) <= 16 and area(surface.points) >= 56 * (
        max(heights) - min(heights)
    )


def _material_of(surface: Surface) -> str:
    if is_ours(surface.texture):
        return surface.texture.removeprefix(PREFIX)
    if surface.kind == CUT_OUT:
        return "grate"
    fitting = fitting_material(surface.texture, is_floor=surface.normal.z > 0.6)
    if surface.kind == LIQUID and fitting != "teleport":
        return "lava" if surface.contents & LAVA else "slime" if surface.contents & SLIME else "water"
    if _is_fascia(surface) and fitting not in ("lamp", "door", "hazard", "teleport", "rock", "wood"):
        return "trim"
    return "ceiling" if surface.kind == OPAQUE and surface.normal.z < -0.9 and "wall" in fitting else fitting
