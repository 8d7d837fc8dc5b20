"""The six skill levels: reaction time, accuracy and dodging."""

from dataclasses import dataclass
from typing import Final


@dataclass
class Skill:
    reaction_ms: int  # The time from first sight to first shot.
    tracking_ms: int  # The age of the observation that the bot aims by.
    wobble_degrees: float
    turn_degrees_per_s: float
    lead: float  # The share of a target's motion that a projectile is aimed ahead for.
    dodging: float  # The chance of sidestepping a rocket that the bot sees coming.
    firing: float = 1.0  # The share of the time in which it is willing to fire.
    tricks: bool = False  # Whether it strafe-jumps and rocket-jumps in an arena.


SKILLS: Final = {
    0: Skill(1500, 500, 10.0, 120.0, 0.0, 0.0, firing=0.3),
    1: Skill(900, 375, 6.5, 200.0, 0.0, 0.0),
    2: Skill(620, 310, 4.2, 300.0, 0.4, 0.2),
    3: Skill(430, 250, 2.7, 420.0, 0.7, 0.45),
    4: Skill(290, 185, 1.6, 600.0, 0.9, 0.7, tricks=True),
    5: Skill(180, 125, 0.8, 900.0, 1.0, 0.95, tricks=True),
}
