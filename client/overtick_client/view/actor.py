"""A player or creature as it is shown in this frame."""

from dataclasses import dataclass

from overtick.geom.vec import ZERO, Vec3


@dataclass
class Actor:
    entity: int
    position: Vec3
    yaw: float = 0.0
    pitch: float = 0.0
    velocity: Vec3 = ZERO
    weapon: int = 1
    teleports: int = 0
    alive: bool = True
    crouched: bool = False
    grounded: bool = True
    riding: bool = False
    swimming: bool = False
    protected: bool = False
    shielded: bool = False
    overdriven: bool = False
