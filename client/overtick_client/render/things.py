"""Draws everything that is not the level: models, instanced, and then the sprites."""

import moderngl
import numpy as np

from overtick_client.render.shaders import Shaders
from overtick_client.render.things_sprites import SpritePass
from overtick_client.view.models.catalogue import catalogue
from overtick_client.view.models.mesh import Mesh
from overtick_client.view.scene import FLOATS_PER_INSTANCE, HELD_ZOOM, Scene

_VERTEX_LAYOUT = ("3f 3f 3f 3f", "position", "normal", "albedo", "surface")
_INSTANCE_LAYOUT = ("3f 3f 3f 3f 3f 2f/i", "forward", "left", "up", "origin", "tint", "glow_and_flash")


class _Batch:
    """One mesh, drawn any number of times in one call."""

    def __init__(self, program: moderngl.Program, mesh: Mesh) -> None:
        ctx = program.ctx
        self._instances = ctx.buffer(reserve=4 * FLOATS_PER_INSTANCE, dynamic=True)
        vertices = ctx.buffer(mesh.vertices.astype("f4").tobytes())
        triangles = ctx.buffer(mesh.triangles.astype("u2").tobytes())
        content = [(vertices, *_VERTEX_LAYOUT), (self._instances, *_INSTANCE_LAYOUT)]
        self._array = ctx.vertex_array(program, content, triangles, index_element_size=2)

    def draw(self, floats: list[float]) -> None:
        self._instances.orphan(4 * len(floats))
        self._instances.write(np.array(floats, "f4"))
        self._array.render(instances=len(floats) // FLOATS_PER_INSTANCE)


class Things:
    def __init__(self, ctx: moderngl.Context, shaders: Shaders) -> None:
        placed, held = shaders.program("thing", HELD=0), shaders.program("thing", HELD=1)
        models = catalogue().items()
        self._near = {name: _Batch(placed, shape.fine) for name, shape in models}
        self._far = {name: _Batch(placed, shape.plain) for name, shape in models}
        self._held = {name: _Batch(held, shape.fine) for name, shape in models}
        self._ctx = ctx
        self._lensed = held, shaders.program("sprite", HELD=1)
        self._sprites = SpritePass(ctx, shaders)

    def draw_opaque(self, scene: Scene) -> None:
        _, _, width, height = self._ctx.viewport
        for program in self._lensed:
            program["held_lens"] = _held_lens(width / height)
        for batches, instances in (
            (self._held, scene.held),
            (self._near, scene.near),
            (self._far, scene.far),
        ):
            for name, floats in instances.floats.items():
                batches[name].draw(floats)

    def draw_blended(self, scene: Scene) -> None:
        self._sprites.draw(scene)


def _held_lens(aspect: float) -> tuple[float, ...]:
    """From the camera's frame to clip space, by columns.

    The weapon gets the nearest twentieth of the depth range, so it never pokes through a wall.
    """
    return (
        0.0, 0.0, -0.9, 1.0,
        -HELD_ZOOM / aspect, 0.0, 0.0, 0.0,
        0.0, HELD_ZOOM, 0.0, 0.0,
        0.0, 0.0, -0.1, 0.0,
    )  # fmt: skip
