"""The sprites' render pass: one instanced call for those in the world, and one for the viewmodel's."""

import numpy as np
from numpy.typing import NDArray

from overtick_client.render import gl
from overtick_client.render.shaders import Shaders
from overtick_client.render.sprite_atlas import sprite_atlas
from overtick_client.view.scene import Scene
from overtick_client.view.sprites import FLOATS_PER_SPRITE, Pool

_LAYOUT = ("4f 4f 4f 4f/i", "timing", "place", "motion", "paint")


class SpritePass:
    def __init__(self, ctx: gl.Context, shaders: Shaders) -> None:
        self._ctx = ctx
        pixels = sprite_atlas()
        self._atlas = ctx.texture((pixels.shape[1], pixels.shape[0]), 4, pixels.tobytes())
        self._instances = ctx.buffer(reserve=4 * FLOATS_PER_SPRITE, dynamic=True)
        corners = ctx.buffer(np.array([-1, -1, 1, -1, -1, 1, 1, 1], "f4").tobytes())
        content = [(corners, "2f", "corner"), (self._instances, *_LAYOUT)]
        self._placed = ctx.vertex_array(shaders.program("sprite", VIEWMODEL=0), content)
        self._viewmodel = ctx.vertex_array(shaders.program("sprite", VIEWMODEL=1), content)

    def draw(self, scene: Scene) -> None:
        sprites = scene.sprites
        self._ctx.blend_func = gl.ONE, gl.ONE_MINUS_SRC_ALPHA
        self._atlas.use(0)
        self._draw(self._placed, [sprites.decals, sprites.immediate, sprites.particles])
        self._draw(self._viewmodel, [sprites.viewmodel])

    def _draw(self, array: gl.VertexArray, pools: list[Pool]) -> None:
        rows = np.concatenate([_alive(pool) for pool in pools], dtype="f4")
        if len(rows):
            self._instances.orphan(rows.nbytes)
            self._instances.write(rows)
            array.render(gl.TRIANGLE_STRIP, vertices=4, instances=len(rows))


def _alive(pool: Pool) -> NDArray[np.float64]:
    """Returns the live sprites, with ages in place of birth times, which 32 bits could not hold."""
    rows = np.asarray(pool.floats).reshape(-1, FLOATS_PER_SPRITE)[: pool.count()]
    alive: NDArray[np.float64] = rows[rows[:, 0] + rows[:, 1] >= pool.now_s]
    alive[:, 0] = pool.now_s - alive[:, 0]
    return alive
