"""Textures, renderbuffers and framebuffers. Colour always has four channels."""

from typing import Any

from overtick_client.render.webgl.calls import Calls

_SPARE_UNIT = 15  # A texture is bound here to be changed, so that those in use stay bound.


def colour_format(gl: Calls, dtype: str) -> int:
    return int(gl.RGBA16F if dtype == "f2" else gl.RGBA8)


class Texture:
    """A flat texture, a 3D one or an array. As in moderngl, setting an attribute changes the texture."""

    filter: tuple[int, int]
    anisotropy: float
    repeat_x: bool
    repeat_y: bool
    repeat_z: bool

    def __init__(self, gl: Calls, target: int, size: tuple[int, ...], data: bytes | None, dtype: str) -> None:
        self.size = size
        self.handle = gl.createTexture()
        self._gl, self._target = gl, target
        kind, item = (gl.HALF_FLOAT, "H") if dtype == "f2" else (gl.UNSIGNED_BYTE, "B")
        pixels = memoryview(data).cast(item) if data else None  # type: ignore[call-overload]
        self.use(_SPARE_UNIT)
        inner = colour_format(gl, dtype)
        gl.withBuffers(f"texImage{len(size)}D", target, 0, inner, *size, 0, gl.RGBA, kind, pixels)
        self.filter = gl.LINEAR, gl.LINEAR

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "filter":
            self._set(self._gl.TEXTURE_MIN_FILTER, value[0])
            self._set(self._gl.TEXTURE_MAG_FILTER, value[1])
        elif name == "anisotropy" and (extension := self._gl.getExtension("EXT_texture_filter_anisotropic")):
            self._set(extension.TEXTURE_MAX_ANISOTROPY_EXT, int(value))
        elif name.startswith("repeat_"):
            wrap = getattr(self._gl, "TEXTURE_WRAP_" + "STR"["xyz".index(name[-1])])
            self._set(wrap, self._gl.REPEAT if value else self._gl.CLAMP_TO_EDGE)

    def use(self, unit: int) -> None:
        self._gl.activeTexture(self._gl.TEXTURE0 + unit)
        self._gl.bindTexture(self._target, self.handle)

    def write(self, pixels: Any, box: tuple[int, ...] = ()) -> None:
        gl, sides = self._gl, len(self.size)
        box = box or (0,) * sides + self.size
        self.use(_SPARE_UNIT)
        gl.withBuffers(f"texSubImage{sides}D", self._target, 0, *box, gl.RGBA, gl.UNSIGNED_BYTE, pixels)

    def build_mipmaps(self) -> None:
        self.use(_SPARE_UNIT)
        self._gl.generateMipmap(self._target)

    def attach(self, point: int) -> None:
        self._gl.framebufferTexture2D(self._gl.FRAMEBUFFER, point, self._target, self.handle, 0)

    def _set(self, parameter: int, value: int) -> None:
        self.use(_SPARE_UNIT)
        self._gl.texParameteri(self._target, parameter, value)


class Renderbuffer:
    def __init__(self, gl: Calls, size: tuple[int, int], samples: int, inner_format: int) -> None:
        self.size = size
        self._gl = gl
        self._handle = gl.createRenderbuffer()
        gl.bindRenderbuffer(gl.RENDERBUFFER, self._handle)
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, inner_format, *size)

    def attach(self, point: int) -> None:
        self._gl.framebufferRenderbuffer(self._gl.FRAMEBUFFER, point, self._gl.RENDERBUFFER, self._handle)


class Framebuffer:
    """With no attachments it is the canvas. Unlike in moderngl, making or clearing one also binds it."""

    def __init__(self, gl: Calls, *attachments: Texture | Renderbuffer) -> None:
        self.handle = gl.createFramebuffer() if attachments else None
        width, height = attachments[0].size if attachments else (1, 1)
        self.viewport = self.scissor = (0, 0, width, height)
        self.color_mask: tuple[bool, ...] = (True,) * 4  # Only `clear` follows it.
        self._gl = gl
        self._depth_mask = True
        self.use()
        for attachment, point in zip(attachments, (gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT), strict=False):
            attachment.attach(point)

    @property
    def depth_mask(self) -> bool:
        return self._depth_mask

    @depth_mask.setter
    def depth_mask(self, on: bool) -> None:
        self._depth_mask = on
        self._gl.depthMask(on)

    def use(self) -> None:
        self._gl.bindFramebuffer(self._gl.FRAMEBUFFER, self.handle)
        self._gl.viewport(*self.viewport)

    def clear(self, color: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)) -> None:
        gl = self._gl
        self.use()
        gl.clearColor(*color)
        gl.clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT * any(self.color_mask))

    def read(self, viewport: tuple[int, int, int, int] | None = None) -> bytes:
        """Returns rows of red, green and blue, from the bottom up."""
        viewport = viewport or self.viewport
        pixels = bytearray(4 * viewport[2] * viewport[3])
        self.use()
        self._gl.withBuffers("readPixels", *viewport, self._gl.RGBA, self._gl.UNSIGNED_BYTE, pixels)
        del pixels[3::4]
        return bytes(pixels)
