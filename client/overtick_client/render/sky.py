"""The sky: painted once into a picture of the whole sphere, so that drawing it is one look-up."""

from dataclasses import asdict

import moderngl

from overtick_client.render.look import Sky
from overtick_client.render.shaders import UNITS, Shaders

_PIXELS = 2048


class SkyPass:
    def __init__(self, ctx: moderngl.Context, shaders: Shaders) -> None:
        self._picture = ctx.texture((_PIXELS, _PIXELS), 4)
        self._easel = ctx.framebuffer(self._picture)
        self._painter = ctx.vertex_array(shaders.program("sky_paint", "screen"), [])
        programs = [shaders.program("sky", BACKDROP=True, POLISHED=polished) for polished in (False, True)]
        self._backdrops = [ctx.vertex_array(program, []) for program in programs]

    def paint(self, sky: Sky) -> None:
        """The frame's uniforms must already hold the level's sun, fog and accent."""
        for name, value in asdict(sky).items():
            self._painter.program[name] = value
        self._easel.use()
        self._painter.render(moderngl.TRIANGLES, 3)
        self._picture.use(UNITS["sky"])

    def draw_backdrop(self, polished: bool) -> None:
        """Fills whatever nothing has covered."""
        self._backdrops[polished].render(moderngl.TRIANGLES, 3)
