"""Draws one level's faces."""

from pathlib import Path

import moderngl
import numpy as np

from overtick.maps.level import Level
from overtick.materials.canvas import PIXELS, Floats
from overtick_client.render.bake.result import Baked
from overtick_client.render.chunks import Chunks
from overtick_client.render.faces import Faces, vectors
from overtick_client.render.look import Look
from overtick_client.render.presets import Preset
from overtick_client.render.shaders import UNITS, Shaders
from overtick_client.render.skins import Skins, Stage
from overtick_client.view.scene import Scene

_LAYOUT = {"in_position": 3, "in_normal": 3, "in_uv": 2, "in_traits": 4, "in_seams": 3, "in_colour": 3}
_STILL = (0.0, 0.0, 0.0)


class LevelPass:
    """Call `configure` and `light` once before the first frame; then `cull` before each frame's `draw`s."""

    def __init__(self, ctx: moderngl.Context, level: Level, look: Look, folder: Path | None) -> None:
        self._ctx = ctx
        faces = Faces(level)
        skins = Skins(faces, look.accents, folder)
        self._chunks = Chunks(faces, skins.stages)
        normals = vectors([normal.xyz() for surface in faces.surfaces for normal in surface.normals])
        columns = [faces.points, normals, skins.corners]
        # OpenGL has no empty buffers or textures, and a level may have nothing to draw.
        self._vertices = ctx.buffer(np.concatenate(columns, axis=1).tobytes() or bytes(64))
        self._indices = ctx.buffer(self._chunks.indices.tobytes() or bytes(4))
        self._light_uvs = ctx.buffer(bytes(8 * len(faces.points) + 8))
        self._materials = ctx.texture_array((PIXELS, PIXELS, len(skins.layers) or 1), 4)
        for layer, pixels in enumerate(skins.layers):
            self._materials.write(pixels, (0, 0, layer, PIXELS, PIXELS, 1))
        self._materials.build_mipmaps()
        self._materials.use(UNITS["materials"])
        self._calls: dict[Stage, list[tuple[moderngl.VertexArray, tuple[float, float, float], int, int]]] = {}

    def configure(self, shaders: Shaders, preset: Preset) -> None:
        smooth = moderngl.LINEAR_MIPMAP_LINEAR if preset.polished else moderngl.LINEAR_MIPMAP_NEAREST
        self._materials.filter = smooth, moderngl.LINEAR
        self._materials.anisotropy = preset.anisotropy
        self._lights_max = preset.lights
        stages = {run[0] for run in self._chunks.runs}
        self._arrays = {
            (stage, lit): self._array(_program(shaders, preset, stage, lit))
            for stage in stages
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
        chunks = self._chunks
        offsets = {entity: offset.xyz() for entity, offset in scene.mover_offsets.items()}
        chunks.move(offsets)
        # Passing lights cost every pixel, so only the chunks that they reach get a shader that has them.
        spheres = [(*light.position.xyz(), light.radius) for light in scene.lights[: self._lights_max]]
        lit = chunks.touched(np.array(spheres, np.float32)) if spheres else [False] * len(chunks.runs)
        self._calls = {stage: [] for stage in Stage}
        for index in chunks.seen(view_projection, scene.camera.eye.xyz()):
            stage, entity, first, count = chunks.runs[index]
            if entity not in scene.hidden_entities:
                array = self._arrays[stage, lit[index]]
                self._calls[stage].append((array, offsets.get(entity, _STILL), first, count))
        self._calls[Stage.SHEER].reverse()

    def draw(self, *stages: Stage) -> None:
        for stage in stages:
            placed = None
            for array, offset, first, count in self._calls[stage]:
                if placed != (array, offset):
                    placed = array, offset
                    array.program["offset"] = offset
                array.render(moderngl.TRIANGLES, count, first)

    def _array(self, program: moderngl.Program) -> moderngl.VertexArray:
        layout = " ".join(f"{size}f" if name in program else f"{size}x4" for name, size in _LAYOUT.items())
        content = [(self._vertices, layout, *(name for name in _LAYOUT if name in program))]
        if "in_light_uv" in program:
            content.append((self._light_uvs, "2f", "in_light_uv"))
        return self._ctx.vertex_array(program, content, self._indices)


def _program(shaders: Shaders, preset: Preset, stage: Stage, lit: bool) -> moderngl.Program:
    if stage == Stage.SKY:
        return shaders.program("sky", BACKDROP=False)
    if stage == Stage.NEON:
        return shaders.program("flat", "neon")
    flowing = stage in (Stage.FLOWING, Stage.SHEER)
    return shaders.program(
        "level",
        LIGHTS=preset.lights if lit and not flowing else 0,
        PLAIN=stage == Stage.PLAIN and not preset.polished,
        POLISHED=preset.polished,
        HOLED=stage == Stage.HOLED,
        FLOWING=flowing,
    )
