"""The surfaces of a .bsp, as flat triangles and quadrilaterals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overtick.geom.vec import Vec3
from overtick.maps.bsp import MESH, PATCH, POLYGON, Bsp, BspSurface
from overtick.maps.level import Level
from overtick.maps.limits import EXTENT_MAX
from overtick.maps.patches import subdivisions
from overtick.maps.textures import HIDDEN, LIQUID
from overtick.materials.canvas import Floats

# The columns of a vertex.
POSITION, UV, LIGHT_UV, NORMAL, COLOUR = slice(3), slice(3, 5), slice(5, 7), slice(7, 10), slice(10, 13)
FULL_LIGHT = 64  # Quake 3 shows a picture as it is at this level of light.
_VERTEX = np.dtype([("floats", "<f4", 10), ("colour", "u1", 4)])
_DECAL_LIFT = 0.25
_Ints = NDArray[np.intp]


class Mesh(NamedTuple):
    """`corners` has a row for each corner, anticlockwise and face after face; the rest, for each face."""

    corners: Floats
    counts: _Ints
    normals: Floats
    surfaces: _Ints
    entities: _Ints


def mesh_of(level: Level, bsp: Bsp) -> Mesh:
    stored = np.frombuffer(bsp.lumps["vertices"], _VERTEX, len(bsp.lumps["vertices"]) // _VERTEX.itemsize)
    vertices = np.hstack([stored["floats"], stored["colour"][:, :3]], dtype=np.float32)
    vertices = np.nan_to_num(vertices).clip(-EXTENT_MAX, EXTENT_MAX)
    indices = np.frombuffer(bsp.lumps["indices"], "<u4")
    looks = [level.textures.of_compiled(shader).look for shader in bsp.shaders]
    scripts = [level.bundle.shader_of(shader.name) for shader in bsp.shaders]
    parts, owners = [np.zeros((0, 3, vertices.shape[1]), np.float32)], [(0, 0)]
    models = [(each.index, *model) for each in level.entities if each.kind for model in each.shape.models]
    for entity, model, offset in models:
        is_trigger = level.entities[entity].kind.startswith("trigger_")
        for number in () if is_trigger else bsp.models[model].surfaces:
            surface = bsp.surfaces[number]
            look, script = looks[surface.shader], scripts[surface.shader]
            if look == HIDDEN or surface.kind not in (POLYGON, PATCH, MESH):
                continue
            triangles = _triangles(surface, vertices, indices)
            triangles[..., POSITION] += offset.xyz()
            if script.is_decal:
                triangles[..., POSITION] += triangles[..., NORMAL] * _DECAL_LIFT
            if script.is_two_sided and look != LIQUID:
                triangles = np.concatenate([triangles, triangles[:, ::-1]])
            parts.append(triangles)
            owners.append((number, entity))
    return _paired(np.concatenate(parts), np.repeat(owners, [len(part) for part in parts], axis=0))


def _triangles(surface: BspSurface, vertices: Floats, indices: NDArray[np.uint32]) -> Floats:
    own = vertices[surface.vertices.start : surface.vertices.stop]
    if surface.kind != PATCH:
        return own[indices[surface.indices.start : surface.indices.stop].reshape(-1, 3)[:, ::-1]]
    controls = own.reshape(surface.rows, surface.columns, -1)
    # The same subdivisions as the patch's collision has.
    rows = [[Vec3(*point) for point in row] for row in controls[..., POSITION].tolist()]
    across, down = _weights(rows), _weights([list(column) for column in zip(*rows, strict=True)])
    grid = np.einsum("ir,rjk->ijk", down, across @ controls)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, own.shape[1])


def _weights(curves: list[list[Vec3]]) -> Floats:
    """The weight of each control point of parallel Bézier curves, in a row for each subdivision."""
    parameters = subdivisions(curves)
    weights = np.zeros((len(parameters), len(curves[0])), np.float32)
    for row, parameter in zip(weights, parameters, strict=True):
        span = min(int(parameter), len(row) // 2 - 1)
        share = parameter - span
        row[2 * span : 2 * span + 3] = (1 - share) ** 2, 2 * share * (1 - share), share**2
    return weights


def _paired(triangles: Floats, owners: _Ints) -> Mesh:
    """Joins neighbours in the list that make a flat, convex shape, since a triangle is no occluder."""
    points = triangles[..., POSITION]
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    lengths = np.linalg.norm(normals, axis=1)
    kept = lengths > 0.01
    triangles, owners, normals = triangles[kept], owners[kept], normals[kept] / lengths[kept, None]

    # alike[n, i, j] says whether corner i of triangle n is corner j of the next.
    alike = (triangles[:-1, :, None, :7] == triangles[1:, None, :, :7]).all(axis=3)
    own, other, rows = (
        alike.any(axis=2).argmin(axis=1),
        alike.any(axis=1).argmin(axis=1),
        np.arange(len(alike)),
    )
    # The first corner is on the shared edge, so a fan from it gives the same two triangles again.
    first = [triangles[rows, (own + turn) % 3] for turn in (2, 0, 1)]
    quads = np.stack([*first, triangles[rows + 1, other]], axis=1)
    edges = np.roll(quads[..., POSITION], -1, axis=1) - quads[..., POSITION]
    turns = np.einsum("nij,nj->ni", np.cross(edges, np.roll(edges, -1, axis=1)), normals[:-1])
    fits = (alike.sum(axis=(1, 2)) == 2) & (turns > 0).all(axis=1) & (owners[:-1] == owners[1:]).all(axis=1)
    fits &= (normals[:-1] * normals[1:]).sum(axis=1) > 0.99999
    # In a run of triangles that could each join the next, every other one does.
    run_starts = np.maximum.accumulate(np.where(fits, 0, rows + 1))
    joined = np.flatnonzero(fits & ((rows - run_starts) % 2 == 0))
    single = np.setdiff1d(np.arange(len(triangles)), np.concatenate([joined, joined + 1]))

    faces, width = np.concatenate([joined, single]), triangles.shape[2]
    corners = np.concatenate([quads[joined].reshape(-1, width), triangles[single].reshape(-1, width)])
    counts = np.repeat([4, 3], [len(joined), len(single)])
    return Mesh(corners, counts, normals[faces], *owners[faces].T)
