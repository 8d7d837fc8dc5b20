"""Pictures of the shipped maps, for the menus. scripts/map_pictures.py renders them."""

from typing import Final

import numpy as np
from imgui_bundle import imgui
from PIL import Image

import overtick_assets

PICTURE_FOLDER: Final = overtick_assets.ROOT / "pictures"


def load_picture(name: str, *, small: bool) -> imgui.ImTextureData:
    """Makes a texture for ImGui's backend to upload. It belongs to the current ImGui context."""
    path = PICTURE_FOLDER / f"{name}.jpg"
    image = Image.open(path) if path.exists() else Image.new("RGB", (16, 9), "#24457f")
    # ImGui's textures have no mipmaps, so a card needs a copy of about its own size.
    pixels = image.reduce(3 if small else 1).convert("RGBA")
    texture = imgui.ImTextureData()
    texture.create(imgui.ImTextureFormat.rgba32, *pixels.size)
    texture.get_pixels_array()[:] = np.asarray(pixels).ravel()
    imgui.internal.register_user_texture(texture)
    return texture
