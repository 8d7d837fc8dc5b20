"""The quality presets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    lights: int  # Passing lights that reach the level.
    samples: int = 0  # Multisampling.
    bloom: bool = False
    polished: bool = False  # Reflections, and smooth blends between mipmaps.
    anisotropy: float = 1.0


PRESETS = {
    "low": Preset(lights=2),
    "medium": Preset(lights=4, samples=2, bloom=True, polished=True),
    "high": Preset(lights=8, samples=4, bloom=True, polished=True, anisotropy=16.0),
}
