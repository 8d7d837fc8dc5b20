"""The renderer: turns a `Scene` into a picture in the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from overtick.errors import UserError
from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.materials.canvas import Floats
from overtick_client.platform.interface import Fetch, StartSubprogram, already_there
from overtick_client.render import gl
from overtick_client.render.bake.job import BakeJob
from overtick_client.render.bake.result import Baked, unbaked
from overtick_client.render.bsp_light import has_own_light, own_light
from overtick_client.render.faces import Faces
from overtick_client.render.level_pass import LevelPass
from overtick_client.render.lines import LinePass
from overtick_client.render.model_pass import ModelPass
from overtick_client.render.post import PostProcess, Size
from overtick_client.render.presets import PRESETS
from overtick_client.render.shaders import Shaders
from overtick_client.render.sky import SkyPass
from overtick_client.render.sprite_pass import SpritePass
from overtick_client.render.textures import Shading
from overtick_client.render.theme import theme_of
from overtick_client.render.uniforms import Uniforms
from overtick_client.view.scene import WHITE, Camera, Light, Scene

if TYPE_CHECKING:
    from PIL import Image

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_BLANK = (0.03, 0.05, 0.1, 1.0)
_WARM_UP_LIGHT_RADIUS = 256.0


class Renderer:
    """Draws with the current OpenGL context into `window`, which is the real one unless given.

    `quality` is a preset's name, or "auto": low on a software renderer, and otherwise high.
    """

    def __init__(
        self,
        start_subprogram: StartSubprogram,
        size: Size,
        quality: str = "auto",
        render_scale: float = 1.0,
        ctx: gl.Context | None = None,
        fetch: Fetch = already_there,
    ) -> None:
        self._ctx = ctx = ctx or gl.window_context()
        ctx.gc_mode = "auto"
        self._is_software = any(name in ctx.info["GL_RENDERER"].lower() for name in _SOFTWARE)
        self._flush = gl.flush_function(ctx)  # A software renderer's threads wait for a flush.
        self._window = ctx.fbo
        self._window.viewport = (0, 0, *size)
        self._shaders = Shaders(ctx)
        self._uniforms = Uniforms(ctx)
        self._sky = SkyPass(ctx, self._shaders)
        self._models = ModelPass(ctx, self._shaders)
        self._sprites = SpritePass(ctx, self._shaders)
        self._level: LevelPass | None = None
        self._bake: BakeJob | None = None
        self._start_subprogram, self._fetch = start_subprogram, fetch
        self.configure(quality, render_scale)

    @property
    def is_baking(self) -> bool:
        return self._bake is not None and self._bake.is_running()

    def configure(self, quality: str, render_scale: float) -> None:
        self.quality = quality if quality != "auto" else "low" if self._is_software else "high"
        self._preset = PRESETS[self.quality]
        self._scale = render_scale
        self.resize(self._window.viewport[2:])
        if self._level:
            self._level.configure(self._shaders, self._preset)

    def resize(self, size: Size) -> None:
        """Takes the window's size in pixels."""
        self._window.viewport = self._window.scissor = (0, 0, max(size[0], 1), max(size[1], 1))
        self._post = PostProcess(self._ctx, self._shaders, self._window, self._preset, self._scale)

    def set_level(self, level: Level) -> None:
        """Shows the level at once, plainly lit until its bake is done. A .bsp may bring its own."""
        self.release()
        is_lit = has_own_light(level)
        if not is_lit:
            self._bake = BakeJob(level, self._start_subprogram, self._fetch)
        self._theme = theme_of(level)
        self._lines = LinePass(self._ctx, self._shaders, level)
        plain = unbaked(self._theme)
        self._uniforms.write(Scene(Camera()), 1.0, self._theme, plain, tone_maps=True)
        self._sky.paint(self._theme, may_use_stored=self._is_software)
        self._flush()
        faces = Faces(level)
        self._level = LevelPass(self._ctx, level, faces, self._theme)
        self._level.configure(self._shaders, self._preset)
        self._light(self._level, own_light(level, faces) if is_lit else plain)

    def warm_up(self, eye: Vec3) -> None:
        """Draws a frame that is never shown: a driver compiles a shader only when it is first used."""
        scene = Scene(Camera(eye))
        scene.lights = [Light(eye, _WARM_UP_LIGHT_RADIUS, WHITE)]
        self._models.add_sample(scene)
        scissor, self._window.scissor = self._window.scissor, (0, 0, 1, 1)
        self.draw(scene)
        self._window.scissor = scissor

    def store_sky(self) -> None:
        self._sky.store(self._theme)

    def wait_for_light(self) -> None:
        """Blocks until the level's bake is done, for a picture that must not be of a draft."""
        if self._bake:
            self._bake.wait()

    def draw(self, scene: Scene | None) -> None:
        """Draws the scene, or a blank with no scene or level, and leaves the window bound for the UI."""
        if scene is None or self._level is None:
            self._window.use()
            self._window.clear(color=_BLANK)
            return
        if self._bake and (newest := self._bake.newest) and newest is not self._baked:
            self._light(self._level, newest)
        _, _, width, height = self._window.viewport
        tone_maps = not self._preset.full_shading
        matrix = self._uniforms.write(scene, width / height, self._theme, self._baked, tone_maps)
        _begin(self._post.target)
        self._draw_solids(self._level, scene, matrix)
        self._draw_the_rest(self._level, scene)
        self._post.present()
        self._flush()

    def picture(self) -> "Image.Image":
        """Reads back what has been drawn since the window was last flipped."""
        from PIL import Image  # A browser has no Pillow.

        viewport = self._window.viewport
        picture = Image.frombytes("RGB", viewport[2:], self._window.read(viewport))
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def screenshot(self, path: Path) -> None:
        try:
            self.picture().save(path)
        except (OSError, ValueError) as error:
            raise UserError(f"cannot save the screenshot {path}: {error}") from None

    def release(self) -> None:
        """Drops the level and stops its bake."""
        if self._bake:
            self._bake.cancel()
        self._bake = self._level = None

    def _light(self, level: LevelPass, baked: Baked) -> None:
        self._baked = baked
        level.light(baked)

    def _draw_solids(self, level: LevelPass, scene: Scene, matrix: Floats) -> None:
        self._ctx.enable_only(gl.DEPTH_TEST | gl.CULL_FACE)
        self._models.draw_viewmodel(scene)
        self._flush()
        level.cull(scene, matrix)
        level.draw(Shading.EMISSIVE, Shading.PLAIN, Shading.TEXTURED, Shading.CUTOUT)
        self._flush()
        if scene.through_walls:
            self._ctx.disable(gl.DEPTH_TEST)
            self._models.draw_silhouettes(scene)
            self._ctx.enable(gl.DEPTH_TEST)
        self._models.draw(scene, level.occluders)

    def _draw_the_rest(self, level: LevelPass, scene: Scene) -> None:
        ctx = self._ctx
        ctx.disable(gl.CULL_FACE)  # A swimmer sees a liquid's surface from below.
        level.draw(Shading.FLOWING)
        ctx.enable(gl.CULL_FACE)
        level.draw(Shading.SKY)
        self._sky.draw_backdrop(self._preset.full_shading)
        self._lines.draw(scene)
        ctx.enable_only(gl.DEPTH_TEST | gl.BLEND)
        ctx.blend_func = gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA
        self._post.target.depth_mask = False
        level.draw(Shading.TRANSLUCENT, Shading.BLENDED)
        self._sprites.draw(scene)
        self._post.target.depth_mask = True


def _begin(target: gl.Framebuffer) -> None:
    """Clears the depth alone: the sky covers whatever the level does not."""
    target.color_mask = (False,) * 4
    target.clear()
    target.color_mask = (True,) * 4
    target.use()
