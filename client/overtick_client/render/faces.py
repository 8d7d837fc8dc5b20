"""Level geometry as NumPy arrays, with a material for each face. The renderer and the light bake share it."""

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
from overtick_client.render.cache import Arrays, Entry

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Names = NDArray[np.str_]


class Faces:
    """The corners of all faces lie in `points`, face after face; `owners` gives each corner's face."""

    def __init__(self, level: Level) -> None:
        arrays = Entry("faces", level.digest).get(lambda: _arrays(surfaces(level)))
        self.textures: Names = arrays["texture_names"][arrays["textures"]]
        self.materials: Names = arrays["materials"]
        self.kinds: Names = arrays["kinds"]
        self.entities: Ints = arrays["entities"]
        self.normals: Floats = arrays["normals"]
        self.uvs_in_texels: Flags = arrays["uvs_in_texels"]
        self.counts: Ints = arrays["counts"]
        self.starts: Ints = np.cumsum(self.counts) - self.counts
        self.owners: Ints = np.repeat(np.arange(len(self.counts)), self.counts)
        self.points: Floats = arrays["points"]
        self.corner_normals: Floats = arrays["corner_normals"]
        self.uvs: Floats = arrays["uvs"]

    def extent(self, values: Floats) -> tuple[Floats, Floats]:
        """Returns each face's minimum and maximum of a value that is given for every corner."""
        return np.minimum.reduceat(values, self.starts), np.maximum.reduceat(values, self.starts)

    def triangles(self, chosen: Ints) -> Ints:
        """Triangulates the chosen faces as fans, in their order. Each row holds three corner indices."""
        counts = self.counts[chosen] - 2
        hubs = np.repeat(self.starts[chosen], counts)
        rims = hubs + counting(counts) + 1
        return np.stack([hubs, rims, rims + 1], axis=1)


def vectors(rows: list[tuple[float, float, float]]) -> Floats:
    return np.array(rows, np.float32).reshape(-1, 3)


def counting(counts: Ints) -> Ints:
    """Counts from 0 up to each count in turn: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def dots(a: Floats, b: Floats) -> Floats:
    """The dot product of each row."""
    products: Floats = np.einsum("ij,ij->i", a, b)
    return products


def is_ours(texture: str) -> bool:
    return texture.startswith(PREFIX) and texture.removeprefix(PREFIX) in MATERIALS


def _arrays(found: list[Surface]) -> Arrays:
    texture_names, textures = np.unique(np.array([face.texture for face in found], str), return_inverse=True)
    return {
        "texture_names": texture_names,
        "textures": textures,
        "materials": np.array([_material_of(face) for face in found], str),
        "kinds": np.array([face.kind for face in found], str),
        "entities": np.array([face.entity for face in found], np.intp),
        "normals": vectors([face.normal.xyz() for face in found]),
        "uvs_in_texels": np.array([face.uvs_in_texels for face in found], bool),
        "counts": np.array([len(face.points) for face in found], np.intp),
        "points": vectors([point.xyz() for face in found for point in face.points]),
        "corner_normals": vectors([normal.xyz() for face in found for normal in face.normals]),
        "uvs": np.array([uv for face in found for uv in face.uvs], np.float32).reshape(-1, 2),
    }


def _is_step_front(surface: Surface) -> bool:
    """Whether it is the long, low front of a step or a ledge, which our own levels would trim with light."""
    heights = [point.z for point in surface.points]
    if abs(surface.normal.z) > 0.1 or len(heights) != 4 or len(set(heights)) != 2:
        return False
    rise = max(heights) - min(heights)
    return 8 <= rise <= 16 and area(surface.points) >= 56 * rise


def _material_of(surface: Surface) -> str:
    if is_ours(surface.texture):
        return surface.texture.removeprefix(PREFIX)
    if surface.kind == CUT_OUT:
        return "grate"
    fitting = fitting_material(surface.texture, is_floor=surface.normal.z > 0.6)
    if surface.kind == LIQUID and fitting != "teleport":
        return "lava" if surface.contents & LAVA else "slime" if surface.contents & SLIME else "water"
    if _is_step_front(surface) and fitting not in ("lamp", "door", "hazard", "teleport", "rock", "wood"):
        return "trim"
    return "ceiling" if surface.kind == OPAQUE and surface.normal.z < -0.9 and "wall" in fitting else fitting
