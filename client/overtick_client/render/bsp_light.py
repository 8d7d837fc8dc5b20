"""A .bsp's own light, in the form of a bake: its lightmaps, its vertices' colours and its light grid."""

from math import ceil, sqrt

import numpy as np

from overtick.geom.vec import Vec3
from overtick.maps.bsp import LIGHTMAP_SIDE, Bsp
from overtick.maps.level import Level
from overtick.materials.canvas import Floats
from overtick_client.render.bake.result import Baked, encoded
from overtick_client.render.bsp_mesh import FULL_LIGHT
from overtick_client.render.faces import Faces, counting

_PAGE_BYTES = 3 * LIGHTMAP_SIDE**2
_CELL_SIDE = 2  # A face that is lit by its corners gets a texel for each.
_CELLS_PER_ROW = LIGHTMAP_SIDE // _CELL_SIDE
_CELL_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_DARKEST = 0.02
_MODELS_DARKEST = 0.3  # Players must be seen in any corner.
_GRID_STEP = Vec3(64.0, 64.0, 128.0)


def has_own_light(level: Level) -> bool:
    return level.bsp is not None and any(level.bsp.lumps[name] for name in ("lightmaps", "light grid"))


def own_light(level: Level, faces: Faces) -> Baked:
    assert level.bsp is not None
    lump = level.bsp.lumps["lightmaps"]
    pages = np.frombuffer(lump, np.uint8, len(lump) // _PAGE_BYTES * _PAGE_BYTES)
    pages = pages.reshape(-1, LIGHTMAP_SIDE, LIGHTMAP_SIDE, 3)
    page_of, texels = faces.light_pages.copy(), faces.light_uvs.clip(0, 1) * LIGHTMAP_SIDE

    by_corners = (page_of < 0) | (page_of >= len(pages))
    chosen, corners = np.flatnonzero(by_corners), by_corners[faces.owners]
    page_of[chosen], cells = np.divmod(
        np.arange(len(chosen)) + len(pages) * _CELLS_PER_ROW**2, _CELLS_PER_ROW**2
    )
    places = np.stack(np.divmod(np.repeat(cells, faces.counts[chosen]), _CELLS_PER_ROW), axis=1)
    texels[corners] = places * _CELL_SIDE + _CELL_CORNERS[counting(faces.counts[chosen])] + 0.5

    page_count = max(len(pages), page_of.max(initial=0) + 1)
    side = ceil(sqrt(page_count))
    side = 1 << (side - 1).bit_length()  # Software renderers wrap sizes that are powers of two much faster.
    stored = np.zeros((side * ceil(page_count / side), LIGHTMAP_SIDE, LIGHTMAP_SIDE, 3), np.uint8)
    stored[: len(pages)] = pages
    x, y = texels[corners].astype(np.intp).T
    corner_pages, colours = page_of[faces.owners], faces.colours[corners]
    # A triangle has no fourth corner, and filtering reads that texel too.
    stored[corner_pages[corners], y | 1, x & ~1] = colours
    stored[corner_pages[corners], y, x] = colours

    sheet = stored.reshape(-1, side, LIGHTMAP_SIDE, LIGHTMAP_SIDE, 3).swapaxes(1, 2)
    sheet = sheet.reshape(-1, side * LIGHTMAP_SIDE, 3)
    uvs = (texels + np.stack(np.divmod(corner_pages, side)[::-1], axis=1) * LIGHTMAP_SIDE) / sheet.shape[
        1::-1
    ]
    lightmap = encoded(_linear(sheet.astype(np.float32)) + _DARKEST, np.zeros(sheet.shape[:2], np.float32))
    return Baked(lightmap, uvs.astype(np.float32), *_probes(level, level.bsp))


def _linear(stored: Floats) -> Floats:
    """Light that is too bright keeps its hue."""
    brightest = np.maximum(np.maximum(stored[..., :1], stored[..., 1:2]), stored[..., 2:])
    return np.square(stored / np.maximum(FULL_LIGHT, brightest / 1.4))


def _probes(level: Level, bsp: Bsp) -> tuple[np.ndarray, Floats]:
    """The grid's points lie on multiples of its step, within the world's bounds."""
    step = np.maximum((level.entities[0].vector("gridsize") or _GRID_STEP).xyz(), 1.0)
    low, high = np.nan_to_num(bsp.models[0].bounds).reshape(2, 3) / step
    first, shape = np.ceil(low), np.floor(high) - np.ceil(low) + 1
    frame, lump = np.zeros((2, 4), np.float32), bsp.lumps["light grid"]
    if shape.min() < 1 or shape.max() > 256 * 8 or shape.prod() * 8 != len(lump):
        return np.array([[[[1, 1, 1, 0]]]], np.float16), frame
    points = np.frombuffer(lump, np.uint8).reshape(*shape[::-1].astype(int), 8).astype(np.float32)
    light = np.maximum(_linear(points[..., :3] + points[..., 3:6] / 2), _MODELS_DARKEST)
    frame[:, :3] = (first - 0.5) * step, 1 / (shape * step)
    return np.concatenate([light, np.zeros_like(light[..., :1])], axis=3).astype(np.float16), frame
