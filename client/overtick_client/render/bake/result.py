"""The result of a bake: a lightmap for faces, and a grid of light probes for models."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from overtick.materials.canvas import Floats
from overtick_client.render.theme import LevelTheme

LIGHT_MAX = 4.0


@dataclass(frozen=True)
class Baked:
    """The lightmap and the probes leave the sun out of their colour: alpha says how much of it arrives."""

    lightmap: NDArray[np.uint8]
    uvs: Floats  # Where each corner of the level's `Faces` lies on the lightmap.
    probes: NDArray[np.float16]  # Linear light on a grid through the level, indexed z, y, x.
    probe_frame: Floats  # Two padded rows: the grid's corner, and one over its size.


def encoded(light: Floats, sun: Floats) -> NDArray[np.uint8]:
    """Stores square roots, so that eight bits are precise enough in the shadows."""
    channels = np.concatenate([np.sqrt(np.clip(light / LIGHT_MAX, 0, 1)), sun[..., None]], axis=-1)
    return (channels * 255 + 0.5).astype(np.uint8)


def unbaked(theme: LevelTheme) -> Baked:
    """The stand-in until a bake arrives: even light, and a sun that casts no shadows."""
    light = np.array([[theme.ambient]], np.float32) + np.array(theme.sky_light, np.float32) / 2
    probe = np.append(light, np.float32(0.5)).astype(np.float16).reshape(1, 1, 1, 4)
    sun = np.ones((1, 1), np.float32)
    return Baked(encoded(light, sun), np.zeros((0, 2), np.float32), probe, np.zeros((2, 4), np.float32))
