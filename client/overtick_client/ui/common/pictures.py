"""Pictures of the shipped maps, for the menus. scripts/map_pictures.py renders them."""

from typing import Final

import numpy as np
from imgui_bundle import imgui
from PIL import Image

import overtick_assets

PICTURE_FOLDER: Final = overtick_assets.ROOT / "pictures"


class Pictures:
    """Textures for ImGui's backend to upload, each made when it is first shown."""

    def __init__(self) -> None:
        self._textures: dict[tuple[str, bool], imgui.ImTextureData] = {}

    def of(self, name: str, *, small: bool = False) -> imgui.ImTextureData:
        if (name, small) not in self._textures:
            self._textures[name, small] = _load(name, small)
        return self._textures[name, small]


def _load(name: str, small: bool) -> imgui.ImTextureData:
    path = PICTURE_FOLDER / f"{name}.jpg"
    image = Image.open(path) if path.exists() else Image.new("RGB", (16, 9), "#24457f")
    # ImGui's textures have no mipmaps, so a card needs a copy of about its own size.
    pixels = image.reduce(3 if small else 1).convert("RGBA")
    texture = imgui.ImTextureData()
    texture.create(imgui.ImTextureFormat.rgba32, *pixels.size)
    texture.get_pixels_array()[:] = np.asarray(pixels).ravel()
    imgui.internal.register_user_texture(texture)
    return texture
