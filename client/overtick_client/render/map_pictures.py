"""A map's own pictures, which come in its bundle and replace our materials."""

import logging

import numpy as np

from overtick.maps.bundle import Bundle
from overtick.maps.diagnostics import quoted
from overtick.maps.limits import PICTURES_MAX
from overtick.maps.shaders import Shader
from overtick.materials.canvas import PIXELS
from overtick.materials.colour import GAMMA
from overtick_client.images import ImageDecoder, Pixels, Size

log = logging.getLogger(__name__)

_ROOT_OF_LINEAR = (np.linspace(0, 1, 256) ** (GAMMA / 2) * 255).astype(np.uint8)


class Picture:
    """A texture as its shader shows it. `size` is the original's, in texels."""

    def __init__(self, shader: Shader, size: Size, pixels: Pixels, glow: Pixels | None) -> None:
        self.shader, self.size = shader, size
        self._pixels, self._glow = pixels, glow

    @property
    def is_blended(self) -> bool:
        return self.shader.blend in ("alpha", "add", "multiply")

    def layer(self, is_see_through: bool) -> Pixels:
        """Returns the square root of linear colour. Alpha is coverage if it is see-through, or else glow."""
        colour, alpha = self._pixels[..., :3], self._pixels[..., 3] * is_see_through
        # One blend serves all: adding is like covering with the full hue, and multiplying, with black.
        if is_see_through and self.shader.blend == "add":
            alpha = _brightest(colour)
            colour = (colour * (255 / np.maximum(alpha, 1, dtype=np.float32))[..., None]).astype(np.uint8)
        elif is_see_through and self.shader.blend == "multiply":
            colour, alpha = colour * 0, 255 - _brightest(colour)
        elif not is_see_through and self._glow is not None:
            colour, alpha = np.maximum(colour, self._glow[..., :3]), _brightest(self._glow) // 2
        return np.dstack([_ROOT_OF_LINEAR[colour], alpha])


_INVISIBLE = Picture(Shader(blend="alpha"), (1, 1), np.zeros((PIXELS, PIXELS, 4), np.uint8), None)


def pictures_of(bundle: Bundle, textures: set[str]) -> dict[str, Picture]:
    """The pictures of those textures that have a usable one."""
    decoded = _decode_all(bundle.pictures)
    found: dict[str, Picture] = {}
    for texture in sorted(textures):
        shader = bundle.shader_of(texture)
        if len(found) == PICTURES_MAX:
            break
        if shader.picture in decoded:
            glow = decoded[shader.glow][1] if shader.glow in decoded else None
            found[texture] = Picture(shader, *decoded[shader.picture], glow)
        elif shader.picture in bundle.pictures and shader.blend in ("add", "multiply"):
            found[texture] = _INVISIBLE  # No material can stand in for a flame or a stain.
    return found


def _brightest(pixels: Pixels) -> Pixels:
    return np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _decode_all(files: dict[str, bytes]) -> dict[str, tuple[Size, Pixels]]:
    decoder, decoded = ImageDecoder((PIXELS, PIXELS)), {}
    for name, content in files.items():
        try:
            decoded[name] = decoder.decode(content)
        except ValueError as error:
            log.warning("cannot use the picture %s: %s", quoted(name), error)
    return decoded
