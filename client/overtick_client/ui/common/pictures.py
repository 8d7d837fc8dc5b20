"""Pictures of the shipped maps, for the menus. scripts/map_pictures.py renders them."""

from typing import Final

import numpy as np
from imgui_bundle import hello_imgui, imgui

import overtick_assets

PICTURE_FOLDER: Final = overtick_assets.ROOT / "pictures"
_BLANK: Final = np.full((9, 18, 4), (0x24, 0x45, 0x7F, 0xFF), np.uint8)


def load_picture(name: str, *, small: bool) -> imgui.ImTextureData:
    """Makes a texture for ImGui's backend to upload. It belongs to the current ImGui context."""
    path = PICTURE_FOLDER / f"{name}.jpg"
    pixels = hello_imgui.load_image_data_from_encoded_data(path.read_bytes()) if path.exists() else _BLANK
    if small:  # ImGui's textures have no mipmaps, so a card needs a copy of about its own size.
        for _axis in range(2):
            pixels = ((pixels[:-2:3].astype(np.uint16) + pixels[1:-1:3] + pixels[2::3]) // 3).swapaxes(0, 1)
    texture = imgui.ImTextureData()
    texture.create(imgui.ImTextureFormat.rgba32, pixels.shape[1], pixels.shape[0])
    texture.get_pixels_array()[:] = pixels.ravel()
    imgui.internal.register_user_texture(texture)
    return texture
