"""Level geometry as NumPy arrays, with a material for each face. The renderer and the light bake share it."""

import numpy as np
from numpy.typing import NDArray

from overtick.geom.contents import LAVA, SLIME
from overtick.geom.polygon import area
from overtick.maps.bsp import Bsp
from overtick.maps.level import Level
from overtick.maps.surfaces import Surface, surfaces
from overtick.maps.textures import CUT_OUT, LIQUID, OPAQUE
from overtick.materials.canvas import Floats
from overtick.materials.catalogue import MATERIALS, PREFIX
from overtick.materials.foreign import fitting_material
from overtick_client.render.bsp_mesh import COLOUR, FULL_LIGHT, LIGHT_UV, NORMAL, POSITION, UV, mesh_of
from overtick_client.render.cache import Arrays, Entry

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Names = NDArray[np.str_]

_FLOOR_RISE, _CEILING_RISE = 0.6, -0.9  # Of a normal.
_LOUD_AREA_MAX = 128 * 128  # A larger face would be one flat colour, or striped all over.


class Faces:
    """The corners of all faces lie in `points`, face after face; `owners` gives each corner's face.

    Only a .bsp has `light_pages`, which is each face's lightmap, and its corners' `light_uvs` and `colours`.
    """

    def __init__(self, level: Level) -> None:
        arrays = Entry("faces", level.digest).get(
            lambda: _compiled_arrays(level, level.bsp) if level.bsp else _arrays(surfaces(level))
        )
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
        if level.bsp:
            self.light_pages: Ints = arrays["light_pages"]
            self.light_uvs: Floats = arrays["light_uvs"]
            self.colours: Floats = arrays["colours"]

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


def _compiled_arrays(level: Level, bsp: Bsp) -> Arrays:
    mesh = mesh_of(level, bsp)
    shaders = np.array([surface.shader for surface in bsp.surfaces], np.intp)[mesh.surfaces]
    found = [(shader.name, level.textures.of_compiled(shader)) for shader in bsp.shaders]
    stand_ins = [
        [_stand_in(name, each.look, each.contents, rise) for rise in (-1, 0, 1)] for name, each in found
    ]
    facing = 1 + (mesh.normals[:, 2] > _FLOOR_RISE) - (mesh.normals[:, 2] < _CEILING_RISE).astype(np.intp)
    is_lit = np.array([level.bundle.shader_of(name).is_lit for name, _ in found], bool)[shaders]
    pages = np.array([surface.lightmap for surface in bsp.surfaces], np.intp)[mesh.surfaces]
    return {
        "texture_names": np.array([name for name, _ in found], str),
        "textures": shaders,
        "materials": np.array(stand_ins, str).reshape(-1, 3)[shaders, facing],
        "kinds": np.array([each.look for _, each in found], str)[shaders],
        "entities": mesh.entities,
        "normals": mesh.normals,
        "uvs_in_texels": np.zeros(len(shaders), bool),
        "counts": mesh.counts,
        "points": mesh.corners[:, POSITION],
        "corner_normals": mesh.corners[:, NORMAL],
        "uvs": mesh.corners[:, UV],
        "light_pages": np.where(is_lit, pages, -1),
        "light_uvs": mesh.corners[:, LIGHT_UV],
        "colours": np.where(np.repeat(is_lit, mesh.counts)[:, None], mesh.corners[:, COLOUR], FULL_LIGHT),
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
    material = _stand_in(surface.texture, surface.kind, surface.contents, surface.normal.z)
    if surface.kind != OPAQUE:
        return material
    if _is_step_front(surface) and material not in ("lamp", "door", "hazard", "teleport", "rock", "wood"):
        return "trim"
    if material.startswith(("glow", "hazard")) and area(surface.points) > _LOUD_AREA_MAX:
        return "floor_dark" if surface.normal.z > _FLOOR_RISE else "wall_dark"
    return material


def _stand_in(texture: str, kind: str, contents: int, rise: float) -> str:
    """`rise` is the upward part of the face's normal."""
    if kind == CUT_OUT:
        return "grate"
    fitting = fitting_material(texture, is_floor=rise > _FLOOR_RISE)
    if kind == LIQUID and fitting != "teleport":
        return "lava" if contents & LAVA else "slime" if contents & SLIME else "water"
    return "ceiling" if kind == OPAQUE and rise < _CEILING_RISE and "wall" in fitting else fitting
