"""The materials that mark a part of a level as one side's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Livery:
    cloth: str
    floor: str
    glow: str
    team: str = ""


RED = Livery("wall_red", "floor_red", "glow_red", "red")
BLUE = Livery("wall_blue", "floor_blue", "glow_blue", "blue")
ACCENT = Livery("wall_accent", "floor_accent", "glow")
SECOND_ACCENT = Livery("wall_accent2", "floor_dark", "glow2")
