"""Post-processing: the off-screen target, multisample resolve, bloom, tone mapping and scaling."""

from overtick_client.render import gl
from overtick_client.render.presets import Preset
from overtick_client.render.shaders import UNITS, Shaders

_BLOOM_LEVELS = 5
Size = tuple[int, int]


class PostProcess:
    """Draw into `target`, then `present`. Where there is nothing to do, the target is the window itself."""

    def __init__(
        self,
        ctx: gl.Context,
        shaders: Shaders,
        window: gl.Framebuffer,
        preset: Preset,
        scale: float,
    ) -> None:
        self._ctx = ctx
        self._window = self.target = window
        if not preset.full_shading and scale == 1:
            return
        _, _, width, height = window.viewport
        size = width, height = max(round(width * scale), 1), max(round(height * scale), 1)
        kind, samples = "f2" if preset.full_shading else "f1", min(preset.samples, ctx.max_samples)
        self._picture, self._resolved = self._surface(size, kind)
        colour = ctx.renderbuffer(size, samples=samples, dtype=kind) if samples else self._picture
        self.target = ctx.framebuffer(colour, ctx.depth_renderbuffer(size, samples=samples))
        self._multisampled = samples > 0
        levels = range(1, _BLOOM_LEVELS + 1) if preset.full_shading else ()
        self._glows = [self._surface((width >> n or 1, height >> n or 1), kind) for n in levels]
        self._brights = ctx.vertex_array(shaders.program("bloom", "screen", BRIGHTS=True), [])
        self._blur = ctx.vertex_array(shaders.program("bloom", "screen", BRIGHTS=False), [])
        self._compose = ctx.vertex_array(shaders.program("compose", "screen", BLOOM=preset.full_shading), [])

    def present(self) -> None:
        self._ctx.enable_only(gl.NOTHING)
        if self.target is self._window:
            return
        if self._multisampled:
            self._ctx.copy_framebuffer(self._resolved, self.target)
        if self._glows:
            self._bloom()
        _copy(self._picture, self._window, self._compose)

    def _bloom(self) -> None:
        """Halves the bright parts again and again, then adds each size back onto the next larger."""
        _copy(self._picture, self._glows[0][1], self._brights)
        steps = list(zip(self._glows, self._glows[1:], strict=False))
        for (larger, _), (_, smaller) in steps:
            _copy(larger, smaller, self._blur)
        self._ctx.enable(gl.BLEND)
        self._ctx.blend_func = gl.ONE, gl.ONE
        for (_, onto), (glow, _) in reversed(steps):
            _copy(glow, onto, self._blur)
        self._ctx.disable(gl.BLEND)
        self._glows[0][0].use(UNITS["bloom"])

    def _surface(self, size: Size, kind: str) -> tuple[gl.Texture, gl.Framebuffer]:
        texture = self._ctx.texture(size, 4, dtype=kind)
        texture.repeat_x = texture.repeat_y = False
        return texture, self._ctx.framebuffer(texture)


def _copy(source: gl.Texture, target: gl.Framebuffer, through: gl.VertexArray) -> None:
    target.use()
    source.use(UNITS["source"])
    through.render(gl.TRIANGLES, 3)
