"""Triangle meshes, made by lofting: stretching a skin over rings of points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_VERTEX_FLOATS = 12


@dataclass(frozen=True)
class Mesh:
    vertices: Floats  # Rows of position (3), normal (3) and paint (6).
    triangles: NDArray[np.int64]  # Anticlockwise from outside.

    def transformed(self, matrix: Floats, offset: Sequence[float] = (0, 0, 0)) -> Mesh:
        vertices = self.vertices.copy()
        vertices[:, :3] = vertices[:, :3] @ matrix.T + offset
        vertices[:, 3:6] = unit(vertices[:, 3:6] @ np.linalg.inv(matrix))
        return Mesh(vertices, self.triangles if np.linalg.det(matrix) > 0 else self.triangles[:, ::-1])

    def welded(self) -> Mesh:
        """Removes repeated vertices and empty triangles: a software renderer pays for each."""
        corners = self.vertices[self.triangles, :3]
        areas = np.abs(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])).sum(axis=1)
        used = np.round(self.vertices[self.triangles[areas > 1e-6].ravel()], 4) + 0.0
        rows = used.view(np.dtype((np.void, used.strides[0]))).ravel()
        _, first, index = np.unique(rows, return_index=True, return_inverse=True)
        return Mesh(used[first], index.reshape(-1, 3))

    def shell(self) -> Mesh:
        """Returns the inverted hull for an outline. One normal at each corner keeps it closed as it grows."""
        corners, index = np.unique(np.round(self.vertices[:, :3], 2) + 0.0, axis=0, return_inverse=True)
        vertices = np.pad(corners, ((0, 0), (0, _VERTEX_FLOATS - 3)))
        np.add.at(vertices[:, 3:6], index, self.vertices[:, 3:6])
        return Mesh(vertices, index[self.triangles[:, ::-1]])


EMPTY = Mesh(np.zeros((0, _VERTEX_FLOATS)), np.zeros((0, 3), np.int64))


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return vectors / np.maximum(lengths, 1e-9)


def merged(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]),
    )


def skin(rings: Floats, paints: Floats, smooth: bool = False) -> Mesh:
    """Quads between rings that run anticlockwise about +X, one after another along it.

    `paints` has one row for each quad, or for each band of quads.
    """
    onward = np.roll(rings, -1, axis=1)
    corners = np.stack([rings[:-1], onward[:-1], onward[1:], rings[1:]], axis=2)
    faces = unit(np.cross(corners[:, :, 2] - corners[:, :, 0], corners[:, :, 3] - corners[:, :, 1]))
    before = unit(faces + np.roll(faces, 1, axis=1)) if smooth else faces
    after = np.roll(before, -1, axis=1) if smooth else faces
    normals = np.stack([before, after, after, before], axis=2)
    paint = np.broadcast_to(paints[:, :, None, :], (*corners.shape[:3], 6))
    vertices = np.concatenate([corners, normals, paint], axis=3).reshape(-1, _VERTEX_FLOATS)
    starts = np.arange(0, len(vertices), 4)[:, None]
    return Mesh(vertices, (starts + np.array([0, 1, 2, 0, 2, 3])).reshape(-1, 3))


def caps(rings: Floats, paint: Sequence[float]) -> Mesh:
    """The flat ends of a skin."""
    triangles = np.array(_ears(rings[0, :, 1:].tolist()))
    ends = []
    for ring, side in ((rings[0], -1), (rings[-1], 1)):
        rest = np.broadcast_to(np.array([side, 0, 0, *paint]), (len(ring), 9))
        ends.append(Mesh(np.concatenate([ring, rest], axis=1), triangles[:, ::side]))
    return merged(ends)


def _ears(points: list[list[float]]) -> list[tuple[int, int, int]]:
    """Ear clipping: cuts an anticlockwise outline, which may be concave, into triangles."""

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = points[a], points[b], points[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    def is_ear(a: int, b: int, c: int) -> bool:
        inside = (min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) > -1e-9 for p in set(left) - {a, b, c})
        return turn(a, b, c) > -1e-9 and not any(inside)

    left = list(range(len(points)))
    triangles = []
    while len(left) > 2:
        corners = ((left[i - 2], left[i - 1], left[i]) for i in range(len(left)))
        ear = next(corner for corner in corners if is_ear(*corner))
        triangles.append(ear)
        left.remove(ear[1])
    return triangles
