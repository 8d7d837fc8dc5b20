"""Pictures of maps, for the menus. scripts/map_pictures.py renders those of the shipped ones."""

from contextlib import suppress
from typing import Any, Final

import numpy as np
from imgui_bundle import hello_imgui, imgui

import overtick_assets
from overtick.files.listings import listings
from overtick.files.maps import level_shot
from overtick_client.images import ImageDecoder

PICTURE_FOLDER: Final = overtick_assets.ROOT / "pictures"
_LEVEL_SHOT_SIZE: Final = (640, 480)  # Quake 3 stretches any size to this.
_BLANK: Final = np.full((9, 18, 4), (0x24, 0x45, 0x7F, 0xFF), np.uint8)


def load_picture(name: str, *, small: bool) -> imgui.ImTextureData:
    """Makes a texture for ImGui's backend to upload. It belongs to the current ImGui context."""
    pixels = _pixels_of(name)
    if small:  # ImGui's textures have no mipmaps, so a card needs a copy of about its own size.
        for _axis in range(2):
            pixels = ((pixels[:-2:3].astype(np.uint16) + pixels[1:-1:3] + pixels[2::3]) // 3).swapaxes(0, 1)
    texture = imgui.ImTextureData()
    texture.create(imgui.ImTextureFormat.rgba32, pixels.shape[1], pixels.shape[0])
    texture.get_pixels_array()[:] = pixels.ravel()
    imgui.internal.register_user_texture(texture)
    return texture


def _pixels_of(name: str) -> Any:
    if name in listings():
        return hello_imgui.load_image_data_from_encoded_data((PICTURE_FOLDER / f"{name}.jpg").read_bytes())
    if content := level_shot(name):
        with suppress(ValueError):
            return ImageDecoder(_LEVEL_SHOT_SIZE).decode(content)[1]
    return _BLANK
