"""Occlusion culling: finds boxes that are wholly behind one of the largest faces in view.

It is conservative, so it never hides anything that could be seen.
"""

import numpy as np

from overtick.materials.canvas import Floats
from overtick_client.render.faces import Faces, Flags, Ints

OCCLUDERS_MAX = 16
_PLANES = 5  # Four planes pass through the eye and an edge. The fifth is the face's own.
_SLACK = 1.0  # A face is not behind itself, nor behind those that lie on it.


class Occluders:
    """Call `choose` once a frame, before `hide`."""

    def __init__(self, faces: Faces, is_wall: Flags) -> None:
        # Four of a convex face's corners make a shape that lies within it.
        corners = faces.starts[:, None] + faces.counts[:, None] * np.arange(4) // 4
        self._quads: Floats = faces.points[corners]
        self._normals = faces.normals
        diagonals = self._quads[:, 2:] - self._quads[:, :2]
        areas = np.linalg.norm(np.cross(diagonals[:, 0], diagonals[:, 1]), axis=1) / 2
        self._areas: Floats = areas * (is_wall & (faces.counts > 3))

    def choose(self, eye: Floats, seen: Ints, heights: Floats, distances: Floats) -> None:
        """`heights` is from the eye to the plane of each face in view, and `distances` is to its middle."""
        areas = self._areas[seen]
        sizes = areas * heights / (distances**2 + areas / 3 + 1) ** 1.5
        best = np.argsort(-sizes)[:OCCLUDERS_MAX]
        # A wall that the near plane may cut hides nothing.
        best = best[(sizes[best] > 0) & (heights[best] > 8)]
        rays, normals = self._quads[seen[best]] - eye, self._normals[seen[best]]
        onward = rays[:, [1, 2, 3, 0]]
        sides = rays[..., [1, 2, 0]] * onward[..., [2, 0, 1]] - rays[..., [2, 0, 1]] * onward[..., [1, 2, 0]]
        outward = np.concatenate([sides, normals[:, None]], axis=1).transpose(1, 0, 2).reshape(-1, 3)
        self._planes: Floats = np.hstack([outward, np.abs(outward)])
        self._limits: Floats = (outward @ eye)[:, None]
        self._limits[4 * len(best) :, 0] -= heights[best] + _SLACK

    def hide(self, boxes: Floats) -> Flags:
        """Returns which boxes are hidden. Each box is a column that holds its centre and its half size."""
        inside = self._planes @ boxes < self._limits
        shape = _PLANES, len(inside) // _PLANES, boxes.shape[1]
        return np.asarray(inside.reshape(shape).all(axis=0).any(axis=0))
