"""A coarse grid over the level that averages scattered samples, for light probes and bounced light."""

import numpy as np

from overtick.materials.canvas import Floats
from overtick_client.render.bake.voxels import Voxels
from overtick_client.render.faces import Flags, Ints


class SampleGrid:
    """Covers the same space as the voxels, in cells of several voxels a side."""

    def __init__(self, voxels: Voxels, coarseness: int) -> None:
        self.size = voxels.size * coarseness
        self.corner = voxels.corner
        self.shape: Ints = -(-voxels.shape // coarseness)

    def index(self, points: Floats) -> Ints:
        cells = ((points - self.corner) / self.size).astype(np.intp)
        return np.asarray(np.ravel_multi_index(tuple(cells.T), self.shape.tolist(), mode="clip"))

    def centres(self) -> Floats:
        cells = np.indices(self.shape.tolist(), np.float32).reshape(3, -1).T
        return self.corner + (cells + 0.5) * self.size

    def average(self, points: Floats, values: Floats, spread: int) -> tuple[Floats, Flags]:
        """Returns each cell's mean, and whether it has one. Means spread `spread` cells into empty ones."""
        cells, count = self.index(points), int(self.shape.prod())
        columns = [np.bincount(cells, column, count) for column in (*values.T, np.ones(len(cells)))]
        sums = np.stack(columns, axis=1).astype(np.float32).reshape(*self.shape, -1)
        for _ in range(spread):
            for axis in range(3):
                rows = np.moveaxis(sums, axis, 0)
                faint = rows * 0.02  # A cell's own samples far outweigh its neighbours'.
                rows[1:] += faint[:-1]
                rows[:-1] += faint[1:]
        sums = sums.reshape(count, -1)
        return sums[:, :-1] / np.maximum(sums[:, -1:], 1e-30), sums[:, -1] > 0
