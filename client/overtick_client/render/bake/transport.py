"""Light transport: direct light from lamps, and a final gather from the sky and from other surfaces."""

from collections.abc import Iterable, Iterator

import numpy as np

from overtick.materials.canvas import Floats
from overtick_client.render.bake.atlas import Atlas
from overtick_client.render.bake.grid import SampleGrid
from overtick_client.render.bake.lamps import Lamp
from overtick_client.render.bake.voxels import RAYS_AT_ONCE, Voxels
from overtick_client.render.faces import Ints, dots

RAYS = 8
_PHASES = 9
_GATHER_REACH = 1024.0
_OCCLUSION_REACH = 72.0
_FAINTEST = 0.003
_Beams = tuple[Ints, Floats, Floats]


def direct_light(lamps: Iterable[Lamp], starts: Floats, normals: Floats, voxels: Voxels) -> Floats:
    order = np.argsort(starts[:, 0])
    starts, normals = starts[order], normals[order]
    light = np.zeros_like(starts)
    for lit, lines, colours in _batched(_beams(lamps, starts, normals, voxels.size)):
        clear = ~voxels.march(starts.take(lit, axis=0), lines, 1.0)[1]
        for channel in range(3):
            light[:, channel] += np.bincount(lit, colours[:, channel] * clear, len(light))
    return light[np.argsort(order)]


def _beams(lamps: Iterable[Lamp], starts: Floats, normals: Floats, voxel: float) -> Iterator[_Beams]:
    """The luxels that each lamp may light, their lines to it, and its light. `starts` is sorted by x."""
    x, y, z = np.ascontiguousarray(starts.T)
    for lamp in lamps:
        first, end = np.searchsorted(x, lamp.place[0] + np.array([-lamp.reach, lamp.reach], np.float32))
        apart = [axis[first:end] - at for axis, at in zip((x, y, z), lamp.place, strict=True)]
        near = np.flatnonzero(apart[0] ** 2 + apart[1] ** 2 + apart[2] ** 2 < lamp.reach**2) + first
        lines = lamp.place - starts.take(near, axis=0)
        distance = np.sqrt(dots(lines, lines)) + 1e-3
        # A ray starts clear of its face, which may put a lamp close to that face behind it.
        facing = (dots(lines, normals.take(near, axis=0)) + voxel) / (distance + voxel)
        share = lamp.falloff(distance) * np.minimum(facing * 3, 0.25 + 0.75 * np.abs(facing))
        if lamp.aim is not None:
            share *= np.clip((-(lines @ lamp.aim) / distance - lamp.cone_cosine) * 12 + 0.5, 0, 1)
        worth = np.flatnonzero(share > _FAINTEST / lamp.colour.max())
        # Stopping short lets a lamp shine from inside the voxel of the wall that it hangs on.
        short = np.maximum(1 - 1.3 * voxel / distance[worth], 0)[:, None]
        yield near[worth], lines.take(worth, axis=0) * short, share[worth, None] * lamp.colour


def _batched(beams: Iterator[_Beams]) -> Iterator[_Beams]:
    """Joins the beams of small lamps, for which NumPy's overhead would outweigh its work."""
    for beam in beams:
        batch, rays = [beam], len(beam[0])
        while rays < 4 * RAYS_AT_ONCE and (more := next(beams, None)):
            batch.append(more)
            rays += len(more[0])
        lit, lines, colours = (np.concatenate(part) for part in zip(*batch, strict=True))
        yield lit, lines, colours


class FinalGather:
    """Casts a few rays from each luxel. Neighbours in a 3 x 3 block use other rays, so blur the result."""

    def __init__(self, atlas: Atlas, luxels: Ints, starts: Floats, voxels: Voxels, grid: SampleGrid) -> None:
        across, up = (_unit(axis[luxels]) for axis in (atlas.across, atlas.up))
        normals, phases = atlas.normals[luxels], atlas.phases[luxels]
        self.sky = np.zeros(len(luxels), np.float32)
        self.openness = np.zeros(len(luxels), np.float32)
        self._cells = []
        for directions in _directions():
            local = directions[phases]
            lines = across * local[:, :1] + up * local[:, 1:2] + normals * local[:, 2:]
            reached, blocked = voxels.march(starts, lines, _GATHER_REACH)
            escaped = ~blocked & ((reached < _GATHER_REACH) | (lines[:, 2] > 0))
            self.sky += escaped * np.clip(0.8 + lines[:, 2] * 0.6, 0.3, 1.3) / RAYS
            self.openness += np.where(blocked, np.minimum(reached / _OCCLUSION_REACH, 1), 1) / RAYS
            hits = starts + lines * np.maximum(reached - 1.5 * voxels.size, 0)[:, None]
            self._cells.append(np.where(escaped, -1, grid.index(hits)))

    def gather(self, radiance: Floats) -> Floats:
        """The light that arrives, given what leaves the surfaces in each cell of the grid."""
        padded = np.concatenate([radiance, np.zeros((1, 3), np.float32)])
        arriving: Floats = np.sum([padded.take(cells, axis=0) for cells in self._cells], axis=0) / RAYS
        return arriving


def _directions() -> Floats:
    """A cosine-weighted spiral over the hemisphere, by ray and then by phase."""
    turns = np.arange(RAYS * _PHASES)
    radius, angle = np.sqrt((turns + 0.5) / len(turns)), turns * 2.399963
    spiral = np.stack([radius * np.cos(angle), radius * np.sin(angle), np.sqrt(1 - radius**2)], axis=1)
    return spiral.astype(np.float32).reshape(RAYS, _PHASES, 3)


def _unit(rows: Floats) -> Floats:
    return rows / np.sqrt(dots(rows, rows))[:, None]
