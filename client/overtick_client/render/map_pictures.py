"""A map's own pictures: PNGs in its folder, which replace our materials."""

import logging
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from overtick.materials.canvas import PIXELS
from overtick.materials.colour import GAMMA

log = logging.getLogger(__name__)

PICTURES_MAX = 192  # With our own materials, within the 256 layers that every OpenGL 3.3 has.
PICTURE_SIDE_MAX = 4096
Pixels = NDArray[np.uint8]


class Picture:
    """Raises OSError or ValueError for a file that cannot be used."""

    def __init__(self, path: Path) -> None:
        from PIL import Image  # A browser has no Pillow, and no folder of pictures either.

        try:
            with Image.open(path, formats=["PNG"]) as image:
                if max(image.size) > PICTURE_SIDE_MAX:
                    raise ValueError(f"{path} is over the limit of {PICTURE_SIDE_MAX} pixels a side")
                self.size = image.size
                self._pixels = np.array(image.convert("RGBA").resize((PIXELS, PIXELS)))
        except Image.DecompressionBombError as error:
            raise ValueError(error) from error

    def layer(self, cut: bool) -> Pixels:
        """Returns the square root of linear colour, with alpha only for a cut-out."""
        pixels = self._pixels.copy()
        pixels[..., :3] = (pixels[..., :3] / 255) ** (GAMMA / 2) * 255
        pixels[..., 3] *= cut
        return pixels


def pictures_beside(folder: Path, textures: set[str]) -> dict[str, Picture]:
    found = {}
    for texture in sorted(textures):
        try:
            if path := _find(texture, folder):
                found[texture] = Picture(path)
        except (OSError, ValueError) as error:
            log.warning("cannot use the picture for %r: %s", texture, error)
        if len(found) == PICTURES_MAX:
            log.warning("only the first %d pictures beside the map are used", PICTURES_MAX)
            break
    return found


def _find(texture: str, folder: Path) -> Path | None:
    """Matches each part of the name against a listing, so any letter case fits and `..` leads nowhere."""
    # Windows allows no `*` in a file's name, so Quake's tools write `#`.
    for part in f"{texture}.png".split("/"):
        names = (part, part.replace("*", "#"))
        children = folder.iterdir() if folder.is_dir() else ()
        match = next((child for child in children if child.name.lower() in names), None)
        if match is None:
            return None
        folder = match
    return folder
