"""Sun shadows. They are cast by the true faces, because voxels would show as steps along their edges."""

import numpy as np

from overtick.geom.vec import UP, Vec3
from overtick.maps.textures import OPAQUE, SKYBOX
from overtick.materials.canvas import Floats
from overtick_client.render.faces import Faces, Flags, vectors

_EDGE_SLACK = 0.05


def sunlit(faces: Faces, towards_sun: Vec3, points: Floats) -> Flags:
    """Whether the first face on each point's way to the sun is sky, or there is none."""
    across = towards_sun.cross(UP if abs(towards_sun.z) < 0.99 else Vec3(1.0, 0.0, 0.0)).unit()
    frame = vectors([across.xyz(), towards_sun.cross(across).xyz(), towards_sun.xyz()]).T
    order = np.argsort(points @ frame[:, 0])
    x, y, z = np.ascontiguousarray((points[order] @ frame).T)
    corners, normals = faces.points @ frame, faces.normals @ frame
    lows, highs = faces.extent(corners)
    firsts, ends = np.searchsorted(x, lows[:, 0]), np.searchsorted(x, highs[:, 0])
    nearest, lit = np.full(len(x), np.inf, np.float32), np.ones(len(x), bool)
    # On its way out, a ray first meets a face that is turned away from the sun.
    casting = np.isin(faces.kinds, (OPAQUE, SKYBOX)) & (faces.entities == 0) & (normals[:, 2] < -1e-3)
    for face in np.flatnonzero(casting).tolist():
        strip = slice(firsts[face], ends[face])
        under = np.flatnonzero((y[strip] >= lows[face, 1]) & (y[strip] <= highs[face, 1])) + firsts[face]
        polygon = corners[faces.starts[face] :][: faces.counts[face]]
        nx, ny, nz = normals[face]
        px, py = x[under], y[under]
        height = (polygon[0] @ normals[face] - px * nx - py * ny) / nz
        edges = polygon - np.roll(polygon, -1, axis=0)
        sides = edges[:, :1] * (py - polygon[:, 1:2]) - edges[:, 1:2] * (px - polygon[:, :1])
        hit = (sides > -_EDGE_SLACK).all(axis=0) & (height > z[under]) & (height < nearest[under])
        nearest[under[hit]] = height[hit]
        lit[under[hit]] = faces.kinds[face] == SKYBOX
    return lit[np.argsort(order)]
