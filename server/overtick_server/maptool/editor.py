"""`overtick-map editor`: installs Overtick's game configuration into TrenchBroom."""

import argparse
import io
import sys
from importlib.resources import files
from pathlib import Path

import platformdirs
from PIL import Image

from overtick.errors import UserError
from overtick.files.atomic import write_atomically
from overtick.maps.fgd import fgd_text
from overtick.materials.catalogue import PREFIX, editor_images


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        type=Path,
        default=games_folder(),
        help="TrenchBroom's folder of games (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser().absolute() / "Overtick"
    try:
        for name, content in _contents().items():
            write_atomically(folder / name, content)
    except OSError as error:
        raise UserError(f"cannot install into {folder}: {error.strerror}") from None
    print(f"Installed into {folder}")
    print("Restart TrenchBroom. Under Preferences, Games, Overtick, set the game path to that folder.")


def games_folder() -> Path:
    if sys.platform in ("win32", "darwin"):
        return platformdirs.user_data_path("TrenchBroom", appauthor=False, roaming=True) / "games"
    return Path("~/.TrenchBroom/games")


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
