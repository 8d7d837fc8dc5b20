"""The shipped maps as the menus show them: a title, modes and a picture."""

import re
from functools import cache
from typing import Final, NamedTuple

import numpy as np
from imgui_bundle import imgui
from PIL import Image

import overtick_assets
from overtick.files.maps import SHIPPED_FOLDER, shipped_maps

PICTURE_FOLDER: Final = overtick_assets.ROOT / "pictures"


class Listing(NamedTuple):
    title: str
    modes: list[str]
    players: int


@cache
def listings() -> dict[str, Listing]:
    """Reads each map's first keys alone: loading them all would hold up the menu for seconds."""
    found = {}
    for name in shipped_maps():
        with (SHIPPED_FOLDER / f"{name}.map").open(encoding="utf-8") as file:
            keys = dict(reversed(re.findall(r'"(\w+)" "(.*)"', file.read(2048))))
        found[name] = Listing(
            keys.get("message", name), keys.get("_modes", "").split(), int(keys.get("_players", 4))
        )
    return found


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
