"""`overtick-map editor`: installs Overtick's game configuration into TrenchBroom."""

import io
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.home import expand_user
from overtick.maps.fgd import fgd_text
from overtick.materials.canvas import REPEAT
from overtick.materials.catalogue import MATERIALS, PREFIX
from overtick.materials.colour import GAMMA, srgb

_TOOLS = {"sky": "#3c64b4", "clip": "#a03c78", "skip": "#787828", "trigger": "#c87820"}


def install(games_folder: Path) -> Path:
    """Returns the folder that it made."""
    folder = expand_user(games_folder).absolute() / "Overtick"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in _contents().items():
            write_atomically(folder / name, content)
    except OSError as error:
        raise UserError(f"cannot install into {folder}: {error.strerror}") from None
    return folder


def _contents() -> dict[str, bytes]:
    images = _images()
    return {
        **{file.name: file.read_bytes() for file in (files("overtick_assets") / "editor").iterdir()},
        **{f"textures/{PREFIX}{name}.png": _png(image) for name, image in images.items()},
        "Icon.png": _png(images["pad"].crop((0, 0, 128, 128)).resize((32, 32))),
        "Overtick.fgd": fgd_text().encode(),
    }


def _images() -> dict[str, Image.Image]:
    """A picture of every material and tool texture, by its name without the prefix."""
    images = {}
    for name, material in MATERIALS.items():
        colours = material.paint((srgb(0x38D8FF), srgb(0xFF9A30)))[..., :3] ** (1 / GAMMA)
        images[name] = Image.fromarray((colours * 255).astype(np.uint8)).resize((REPEAT, REPEAT))
    for name, colour in _TOOLS.items():
        images[name] = Image.new("RGB", (64, 64), colour)
        ImageDraw.Draw(images[name]).text((32, 32), name.upper(), anchor="mm")
    return images


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
