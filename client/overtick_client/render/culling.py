"""Visibility culling and draw order: picks the faces in view, and sorts them to keep overdraw low."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overtick.materials.canvas import Floats
from overtick_client.render.faces import Faces, Flags, Ints, dots
from overtick_client.render.occlusion import Occluders
from overtick_client.render.textures import Shading
from overtick_client.view.scene import Light, Scene

# Within each band of distance, faces are grouped by shader: changing that costs more than a little overdraw.
_BANDS = np.array([160, 400, 1000], np.float32)
_FARTHEST = 1e6  # Beyond any map's extent.


class DrawCall(NamedTuple):
    """A range of the index buffer that one call draws. `lit` says whether a dynamic light reaches it."""

    shading: Shading
    entity: int
    lit: bool
    first: int
    length: int


class Culler:
    """Does frustum, back-face and occlusion culling. Its arrays have one column for each face."""

    def __init__(self, faces: Faces, shadings: Ints) -> None:
        self._faces, self._shadings = faces, shadings
        kinds, self._kind_of = np.unique(faces.entities * len(Shading) + shadings, return_inverse=True)
        self._kinds = [(Shading(kind % len(Shading)), kind // len(Shading)) for kind in kinds.tolist()]
        lows, highs = faces.extent(faces.points)
        self._boxes: Floats = np.hstack([(lows + highs) / 2, (highs - lows) / 2]).T.copy()
        self._normals: Floats = faces.normals.T.copy()
        self._heights = dots(faces.normals, faces.points[faces.starts])
        self._heights[_redundant_sky(faces, shadings, self._heights)] = np.inf
        self._is_two_sided = np.isin(shadings, (Shading.FLOWING, Shading.TRANSLUCENT))
        self.occluders = Occluders(faces, (shadings < Shading.CUTOUT) & (faces.entities == 0))
        self._moving = np.flatnonzero(faces.entities)
        self._built = self._boxes[:3, self._moving], self._heights[self._moving]
        self._entities, self._owners = np.unique(faces.entities[self._moving], return_inverse=True)

    def choose(
        self, scene: Scene, matrix: Floats, lights: list[Light]
    ) -> tuple[NDArray[np.uint32], list[DrawCall]]:
        """Returns the index buffer and its draw calls. `matrix` is the view-projection matrix, by rows."""
        self._move(scene)
        eye = np.array(scene.camera.eye.xyz(), np.float32)
        sides = matrix[3] + np.concatenate([matrix[:2], -matrix[:2]])
        reach = np.hstack([sides[:, :3], np.abs(sides[:, :3])]) @ self._boxes + sides[:, 3:]
        heights = eye @ self._normals - self._heights
        seen = np.flatnonzero((reach.min(axis=0) >= 0) & ((heights > 0) | self._is_two_sided))
        boxes = self._boxes.take(seen, axis=1)
        # Distance is to a face's middle. By its nearest point, a floor would sort before all that is on it.
        distance = np.linalg.norm(boxes[:3] - eye[:, None], axis=0)
        self.occluders.choose(eye, seen, heights[seen], distance)
        shown = np.flatnonzero(~self.occluders.hide(boxes))
        seen, boxes, distance = seen[shown], boxes.take(shown, axis=1), distance[shown]

        shadings = self._shadings[seen]
        bands = np.where(shadings < Shading.FLOWING, _BANDS.searchsorted(distance), len(_BANDS))
        lit = _reached(boxes, lights) & (shadings != Shading.EMISSIVE)
        groups = (bands * len(self._kinds) + self._kind_of[seen]) * 2 + lit
        depth = np.where(shadings >= Shading.TRANSLUCENT, 1 / (2 + distance), distance / _FARTHEST)
        order = np.argsort(groups + depth)
        seen, groups = seen[order], groups[order]

        starts = np.flatnonzero(np.diff(groups, prepend=-1))
        lengths = np.add.reduceat(3 * (self._faces.counts[seen] - 2), starts).tolist()
        calls, first = [], 0
        for group, length in zip(groups[starts].tolist(), lengths, strict=True):
            shading, entity = self._kinds[group // 2 % len(self._kinds)]
            calls.append(DrawCall(shading, entity, group % 2 == 1, first, length))
            first += length
        return self._faces.triangles(seen).astype(np.uint32), calls

    def _move(self, scene: Scene) -> None:
        if not len(self._moving):
            return
        # A hidden entity is put at NaN, which fails every visibility test.
        offsets = {entity: offset.xyz() for entity, offset in scene.mover_offsets.items()}
        offsets |= dict.fromkeys(scene.hidden_entities, (np.nan,) * 3)
        table = np.array([offsets.get(entity, (0, 0, 0)) for entity in self._entities.tolist()], np.float32)
        shifts, (centres, heights) = table[self._owners], self._built
        self._boxes[:3, self._moving] = centres + shifts.T
        self._heights[self._moving] = heights + dots(shifts, self._faces.normals[self._moving])


def _redundant_sky(faces: Faces, shadings: Ints, heights: Floats) -> Ints:
    """Returns the sky faces that hide nothing. The backdrop draws the same pixels more cheaply."""
    sky, points = np.flatnonzero(shadings == Shading.SKY), faces.points[shadings[faces.owners] != Shading.SKY]
    normals, alike = np.unique(faces.normals[sky], axis=0, return_inverse=True)
    lowest = np.array([(points @ normal).min(initial=np.inf) for normal in normals])
    return sky[lowest[alike] > heights[sky] - 1]


def _reached(boxes: Floats, lights: list[Light]) -> Flags:
    reached = np.zeros(boxes.shape[1], bool)
    for light in lights:
        apart = np.abs(boxes[:3] - np.array(light.position.xyz(), np.float32)[:, None]) - boxes[3:]
        reached |= np.square(np.maximum(apart, 0)).sum(axis=0) < light.radius**2
    return reached
