"""The quality presets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    lights: int  # Passing lights that reach the level.
    samples: int = 0  # Multisampling.
    polished: bool = False  # Bloom, reflections, every material's picture, and blends between mipmaps.
    anisotropy: float = 1.0


PRESETS = {
    "low": Preset(lights=1),
    "medium": Preset(lights=4, samples=2, polished=True),
    "high": Preset(lights=8, samples=4, polished=True, anisotropy=16.0),
}
