"""The pictures on a level's faces, as the layers of one texture: our materials, and PNGs beside the map."""

import logging
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overtick.maps.surfaces import Surface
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


class Stage(IntEnum):
    """The ways of drawing a face, in their order."""

    NEON = 0
    PLAIN = 1
    PATTERNED = 2
    HOLED = 3
    FLOWING = 4
    SKY = 5
    SHEER = 6


class Skins:
    """`layers` hold the square root of linear colour, and in alpha the glow, or a cut-out's coverage.

    `stages` has a row for each face, and `corners` one for each corner: level.vert's `in_uv` to `in_colour`.
    """

    def __init__(self, faces: Faces, accents: Accents, folder: Path | None) -> None:
        pictures = _pictures({surface.texture for surface in faces.surfaces}, folder) if folder else {}
        self.layers: list[Pixels] = []
        known: dict[tuple[str, str, str], tuple[float, ...]] = {}
        uvs: list[tuple[float, float]] = []
        rows = []
        for surface, name in zip(faces.surfaces, faces.materials, strict=True):
            picture = pictures.get(surface.texture)
            key = (surface.texture, "", surface.kind) if picture else ("", name, surface.kind)
            if key not in known:
                known[key] = self._add(MATERIALS[name], picture, surface.kind, accents)
            rows.append(known[key])
            uvs += _uvs(surface, name, picture)
        by_face = np.array(rows, np.float32).reshape(-1, 11)
        self.stages: Ints = by_face[:, 0].astype(np.intp)
        self.corners: Floats = np.hstack(
            [np.array(uvs, np.float32).reshape(-1, 2), by_face[faces.owners, 1:]]
        )

    def _add(
        self, material: Material, picture: Image.Image | None, kind: str, accents: Accents
    ) -> tuple[float, ...]:
        if kind == SKYBOX:
            return Stage.SKY, *[0.0] * 10
        cut = kind == CUT_OUT
        pixels = _loaded(picture, cut) if picture else _painted(material.paint(accents), cut)
        self.layers.append(pixels)
        width, height, stagger = material.seams
        seams = (REPEAT / width, REPEAT / height, stagger) if width and not picture else (0, 0, 0)
        traits = len(self.layers) - 1, material.sheen, material.flow, material.opacity
        colour = np.median(pixels[::9, ::9, :3], axis=(0, 1)) / 255
        return _stage(material, kind, picture is None), *traits, *seams, *colour**2


def _stage(material: Material, kind: str, is_painted: bool) -> Stage:
    if kind == CUT_OUT:
        return Stage.HOLED
    if material.flow:
        return Stage.SHEER if material.opacity < 1 else Stage.FLOWING
    if is_painted and material.is_neon:
        return Stage.NEON
    return Stage.PLAIN if is_painted and material.is_plain else Stage.PATTERNED


def _uvs(surface: Surface, material: str, picture: Image.Image | None) -> list[tuple[float, float]]:
    if picture or is_ours(surface.texture):
        width, height = (picture.size if picture else (REPEAT, REPEAT)) if surface.uvs_in_texels else (1, 1)
        return [(u / width, v / height) for u, v in surface.uvs]
    # The mapper fitted a picture that we lack, so a stand-in follows the world's grid instead.
    x, y, z = (abs(part) for part in surface.normal.xyz())
    if z >= max(x, y):
        return [(point.x / REPEAT, -point.y / REPEAT) for point in surface.points]
    heights = [point.z for point in surface.points]
    lift = (min(heights) + max(heights)) / 2 - TRIM_LINE if material == "trim" else 0.0
    return [((point.y if x > y else point.x) / REPEAT, (lift - point.z) / REPEAT) for point in surface.points]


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
