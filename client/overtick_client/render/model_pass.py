"""The models' render pass: one instanced call for each mesh, and outlines round players and creatures."""

from functools import cache

import numpy as np
from librt.vecs import vec

from overtick.materials.canvas import Floats
from overtick_client.render import gl
from overtick_client.render.cache import Arrays, Entry
from overtick_client.render.occlusion import Occluders
from overtick_client.render.shaders import Shaders, attributes
from overtick_client.view.models.catalogue import catalogue, outlines
from overtick_client.view.scene import FLOATS_PER_INSTANCE, WHITE, Scene, Tint

_VERTEX_LAYOUT = {"position": 3, "normal": 3, "albedo": 3, "surface": 3}
_INSTANCE_LAYOUT = {"forward": 3, "left": 3, "up": 3, "origin": 3, "tint": 3, "glow_and_flash": 2}


class _Batch:
    def __init__(self, ctx: gl.Context, program: gl.Program, meshes: Arrays, key: str) -> None:
        self._instances = ctx.buffer(reserve=4 * FLOATS_PER_INSTANCE, dynamic=True)
        content = [
            attributes(program, ctx.buffer(meshes[f"{key} vertices"]), _VERTEX_LAYOUT),
            attributes(program, self._instances, _INSTANCE_LAYOUT, "/i"),
        ]
        triangles = ctx.buffer(meshes[f"{key} triangles"])
        self._array = ctx.vertex_array(program, content, triangles, index_element_size=2)

    def draw(self, rows: Floats) -> None:
        self._instances.orphan(rows.nbytes)
        self._instances.write(rows)
        self._array.render(instances=len(rows))


class ModelPass:
    def __init__(self, ctx: gl.Context, shaders: Shaders) -> None:
        meshes = Entry("models", "all").get(_meshes)
        placed, viewmodel = (shaders.program("flat", "model", VIEWMODEL=on) for on in (False, True))
        outline = shaders.program("flat", "outline", SILHOUETTE=False)

        def batches(program: gl.Program, kind: str) -> dict[str, _Batch]:
            names = [key.split()[1] for key in meshes if key.startswith(kind) and key.endswith("vertices")]
            return {name: _Batch(ctx, program, meshes, f"{kind} {name}") for name in names}

        self._near, self._far = batches(placed, "fine"), batches(placed, "plain")
        self._viewmodel, self._outlines = batches(viewmodel, "fine"), batches(outline, "outline")
        self._silhouettes = cache(
            lambda: batches(shaders.program("flat", "outline", SILHOUETTE=True), "outline")
        )
        self._reach = {
            name: np.abs(meshes[f"fine {name} vertices"][:, :3]).max(axis=0) for name in self._near
        }

    def add_sample(self, scene: Scene) -> None:
        """Adds models that use each of the programs."""
        for instances in (scene.near, scene.viewmodel):
            instances.add(next(iter(self._outlines)), scene.camera.transform, Tint(WHITE))

    def draw_viewmodel(self, scene: Scene) -> None:
        for name, floats in scene.viewmodel.floats.items():
            self._viewmodel[name].draw(_rows([floats]))

    def draw_silhouettes(self, scene: Scene) -> None:
        """Call it with the depth test off, before `draw`, which covers whatever of them is in sight."""
        for name, floats in (*scene.near.floats.items(), *scene.far.floats.items()):
            if name in self._outlines:
                self._silhouettes()[name].draw(_rows([floats]))

    def draw(self, scene: Scene, occluders: Occluders) -> None:
        layers = (self._near, scene.near), (self._far, scene.far)
        placed = [(batches, *item) for batches, layer in layers for item in layer.floats.items()]
        if not placed:
            return
        counts: list[int] = [len(floats) // FLOATS_PER_INSTANCE for _, _, floats in placed]
        rows = _rows([floats for _, _, floats in placed])
        reach = np.repeat([self._reach[name] for _, name, _ in placed], counts, axis=0)
        halves = (np.abs(rows[:, :9]).reshape(-1, 3, 3) * reach[:, :, None]).sum(axis=1)
        shown = ~occluders.hide(np.hstack([rows[:, 9:12], halves]).T)
        ends = np.cumsum(shown)[np.cumsum(counts) - 1].tolist()
        rows = rows[shown]
        parts = [
            (batches, name, rows[first:end])
            for (batches, name, _), first, end in zip(placed, [0, *ends], ends, strict=False)
            if end > first
        ]
        for batches, name, part in parts:
            batches[name].draw(part)
        for _, name, part in parts:
            if name in self._outlines:
                self._outlines[name].draw(part)


def _rows(buffers: list[vec[float]]) -> Floats:
    return np.concatenate([np.asarray(each) for each in buffers], dtype=np.float32).reshape(
        -1, FLOATS_PER_INSTANCE
    )


def _meshes() -> Arrays:
    kinds = {
        "fine": {name: shape.fine for name, shape in catalogue().items()},
        "plain": {name: shape.plain for name, shape in catalogue().items()},
        "outline": outlines(),
    }
    arrays: Arrays = {}
    for kind, meshes in kinds.items():
        for name, mesh in meshes.items():
            arrays[f"{kind} {name} vertices"] = np.ascontiguousarray(mesh.vertices, np.float32)
            arrays[f"{kind} {name} triangles"] = np.ascontiguousarray(mesh.triangles, np.uint16)
    return arrays
