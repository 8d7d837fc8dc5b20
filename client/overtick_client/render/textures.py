"""The level's textures, as the layers of one array texture: our materials, and the map's own pictures."""

from collections.abc import Container, Iterator
from enum import IntEnum

import numpy as np

from overtick.maps.bundle import Bundle
from overtick.maps.textures import CUT_OUT, LIQUID, SKYBOX
from overtick.materials.built import TRIM_LINE
from overtick.materials.canvas import REPEAT, Floats
from overtick.materials.catalogue import MATERIALS, Material
from overtick.materials.colour import Accents
from overtick_client.images import Pixels
from overtick_client.render.faces import Faces, Ints, is_ours
from overtick_client.render.map_pictures import Picture, pictures_of


class Shading(IntEnum):
    """The shader variants for a face, in drawing order."""

    EMISSIVE = 0
    PLAIN = 1
    TEXTURED = 2
    CUTOUT = 3
    FLOWING = 4
    SKY = 5
    TRANSLUCENT = 6
    BLENDED = 7


ALWAYS_PAINTED = frozenset(Shading) - {Shading.EMISSIVE, Shading.PLAIN, Shading.SKY}


class LevelTextures:
    """`shadings` has a row for each face, and `corners` has a row for each of their corners.

    A row of `corners` is level.vert's `in_uv` to `in_colour`.
    """

    def __init__(self, faces: Faces, accents: Accents, bundle: Bundle) -> None:
        textures = faces.textures.tolist()
        pictures = pictures_of(bundle, set(textures))
        self._accents = accents
        layers: dict[tuple[str, str, str], int] = {}
        keys = zip(textures, faces.materials.tolist(), faces.kinds.tolist(), strict=True)
        found = [layers.setdefault(_layer_key(*key, pictures), len(layers)) for key in keys]
        made = [_Layer(MATERIALS[material], kind, pictures.get(name)) for name, material, kind in layers]
        # The low preset paints only the first layers, and so has fewer to make mipmaps of.
        order = np.argsort([layer.shading not in ALWAYS_PAINTED for layer in made], kind="stable")
        self._layers = [made[index] for index in order.tolist()]
        layer_of = np.argsort(order)[np.array(found, np.intp)]
        self.shadings: Ints = np.array([layer.shading for layer in self._layers], np.intp)[layer_of]
        rows = [(index, *layer.traits(accents)) for index, layer in enumerate(self._layers)]
        traits = np.array(rows, np.float32).reshape(-1, 10)[layer_of[faces.owners]]
        self.corners: Floats = np.hstack([_uvs(faces, pictures), traits])

    def pixels(self, shadings: Container[Shading]) -> Iterator[tuple[int, Pixels]]:
        """Yields each layer as the square root of linear colour. Alpha is glow, or a cut-out's coverage."""
        for index, layer in enumerate(self._layers):
            if layer.shading in shadings:
                cut = layer.shading == Shading.CUTOUT
                if layer.picture:
                    yield index, layer.picture.layer(cut or layer.shading == Shading.BLENDED)
                else:
                    yield index, _painted(layer.material.paint(self._accents), cut)


class _Layer:
    def __init__(self, material: Material, kind: str, picture: Picture | None) -> None:
        self.material, self.picture = material, picture
        if kind == CUT_OUT and picture and picture.is_blended:
            self.shading = Shading.BLENDED
        elif kind in (SKYBOX, CUT_OUT):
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


def _layer_key(texture: str, material: str, kind: str, pictures: dict[str, Picture]) -> tuple[str, str, str]:
    """A picture takes one layer, whichever materials would have stood in for it. Only a liquid's matters."""
    if texture not in pictures:
        return "", material, kind
    return texture, material if kind == LIQUID else "concrete", kind


def _uvs(faces: Faces, pictures: dict[str, Picture]) -> Floats:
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
