"""The sky's render pass. The whole sphere is painted into a texture once, so drawing it is one look-up."""

from dataclasses import asdict
from hashlib import sha256
from io import BytesIO

import numpy as np

from overtick_client.render import gl
from overtick_client.render.cache import Entry
from overtick_client.render.shaders import UNITS, Shaders
from overtick_client.render.theme import LevelTheme

_PIXELS = 2048
_JPEG_QUALITY = 95


class SkyPass:
    def __init__(self, ctx: gl.Context, shaders: Shaders) -> None:
        # A browser's software renderer would take seconds over the full size.
        self._pixels = _PIXELS // 2 if "SwiftShader" in ctx.info["GL_RENDERER"] else _PIXELS
        self._picture = ctx.texture((self._pixels, self._pixels), 4)
        self._framebuffer = ctx.framebuffer(self._picture)
        self._ctx, self._shaders = ctx, shaders
        programs = [shaders.program("sky", BACKDROP=True, FULL_SHADING=on) for on in (False, True)]
        self._backdrops = [ctx.vertex_array(program, []) for program in programs]

    def paint(self, theme: LevelTheme, may_use_stored: bool) -> None:
        """The frame's uniforms must already hold the level's sun, fog and accent."""
        if may_use_stored and self._pixels == _PIXELS and (stored := _entry(theme).read()):
            from PIL import Image  # A browser has neither Pillow nor stored skies.

            self._picture.write(Image.open(BytesIO(stored["jpeg"].data)).tobytes("raw", "RGBX"))
        else:
            painter = self._ctx.vertex_array(self._shaders.program("sky_paint", "screen"), [])
            for name, value in asdict(theme.sky).items():
                painter.program[name] = value
            self._framebuffer.use()
            painter.render(gl.TRIANGLES, 3)
        self._picture.use(UNITS["sky"])

    def store(self, theme: LevelTheme) -> None:
        """Keeps the painted sky for a download, as a software renderer takes over a second to paint one."""
        from PIL import Image

        picture, jpeg = Image.frombytes("RGB", (_PIXELS, _PIXELS), self._framebuffer.read()), BytesIO()
        picture.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
        _entry(theme).write({"jpeg": np.frombuffer(jpeg.getvalue(), np.uint8)})

    def draw_backdrop(self, full_shading: bool) -> None:
        """Fills the pixels that nothing else has covered."""
        self._backdrops[full_shading].render(gl.TRIANGLES, 3)


def _entry(theme: LevelTheme) -> Entry:
    shown = (theme.sky, theme.accents, theme.sun, theme.fog, theme.towards_sun.xyz())
    return Entry("sky", sha256(repr(shown).encode()).hexdigest()[:12])
