"""The graphics API: the part of moderngl that the renderer uses, or in a browser the same over WebGL2."""

import sys
from collections.abc import Callable

if sys.platform == "emscripten":
    from overtick_client.render.webgl import context as api

    GLSL_HEADER = "#version 300 es\n" + "".join(
        f"precision highp {kind};\n" for kind in ("float", "int", "sampler2D", "sampler3D", "sampler2DArray")
    )

    def window_context() -> api.Context:
        from overtick_page import gl  # type: ignore[import-not-found]

        return api.Context(gl)

    def flush_function(_ctx: api.Context) -> Callable[[], None]:
        return lambda: None  # The browser flushes by itself.

else:
    from ctypes import CFUNCTYPE

    import moderngl as api

    from overtick.errors import UserError

    GLSL_HEADER = "#version 330 core\n"

    def window_context() -> api.Context:
        try:
            return api.create_context(require=330)
        except Exception as error:  # moderngl raises nothing narrower.
            raise UserError(f"this needs OpenGL 3.3, which the graphics driver lacks: {error}") from None

    def flush_function(ctx: api.Context) -> Callable[[], None]:
        """Returns glFlush, which moderngl does not offer."""
        return CFUNCTYPE(None)(ctx.mglo._context.load_opengl_function("glFlush"))


Buffer = api.Buffer
Context = api.Context
Framebuffer = api.Framebuffer
Program = api.Program
Texture = api.Texture
VertexArray = api.VertexArray

NOTHING, BLEND, CULL_FACE, DEPTH_TEST = api.NOTHING, api.BLEND, api.CULL_FACE, api.DEPTH_TEST
LINES, TRIANGLES, TRIANGLE_STRIP = api.LINES, api.TRIANGLES, api.TRIANGLE_STRIP
ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA = api.ONE, api.SRC_ALPHA, api.ONE_MINUS_SRC_ALPHA
LINEAR = api.LINEAR
LINEAR_MIPMAP_LINEAR, LINEAR_MIPMAP_NEAREST = api.LINEAR_MIPMAP_LINEAR, api.LINEAR_MIPMAP_NEAREST
