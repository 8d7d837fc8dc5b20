"""The context, which makes the other objects, and the constants."""

from collections.abc import Sequence
from typing import Any

from overtick_client.render.webgl.buffer import Buffer as Buffer
from overtick_client.render.webgl.calls import Calls
from overtick_client.render.webgl.program import TRIANGLES as TRIANGLES
from overtick_client.render.webgl.program import Program as Program
from overtick_client.render.webgl.program import VertexArray as VertexArray
from overtick_client.render.webgl.surfaces import Framebuffer as Framebuffer
from overtick_client.render.webgl.surfaces import Renderbuffer, colour_format
from overtick_client.render.webgl.surfaces import Texture as Texture

NOTHING, BLEND, DEPTH_TEST, CULL_FACE = 0, 1, 2, 4
# The rest have OpenGL's values.
LINES, TRIANGLE_STRIP = 1, 5
ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA = 1, 0x302, 0x303
LINEAR, LINEAR_MIPMAP_NEAREST, LINEAR_MIPMAP_LINEAR = 0x2601, 0x2701, 0x2703

Size = tuple[int, int]


class Context:
    """JavaScript's garbage collector frees each object, once Python has dropped it."""

    def __init__(self, context: Any) -> None:
        self._gl = gl = Calls(context)
        gl.getExtension("EXT_color_buffer_float")
        gl.getExtension("EXT_color_buffer_half_float")
        debug = gl.getExtension("WEBGL_debug_renderer_info")
        self.info = {"GL_RENDERER": gl.getParameter(debug.UNMASKED_RENDERER_WEBGL if debug else gl.RENDERER)}
        self.max_samples: int = gl.getParameter(gl.MAX_SAMPLES)
        self.gc_mode = "auto"
        self.fbo = Framebuffer(gl)
        self._capabilities = {BLEND: gl.BLEND, DEPTH_TEST: gl.DEPTH_TEST, CULL_FACE: gl.CULL_FACE}
        self._enabled = NOTHING  # ImGui restores what it changes.
        self._blend_func = (ONE, 0)

    @property
    def blend_func(self) -> tuple[int, int]:
        return self._blend_func

    @blend_func.setter
    def blend_func(self, factors: tuple[int, int]) -> None:
        self._blend_func = factors
        self._gl.blendFunc(*factors)

    def enable_only(self, flags: int) -> None:
        for flag, capability in self._capabilities.items():
            if (flags ^ self._enabled) & flag:
                (self._gl.enable if flags & flag else self._gl.disable)(capability)
        self._enabled = flags

    def enable(self, flags: int) -> None:
        self.enable_only(self._enabled | flags)

    def disable(self, flags: int) -> None:
        self.enable_only(self._enabled & ~flags)

    def buffer(self, data: Any = None, reserve: int = 0, dynamic: bool = False) -> Buffer:
        return Buffer(self._gl, bytes(reserve) if data is None else data, dynamic)

    def program(self, vertex_shader: str, fragment_shader: str) -> Program:
        return Program(self._gl, vertex_shader, fragment_shader)

    def vertex_array(
        self,
        program: Program,
        content: Sequence[tuple[Any, ...]],
        index_buffer: Buffer | None = None,
        index_element_size: int = 4,
    ) -> VertexArray:
        return VertexArray(self._gl, program, content, index_buffer, index_element_size)

    def texture(self, size: Size, _channels: int, data: bytes | None = None, dtype: str = "f1") -> Texture:
        return Texture(self._gl, self._gl.TEXTURE_2D, size, data, dtype)

    def texture3d(self, size: tuple[int, int, int], _channels: int, data: bytes, dtype: str) -> Texture:
        return Texture(self._gl, self._gl.TEXTURE_3D, size, data, dtype)

    def texture_array(self, size: tuple[int, int, int], _channels: int) -> Texture:
        return Texture(self._gl, self._gl.TEXTURE_2D_ARRAY, size, None, "f1")

    def renderbuffer(self, size: Size, samples: int, dtype: str) -> Renderbuffer:
        return Renderbuffer(self._gl, size, samples, colour_format(self._gl, dtype))

    def depth_renderbuffer(self, size: Size, samples: int) -> Renderbuffer:
        return Renderbuffer(self._gl, size, samples, self._gl.DEPTH_COMPONENT24)

    def framebuffer(self, *attachments: Texture | Renderbuffer) -> Framebuffer:
        """Takes the colour, and then the depth if there is one."""
        return Framebuffer(self._gl, *attachments)

    def copy_framebuffer(self, target: Framebuffer, source: Framebuffer) -> None:
        gl = self._gl
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.handle)
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.handle)
        gl.blitFramebuffer(*source.viewport, *target.viewport, gl.COLOR_BUFFER_BIT, gl.NEAREST)
