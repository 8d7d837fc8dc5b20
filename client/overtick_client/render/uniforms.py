"""The per-frame uniform buffer: fills the `Frame` block of common.glsl."""

from array import array
from math import radians

import numpy as np
from pyglm import glm

from overtick.geom.contents import LAVA, SLIME, WATER
from overtick.materials.canvas import Floats
from overtick.materials.colour import srgb
from overtick_client.render import gl
from overtick_client.render.bake.result import Baked
from overtick_client.render.theme import LevelTheme
from overtick_client.view.scene import LIGHTS_MAX, VIEWMODEL_ZOOM, Scene

NEAR, FAR = 4.0, 131072.0
_LIQUID_FOG = {LAVA: (srgb(0xFF5010), 24.0), SLIME: (srgb(0x408820), 80.0), WATER: (srgb(0x206890), 260.0)}
_NO_LIGHT = [0.0] * 8


class Uniforms:
    def __init__(self, ctx: gl.Context) -> None:
        self._buffer = ctx.buffer(reserve=4 * 64 + (7 + 2 * LIGHTS_MAX) * 16, dynamic=True)
        self._buffer.bind_to_uniform_block(0)

    def write(self, scene: Scene, aspect: float, theme: LevelTheme, baked: Baked, tone_maps: bool) -> Floats:
        """Returns the view-projection matrix, by rows."""
        camera = scene.camera
        eye = glm.vec3(camera.eye.xyz())
        rotation = glm.lookAt(glm.vec3(), camera.transform.forward.xyz(), camera.transform.up.xyz())
        view = glm.translate(rotation, -eye)
        projection = glm.perspective(radians(camera.fov_y), aspect, NEAR, FAR)
        both = projection * view
        fogs = (liquid_fog for bit, liquid_fog in _LIQUID_FOG.items() if scene.liquid & bit)
        fog, fog_distance = next(fogs, (theme.fog, theme.fog_distance))
        floats = [
            *_viewmodel_projection(aspect),
            *(*eye, scene.time_s),
            *(*theme.towards_sun.xyz(), fog_distance),
            *(*theme.sun, tone_maps),
            *(*fog, 0.0),
            *(*theme.accents[0], 0.0),
            *baked.probe_frame.ravel().tolist(),
        ]
        for light in scene.lights:
            floats += (*light.position.xyz(), 1 / max(light.radius, 1.0), *light.colour, 0.0)
        floats += _NO_LIGHT * (LIGHTS_MAX - len(scene.lights))
        self._buffer.write(both.to_bytes() + view.to_bytes() + projection.to_bytes() + array("f", floats))
        return np.array(both, np.float32)


def _viewmodel_projection(aspect: float) -> tuple[float, ...]:
    """The viewmodel's projection, by columns. It uses the nearest 5% of depth, so no wall cuts it."""
    return (
        0.0, 0.0, -0.9, 1.0,
        -VIEWMODEL_ZOOM / aspect, 0.0, 0.0, 0.0,
        0.0, VIEWMODEL_ZOOM, 0.0, 0.0,
        0.0, 0.0, -0.1, 0.0,
    )  # fmt: skip
