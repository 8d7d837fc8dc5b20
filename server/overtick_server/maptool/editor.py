"""`overtick-map editor`: installs Overtick's game configuration into TrenchBroom."""

import io
from importlib.resources import files
from pathlib import Path

from PIL import Image

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.files.home import expand_user
from overtick.maps.fgd import fgd_text
from overtick.materials.catalogue import PREFIX, editor_images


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
    images = editor_images()
    return {
        **{file.name: file.read_bytes() for file in (files("overtick_assets") / "editor").iterdir()},
        **{f"textures/{PREFIX}{name}.png": _png(image) for name, image in images.items()},
        "Icon.png": _png(images["pad"].crop((0, 0, 128, 128)).resize((32, 32))),
        "Overtick.fgd": fgd_text().encode(),
    }


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
