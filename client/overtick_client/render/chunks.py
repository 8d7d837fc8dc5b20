"""Groups a level's faces into compact runs of one index buffer, and picks the runs that a camera sees."""

from collections.abc import Iterator

import numpy as np

from overtick.materials.canvas import Floats
from overtick_client.render.faces import Faces, Ints
from overtick_client.render.skins import Stage

FACES_PER_CHUNK = 48


class Chunks:
    """`runs` gives each chunk's stage, entity, first index and number of indices."""

    def __init__(self, faces: Faces, stages: Ints) -> None:
        lows, highs = faces.extent(faces.points)
        self.runs: list[tuple[Stage, int, int, int]] = []
        indices, boxes, first = [np.zeros(0, np.intp)], [], 0
        for stage, entity in sorted(set(zip(stages.tolist(), faces.entities.tolist(), strict=True))):
            for chunk in _split(np.flatnonzero((stages == stage) & (faces.entities == entity)), lows, highs):
                indices.append(faces.triangles(chunk).ravel())
                self.runs.append((Stage(stage), entity, first, len(indices[-1])))
                first += len(indices[-1])
                boxes.append((lows[chunk].min(axis=0), highs[chunk].max(axis=0)))
        self.indices = np.concatenate(indices).astype(np.uint32)
        corners = np.array(boxes, np.float32).reshape(-1, 2, 3)
        self._built: Floats = corners.mean(axis=1)
        self._centres = self._built.copy()
        self._halves: Floats = corners[:, 1] - self._built
        self._stages = np.array([run[0] for run in self.runs])
        self._moving = [(index, run[1]) for index, run in enumerate(self.runs) if run[1]]

    def move(self, offsets: dict[int, tuple[float, float, float]]) -> None:
        if moved := [(index, offsets[entity]) for index, entity in self._moving if entity in offsets]:
            chunks, shifts = map(list, zip(*moved, strict=True))
            self._centres[chunks] = self._built[chunks] + shifts

    def seen(self, view_projection: Floats, eye: tuple[float, float, float]) -> list[int]:
        """The chunks in view, by stage and then nearest first, so that hidden pixels are never shaded."""
        planes = view_projection[3] + np.concatenate([view_projection[:2], -view_projection[:2]])
        reach = self._centres @ planes[:, :3].T + self._halves @ np.abs(planes[:, :3]).T + planes[:, 3]
        offset = np.abs(self._centres - np.array(eye, np.float32))
        gap = np.maximum(offset - self._halves, 0) + 0.25 * offset
        order = np.lexsort(((gap * gap).sum(axis=1), self._stages))
        chosen: list[int] = order[(reach >= 0).all(axis=1)[order]].tolist()
        return chosen

    def touched(self, spheres: Floats) -> list[bool]:
        """For each chunk, whether it reaches into any of these rows of x, y, z and radius."""
        gap = np.maximum(np.abs(self._centres[:, None] - spheres[:, :3]) - self._halves[:, None], 0)
        reached: list[bool] = ((gap * gap).sum(axis=2) < spheres[:, 3] ** 2).any(axis=1).tolist()
        return reached


def _split(chosen: Ints, lows: Floats, highs: Floats) -> Iterator[Ints]:
    low, high = lows[chosen], highs[chosen]
    if len(chosen) <= FACES_PER_CHUNK:
        # Small faces first: they tend to stand in front of the large ones.
        yield chosen[np.argsort((high - low).sum(axis=1))]
        return
    # Splitting on corners rather than centres also keeps huge faces from swelling the boxes of small ones.
    corners = np.concatenate([low, high], axis=1)
    order = np.argsort(corners[:, np.ptp(corners, axis=0).argmax()])
    for half in np.array_split(chosen[order], 2):
        yield from _split(half, lows, highs)
