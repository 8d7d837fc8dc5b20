"""The pictures on a level's faces, as the layers of one texture: our materials, and PNGs beside the map."""

import logging
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overtick.maps.surfaces import Surface
from overtick.maps.textures import CUT_OUT
from overtick.materials.canvas import PIXELS, REPEAT, Floats
from overtick.materials.catalogue import MATERIALS
from overtick.materials.colour import GAMMA, Accents
from overtick_client.render.faces import Faces, is_ours

log = logging.getLogger(__name__)

PICTURES_MAX = 200  # With our own materials, within the 256 layers that every OpenGL 3.3 has.
PICTURE_SIDE_MAX = 4096
Pixels = NDArray[np.uint8]


class Skins:
    """`layers` hold the square root of linear colour, and in alpha the glow, or a cut-out's coverage.

    For each corner, `uvs` place it on its layer, and `traits` are the layer, the sheen, the flow and the
    opacity. `seams` are the cells to a repeat each way, and their stagger.
    """

    def __init__(self, faces: Faces, accents: Accents, folder: Path | None) -> None:
        pictures = _pictures({surface.texture for surface in faces.surfaces}, folder) if folder else {}
        places: dict[tuple[str, bool, bool], int] = {}
        self.layers: list[Pixels] = []
        uvs: list[tuple[float, float]] = []
        rows = []
        for surface, name in zip(faces.surfaces, faces.materials, strict=True):
            picture, material, cut = pictures.get(surface.texture), MATERIALS[name], surface.kind == CUT_OUT
            key = (surface.texture if picture else name, picture is None, cut)
            if key not in places:
                places[key] = len(self.layers)
                self.layers.append(
                    _loaded(picture, cut) if picture else _painted(material.paint(accents), cut)
                )
            uvs += _uvs(surface, picture)
            width, height, stagger = material.seams
            seams = (REPEAT / width, REPEAT / height, stagger) if width and not picture else (0, 0, 0)
            flow = material.flow if surface.kind == "liquid" or not picture else 0.0
            rows.append((places[key], material.sheen, flow, material.opacity, *seams))
        by_face = np.array(rows, np.float32).reshape(-1, 7)
        self.flows, self.opacities = by_face[:, 2], by_face[:, 3]
        self.traits, self.seams = by_face[faces.owners, :4], by_face[faces.owners, 4:]
        self.uvs: Floats = np.array(uvs, np.float32).reshape(-1, 2)


def _uvs(surface: Surface, picture: Image.Image | None) -> list[tuple[float, float]]:
    if picture or is_ours(surface.texture):
        width, height = (picture.size if picture else (REPEAT, REPEAT)) if surface.uvs_in_texels else (1, 1)
        return [(u / width, v / height) for u, v in surface.uvs]
    # The mapper fitted a picture that we lack, so a stand-in follows the world's grid instead.
    x, y, z = (abs(part) for part in surface.normal.xyz())
    if z >= max(x, y):
        return [(point.x / REPEAT, -point.y / REPEAT) for point in surface.points]
    return [((point.y if x > y else point.x) / REPEAT, -point.z / REPEAT) for point in surface.points]


def _painted(picture: Floats, cut: bool) -> Pixels:
    pixels = (np.sqrt(picture) * 255).astype(np.uint8)
    pixels[..., 3] = (picture[..., 1] > picture[..., 1].mean() if cut else picture[..., 3]) * 255
    return pixels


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
