"""Decodes pictures that come from strangers, and scales them."""

import sys
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

SIDE_MAX = 4096
PIXELS_MAX = 200_000_000  # Of all that one decoder is given.
Size = tuple[int, int]
Pixels = NDArray[np.uint8]


class ImageDecoder:
    """Makes RGBA pixels of one size from PNG, JPEG and TGA files."""

    def __init__(self, size: Size, in_browser: bool = sys.platform == "emscripten") -> None:
        self._size, self._in_browser = size, in_browser
        self._room = PIXELS_MAX

    def decode(self, content: bytes) -> tuple[Size, Pixels]:
        """Returns the picture's own size too. Raises ValueError if it is damaged or too large."""
        return self._with_stb(content) if self._in_browser else self._with_pillow(content)

    def _with_pillow(self, content: bytes) -> tuple[Size, Pixels]:
        from PIL import Image

        try:
            with Image.open(BytesIO(content), formats=["PNG", "JPEG", "TGA"]) as image:
                self._check(*image.size)
                self._room -= image.width * image.height
                # As RGBA, resizing would blacken what is under an alpha of 0, which a wall still shows.
                plain = Image.frombytes("RGBX", image.size, image.convert("RGBA").tobytes())
                return image.size, np.asarray(plain.resize(self._size, Image.Resampling.BILINEAR))
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise ValueError(error) from None

    def _with_stb(self, content: bytes) -> tuple[Size, Pixels]:
        """Pyodide has no Pillow. ImGui's decoder tells a size only afterwards, so it needs the sandbox."""
        from imgui_bundle import hello_imgui

        self._check(1, 1)
        pixels = np.asarray(hello_imgui.load_image_data_from_encoded_data(content))
        height, width = pixels.shape[:2]
        try:
            self._check(width, height)
        finally:
            self._room -= width * height
        return (width, height), _scaled(_scaled(pixels, self._size[0], 1), self._size[1], 0)

    def _check(self, width: int, height: int) -> None:
        if max(width, height) > SIDE_MAX or width * height > self._room:
            raise ValueError(f"over {SIDE_MAX} pixels a side, or {PIXELS_MAX:,} in all")


def _scaled(pixels: Pixels, length: int, axis: int) -> Pixels:
    """Interpolates linearly along the rows or the columns."""
    last = pixels.shape[axis] - 1
    if last + 1 == length:
        return pixels
    places = ((np.arange(length) + 0.5) * (last + 1) / length - 0.5).clip(0, last)
    before = places.astype(np.intp)
    share = ((places - before) * 256).astype(np.uint16).reshape(-1, *[1] * (2 - axis))
    mixed = (
        pixels.take(before, axis) * (256 - share) + pixels.take(np.minimum(before + 1, last), axis) * share
    )
    return np.asarray(mixed >> 8, np.uint8)
