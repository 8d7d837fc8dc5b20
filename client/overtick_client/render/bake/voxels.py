"""Voxel ray marching: the level as a distance field, through which NumPy marches many rays at once."""

import numpy as np

from overtick.geom.brush import Brush
from overtick.geom.contents import SKY, SOLID
from overtick.materials.canvas import Floats
from overtick_client.render.faces import Flags, Ints

VOXELS_MAX = 32_000_000
_STRIDE_MAX = 12
RAYS_AT_ONCE = 1 << 15  # Keeps the working arrays in the processor's cache.
_STEPS_AT_ONCE = 4


class Voxels:
    """A grid between two corners, with sky all round it."""

    def __init__(self, brushes: list[Brush], low: Floats, high: Floats, detail: float) -> None:
        self.size = 8.0
        while np.prod((high - low) / self.size + 6) > VOXELS_MAX * detail:
            self.size *= 2
        self.corner: Floats = (np.floor(low / self.size) - 2) * self.size
        self.shape: Ints = np.ceil((high - self.corner) / self.size).astype(np.intp) + 2
        contents = np.zeros(self.shape - 2, np.uint8)
        for wanted in (SKY, SOLID):
            for brush in brushes:
                if brush.contents & wanted:
                    self._fill(contents, brush, wanted)
        contents = np.pad(contents, 1, constant_values=SKY)
        self._solid: Flags = (contents == SOLID).ravel()
        self._strides = _distances(contents == 0).ravel()

    def is_solid(self, points: Floats) -> Flags:
        return self._solid[self._index(self._local(points))]

    def march(self, starts: Floats, lines: Floats, limit: float) -> tuple[Floats, Flags]:
        """Returns how far each ray got, in lengths of its line up to about `limit`, and whether it hit."""
        reached, blocked = np.empty(len(starts), np.float32), np.empty(len(starts), bool)
        for first in range(0, len(starts), RAYS_AT_ONCE):
            part = slice(first, first + RAYS_AT_ONCE)
            reached[part], blocked[part] = self._march(starts[part], lines[part], limit)
        return reached, blocked

    def _march(self, starts: Floats, lines: Floats, limit: float) -> tuple[Floats, Flags]:
        # Scaled so that its longest part is one voxel, a step of the distance field never skips a solid.
        voxels = np.maximum(np.abs(lines.T).max(axis=0) / self.size, 1e-6)
        rays = np.concatenate([self._local(starts), lines.T / (voxels * self.size), [voxels * limit]])
        reached, last = np.zeros(len(starts), np.float32), np.zeros(len(starts), np.intp)
        going, gone = np.arange(len(starts)), reached.copy()
        while len(going):
            for _ in range(_STEPS_AT_ONCE):
                index = self._index(rays[:3] + rays[3:6] * gone)
                stride = self._strides.take(index, mode="clip") * (gone < rays[6])
                gone += stride
            reached[going], last[going] = gone, index
            moving = np.flatnonzero(stride)
            going, gone, rays = going[moving], gone[moving], rays.take(moving, axis=1)
        reached /= voxels
        return reached, self._solid.take(last, mode="clip") & (reached < limit)

    def _local(self, points: Floats) -> Floats:
        """Rows of x, y and z, in voxels; never outside the grid."""
        local: Floats = np.ascontiguousarray(((points - self.corner) / self.size).T)
        return local.clip(0.5, self.shape[:, None].astype(np.float32) - 0.5)

    def _index(self, local: Floats) -> Ints:
        x, y, z = local.astype(np.int32)
        index: Ints = (x * int(self.shape[1]) + y) * int(self.shape[2]) + z
        return index

    def _fill(self, contents: np.ndarray, brush: Brush, value: int) -> None:
        # Swelling by just under half a voxel keeps thin walls, and leaves those on the grid as they are.
        swell, corner = 0.49 * self.size, self.corner + 1.5 * self.size
        first = np.ceil((np.array(brush.mins.xyz()) - swell - corner) / self.size).astype(int).clip(0)
        end = np.floor((np.array(brush.maxs.xyz()) + swell - corner) / self.size).astype(int).clip(-1) + 1
        box = contents[first[0] : end[0], first[1] : end[1], first[2] : end[2]]
        x, y, z = np.ix_(*(corner[n] + (first[n] + np.arange(box.shape[n])) * self.size for n in range(3)))
        inside = np.ones(box.shape, bool)
        for side in brush.sides:
            if not side.is_axial():
                inside &= z * side.normal.z < side.distance + swell - x * side.normal.x - y * side.normal.y
        box[inside] = value


def _distances(free: Flags) -> np.ndarray:
    """Returns each voxel's Chebyshev distance to the nearest one that is not free."""
    distances = free.astype(np.uint8)
    for _ in range(_STRIDE_MAX - 1):
        for axis in range(3):
            rows = np.moveaxis(free, axis, 0)
            rows[1:-1] &= rows[:-2] & rows[2:]
        distances += free
    return distances
