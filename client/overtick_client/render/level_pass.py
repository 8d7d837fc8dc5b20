"""The level's render pass: uploads its faces, textures and lightmap, and draws what the culler picks."""

import numpy as np

from overtick.geom.vec import ZERO
from overtick.maps.level import Level
from overtick.materials.canvas import PIXELS, Floats
from overtick_client.render import gl
from overtick_client.render.bake.result import Baked
from overtick_client.render.culling import Culler
from overtick_client.render.faces import Faces
from overtick_client.render.presets import Preset
from overtick_client.render.shaders import UNITS, Shaders, attributes
from overtick_client.render.textures import ALWAYS_PAINTED, LevelTextures, Shading
from overtick_client.render.theme import LevelTheme
from overtick_client.view.scene import Scene

_LAYOUT = {"in_position": 3, "in_normal": 3, "in_uv": 2, "in_traits": 4, "in_seams": 3, "in_colour": 3}
_FLOWING = (Shading.FLOWING, Shading.TRANSLUCENT)


class LevelPass:
    """Call `configure` and `light` once before the first frame; then `cull` before each frame's `draw`s."""

    def __init__(self, ctx: gl.Context, level: Level, faces: Faces, theme: LevelTheme) -> None:
        self._ctx = ctx
        self._textures = textures = LevelTextures(faces, theme.accents, level.bundle)
        self._culler = Culler(faces, textures.shadings)
        self.occluders = self._culler.occluders
        self._shadings = set(map(Shading, np.unique(textures.shadings).tolist()))
        columns = [faces.points, faces.corner_normals, textures.corners]
        # OpenGL has no empty buffers or textures, and a level may have nothing to draw.
        self._vertices = ctx.buffer(np.concatenate(columns, axis=1).tobytes() or bytes(64))
        self._indices = ctx.buffer(reserve=12 * len(faces.points) + 4, dynamic=True)
        self._light_uvs = ctx.buffer(bytes(8 * len(faces.points) + 8))
        self._painted: frozenset[Shading] = frozenset()

    def configure(self, shaders: Shaders, preset: Preset) -> None:
        wanted = ALWAYS_PAINTED | {Shading.PLAIN} if preset.full_shading else ALWAYS_PAINTED
        if not wanted <= self._painted:
            layers = dict(self._textures.pixels(wanted))
            self._materials = self._ctx.texture_array((PIXELS, PIXELS, max(layers, default=0) + 1), 4)
            self._materials.use(UNITS["materials"])
            for layer, pixels in layers.items():
                self._materials.write(pixels, (0, 0, layer, PIXELS, PIXELS, 1))
            self._materials.build_mipmaps()
            self._painted = wanted
        smooth = gl.LINEAR_MIPMAP_LINEAR if preset.full_shading else gl.LINEAR_MIPMAP_NEAREST
        self._materials.filter = smooth, gl.LINEAR
        self._materials.anisotropy = preset.anisotropy
        self._lights_max = preset.lights
        self._arrays = {
            (shading, lit): self._array(_program(shaders, preset, shading, lit))
            for shading in self._shadings
            for lit in (False, True)
        }

    def light(self, baked: Baked) -> None:
        height, width, _ = baked.lightmap.shape
        self._light_uvs.write(baked.uvs.tobytes())
        self._lightmap = self._ctx.texture((width, height), 4, baked.lightmap.tobytes())
        self._lightmap.use(UNITS["lightmap"])
        deep, tall, wide, _ = baked.probes.shape
        self._probes = self._ctx.texture3d((wide, tall, deep), 4, baked.probes.tobytes(), dtype="f2")
        self._probes.repeat_x = self._probes.repeat_y = self._probes.repeat_z = False
        self._probes.use(UNITS["probes"])

    def cull(self, scene: Scene, view_projection: Floats) -> None:
        # Dynamic lights cost every pixel, so only the faces that they reach get a shader that has them.
        indices, self._calls = self._culler.choose(scene, view_projection, scene.lights[: self._lights_max])
        self._indices.orphan()
        self._indices.write(indices)
        self._offsets = scene.mover_offsets

    def draw(self, *shadings: Shading) -> None:
        for call in self._calls:
            if call.shading in shadings:
                array = self._arrays[call.shading, call.lit]
                array.program["offset"] = self._offsets.get(call.entity, ZERO).xyz()
                array.render(gl.TRIANGLES, call.length, call.first)

    def _array(self, program: gl.Program) -> gl.VertexArray:
        content = [attributes(program, self._vertices, _LAYOUT)]
        if "in_light_uv" in program:
            content.append((self._light_uvs, "2f", "in_light_uv"))
        return self._ctx.vertex_array(program, content, self._indices)


def _program(shaders: Shaders, preset: Preset, shading: Shading, lit: bool) -> gl.Program:
    if shading == Shading.SKY:
        return shaders.program("sky", BACKDROP=False, FULL_SHADING=preset.full_shading)
    if shading == Shading.EMISSIVE:
        return shaders.program("flat", "neon")
    flowing = shading in _FLOWING
    return shaders.program(
        "level",
        LIGHTS=preset.lights if lit and not flowing else 0,
        PLAIN=shading == Shading.PLAIN and not preset.full_shading,
        FULL_SHADING=preset.full_shading,
        CUTOUT=shading == Shading.CUTOUT,
        FLOWING=flowing,
        BLENDED=shading == Shading.BLENDED,
    )
