"""The quality presets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    lights: int  # How many dynamic lights reach the level.
    samples: int = 0  # Multisampling.
    full_shading: bool = False  # Bloom, reflections, every texture, and trilinear filtering.
    anisotropy: float = 1.0


PRESETS = {
    "low": Preset(lights=1),
    "medium": Preset(lights=4, samples=2, full_shading=True),
    "high": Preset(lights=8, samples=4, full_shading=True, anisotropy=16.0),
}
