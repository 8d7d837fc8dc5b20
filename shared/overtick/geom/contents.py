"""Content flags, which say what a brush is made of, and the collision masks that combine them."""

from typing import Final

SOLID: Final = 1
PLAYER_CLIP: Final = 2
WATER: Final = 4
SLIME: Final = 8
LAVA: Final = 16
SKY: Final = 32
BOT_CLIP: Final = 64
TRIGGER: Final = 128
SHOT_CLIP: Final = 256

MASK_PLAYER: Final = SOLID | SKY | PLAYER_CLIP
MASK_SHOT: Final = SOLID | SKY | SHOT_CLIP
MASK_LIQUID: Final = WATER | SLIME | LAVA
