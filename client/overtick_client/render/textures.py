"""The level's textures, as the layers of one array texture: our materials, and PNGs beside the map."""

import logging
from collections.abc import Container, Iterator
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overtick.maps.textures import CUT_OUT, SKYBOX
from overtick.materials.built import TRIM_LINE
from overtick.materials.canvas import PIXELS, REPEAT, Floats
from overtick.materials.catalogue import MATERIALS, Material
from overtick.materials.colour import GAMMA, Accents
from overtick_client.render.faces import Faces, Ints, is_ours

log = logging.getLogger(__name__)

PICTURES_MAX = 192  # With our own materials, within the 256 layers that every OpenGL 3.3 has.
PICTURE_SIDE_MAX = 4096
Pixels = NDArray[np.uint8]


class Shading(IntEnum):
    """The shader variants for a face, in drawing order."""

    EMISSIVE = 0
    PLAIN = 1
    TEXTURED = 2
    CUTOUT = 3
    FLOWING = 4
    SKY = 5
    TRANSLUCENT = 6


class LevelTextures:
    """`shadings` has a row for each face, and `corners` has a row for each of their corners.

    A row of `corners` is level.vert's `in_uv` to `in_colour`.
    """

    def __init__(self, faces: Faces, accents: Accents, folder: Path | None) -> None:
        textures = faces.textures.tolist()
        pictures = _pictures(set(textures), folder) if folder else {}
        self._accents = accents
        layers: dict[tuple[str, str, str], int] = {}
        keys = zip(textures, faces.materials.tolist(), faces.kinds.tolist(), strict=True)
        found = [layers.setdefault((name * (name in pictures), *rest), len(layers)) for name, *rest in keys]
        layer_of = np.array(found, np.intp)
        self._layers = [
            _Layer(MATERIALS[material], kind, pictures.get(name)) for name, material, kind in layers
        ]
        self.shadings: Ints = np.array([layer.shading for layer in self._layers], np.intp)[layer_of]
        rows = [(index, *layer.traits(accents)) for index, layer in enumerate(self._layers)]
        traits = np.array(rows, np.float32).reshape(-1, 10)[layer_of[faces.owners]]
        self.corners: Floats = np.hstack([_uvs(faces, pictures), traits])

    def __len__(self) -> int:
        return len(self._layers)

    def pixels(self, shadings: Container[Shading]) -> Iterator[tuple[int, Pixels]]:
        """Yields each layer as the square root of linear colour. Alpha is glow, or a cut-out's coverage."""
        for index, layer in enumerate(self._layers):
            if layer.shading in shadings:
                cut = layer.shading == Shading.CUTOUT
                if layer.picture:
                    yield index, _loaded(layer.picture, cut)
                else:
                    yield index, _painted(layer.material.paint(self._accents), cut)


class _Layer:
    def __init__(self, material: Material, kind: str, picture: Image.Image | None) -> None:
        self.material, self.picture = material, picture
        if kind in (SKYBOX, CUT_OUT):
            self.shading = Shading.SKY if kind == SKYBOX else Shading.CUTOUT
        elif material.flow:
            self.shading = Shading.TRANSLUCENT if material.opacity < 1 else Shading.FLOWING
        elif picture or not (material.is_neon or material.is_plain):
            self.shading = Shading.TEXTURED
        else:
            self.shading = Shading.EMISSIVE if material.is_neon else Shading.PLAIN

    def traits(self, accents: Accents) -> tuple[float, ...]:
        material = self.material
        width, height, stagger = material.seams
        seams = (REPEAT / width, REPEAT / height, stagger) if width and not self.picture else (0, 0, 0)
        base, ink = material.colours(accents)
        return material.sheen, material.flow, material.opacity, *seams, *(ink if material.is_neon else base)


def _uvs(faces: Faces, pictures: dict[str, Image.Image]) -> Floats:
    textures = faces.textures.tolist()
    sizes = {name: (REPEAT, REPEAT) for name in set(textures) if is_ours(name)}
    sizes |= {name: picture.size for name, picture in pictures.items()}
    size = np.array([sizes.get(name, (0, 0)) for name in textures], np.float32).reshape(-1, 2)
    is_fitted = size[faces.owners, :1] > 0
    fitted = faces.uvs / np.where(faces.uvs_in_texels[:, None], np.maximum(size, 1), 1)[faces.owners]
    # Where the mapper fitted a picture that we lack, its stand-in follows the world's grid instead.
    x, y, z = faces.points.T
    axis = np.abs(faces.normals[:, ::-1]).argmax(axis=1)[faces.owners]
    lift = np.where(faces.materials == "trim", np.add(*faces.extent(z)) / 2 - TRIM_LINE, 0)[faces.owners]
    gridded = np.stack([np.where(axis == 2, y, x), np.where(axis == 0, -y, lift - z)], axis=1) / REPEAT
    return np.where(is_fitted, fitted, gridded).astype(np.float32)


def _painted(picture: Floats, cut: bool) -> Pixels:
    alpha = picture[..., 1] > picture[..., 1].mean() if cut else picture[..., 3]
    planes = [*(np.sqrt(picture[..., channel]) for channel in range(3)), alpha]
    return np.dstack([(plane * np.float32(255)).astype(np.uint8) for plane in planes])


def _loaded(picture: Image.Image, cut: bool) -> Pixels:
    pixels = np.array(picture.resize((PIXELS, PIXELS)))
    pixels[..., :3] = (pixels[..., :3] / 255) ** (GAMMA / 2) * 255
    pixels[..., 3] *= cut
    return pixels


def _pictures(textures: set[str], folder: Path) -> dict[str, Image.Image]:
    found = {}
    for texture in sorted(textures):
        try:
            if path := _find(texture, folder):
                found[texture] = _read(path)
        except (OSError, ValueError, Image.DecompressionBombError) as error:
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


def _read(path: Path) -> Image.Image:
    with Image.open(path, formats=["PNG"]) as picture:
        if max(picture.size) > PICTURE_SIDE_MAX:
            raise ValueError(f"{path} is over the limit of {PICTURE_SIDE_MAX} pixels a side")
        return picture.convert("RGBA")
