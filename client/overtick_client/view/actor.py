from dataclasses import dataclass

from overtick.geom.vec import ZERO, Vec3


@dataclass
class Actor:
    position: Vec3
    yaw: float = 0.0
    pitch: float = 0.0
    velocity: Vec3 = ZERO
    weapon: int = 1
    alive: bool = True
    crouched: bool = False
    grounded: bool = True
    swimming: bool = False
    overdriven: bool = False
