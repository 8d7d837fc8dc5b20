"""The sky's render pass. The whole sphere is painted into a texture once, so drawing it is one look-up."""

from dataclasses import asdict

import moderngl

from overtick_client.render.shaders import UNITS, Shaders
from overtick_client.render.theme import Sky

_PIXELS = 2048


class SkyPass:
    def __init__(self, ctx: moderngl.Context, shaders: Shaders) -> None:
        self._picture = ctx.texture((_PIXELS, _PIXELS), 4)
        self._framebuffer = ctx.framebuffer(self._picture)
        self._painter = ctx.vertex_array(shaders.program("sky_paint", "screen"), [])
        programs = [shaders.program("sky", BACKDROP=True, FULL_SHADING=on) for on in (False, True)]
        self._backdrops = [ctx.vertex_array(program, []) for program in programs]

    def paint(self, sky: Sky) -> None:
        """The frame's uniforms must already hold the level's sun, fog and accent."""
        for name, value in asdict(sky).items():
            self._painter.program[name] = value
        self._framebuffer.use()
        self._painter.render(moderngl.TRIANGLES, 3)
        self._picture.use(UNITS["sky"])

    def draw_backdrop(self, full_shading: bool) -> None:
        """Fills the pixels that nothing else has covered."""
        self._backdrops[full_shading].render(moderngl.TRIANGLES, 3)
