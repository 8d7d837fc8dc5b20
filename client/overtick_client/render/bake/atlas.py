"""The lightmap atlas: lays a grid of luxels (lightmap texels) over every face, and packs these charts."""

import numpy as np

from overtick.materials.canvas import Floats
from overtick_client.render.faces import Faces, Flags, Ints, counting, dots

LUXELS_MAX = 450_000
_CHART_SIDE_MAX = 500


class Atlas:
    """Luxels are numbered chart by chart, row by row. Each has a place, a face, and a cell on the lightmap.

    The grids follow the world and overhang their faces, so light runs on from one face into the next.
    """

    def __init__(self, faces: Faces, coarseness: Floats, detail: float) -> None:
        normals = faces.normals
        is_level = np.abs(normals[:, 2:]) > 0.9
        across = np.cross(np.where(is_level, (0, 1, 0), (0, 0, 1)), normals)
        across = (across / np.linalg.norm(across, axis=1, keepdims=True)).astype(np.float32)
        up = np.cross(normals, across)
        flat = np.stack([dots(faces.points, axis[faces.owners]) for axis in (across, up)], axis=1)
        steps, firsts, sizes = _grids(*faces.extent(flat), coarseness, LUXELS_MAX * detail)
        corners, self.shape = _pack(sizes)
        on_chart = flat / steps[faces.owners] - firsts[faces.owners]
        self.uvs: Floats = ((on_chart + corners[faces.owners]) / self.shape[::-1]).astype(np.float32)

        self.faces: Ints = np.repeat(np.arange(len(sizes)), sizes.prod(axis=1))
        widths, heights = sizes[self.faces].T
        rows, columns = np.divmod(counting(sizes.prod(axis=1)), widths)
        self.cells = rows + corners[self.faces, 1], columns + corners[self.faces, 0]
        grid = np.stack([columns, rows], axis=1) + firsts[self.faces]
        self.phases: Ints = grid[:, 0] % 3 * 3 + grid[:, 1] % 3
        self.even: Flags = (grid % 2 == 0).all(axis=1)
        self.normals: Floats = normals[self.faces]
        self.across: Floats = (across * steps)[self.faces]
        self.up: Floats = (up * steps)[self.faces]
        anchors = normals * dots(normals, faces.points[faces.starts])[:, None]
        middles = grid.astype(np.float32) + 0.5
        self.places: Floats = anchors[self.faces] + self.across * middles[:, :1] + self.up * middles[:, 1:]
        own = np.arange(len(rows))
        self._neighbours = (
            (own - (columns > 0), own + (columns < widths - 1)),
            (own - widths * (rows > 0), own + widths * (rows < heights - 1)),
        )

    def blurred(self, values: Floats, known: Flags, spread: float = 1.0) -> tuple[Floats, Flags]:
        """Averages over 3 x 3 known luxels of a chart, and says where there were any."""
        sums = np.concatenate([values, np.ones_like(values[:, :1])], axis=1) * known[:, None]
        for before, after in self._neighbours:
            sums += spread * (sums.take(before, axis=0) + sums.take(after, axis=0))
        return sums[:, :-1] / np.maximum(sums[:, -1:], 1e-9), sums[:, -1] > 0

    def filled(self, values: Floats, known: Flags) -> tuple[Floats, Flags]:
        """Gives unknown luxels the values of known ones, up to two away."""
        for _ in range(2):
            blurred, reached = self.blurred(values, known)
            values, known = np.where(known[:, None], values, blurred), reached
        return values, known


def _grids(lows: Floats, highs: Floats, coarseness: Floats, budget: float) -> tuple[Floats, Ints, Ints]:
    """Returns each face's step, first luxel and size in luxels, as fine as the budget allows."""
    least = (highs - lows).max(axis=1, initial=0) / _CHART_SIDE_MAX
    for step in (8, 32 / 3, 12.8, 16, 64 / 3, 32, 64):
        steps = np.maximum(step * coarseness, least)[:, None].astype(np.float32)
        firsts = np.floor(lows / steps - 0.5).astype(np.intp)
        sizes = np.ceil(highs / steps - 0.5).astype(np.intp) - firsts + 1
        if sizes.prod(axis=1).sum() <= budget:
            break
    return steps, firsts, sizes


def _pack(sizes: Ints) -> tuple[Ints, tuple[int, int]]:
    """Shelf packing, tallest first. Returns each chart's corner, and the lightmap's height and width."""
    width = 1024 if sizes.prod(axis=1).sum() <= 2 * LUXELS_MAX else 4096
    corners = np.zeros_like(sizes)
    x = y = top = 0
    for chart in np.argsort(-sizes[:, 1], kind="stable").tolist():
        wide, tall = sizes[chart].tolist()
        if x + wide > width:
            x, y = 0, top
        corners[chart] = x, y
        x, top = x + wide, max(top, y + tall)
    # Software renderers wrap sizes that are powers of two much faster.
    return corners, (1 << (top - 1).bit_length(), width)
