"""Particle pools of fixed size. A sprite is written once, and the shader moves and fades it by its age."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from overtick.geom.vec import Vec3

# The shapes, in the order of the atlas. These face the camera, and the vector is their velocity:
GLOW: Final = 0
FLARE: Final = 1
FIRE: Final = 2
SMOKE: Final = 3
RING: Final = 4
BUBBLE: Final = 5
# Stretched along its velocity, and falling:
SPARK: Final = 6
# Spanning their vector; a tracer is a short dash that runs along it:
BEAM: Final = 7
TRACER: Final = 8
# Lying on a surface, whose normal is the vector:
SHADOW: Final = 9
SCORCH: Final = 10
HALO: Final = 11

FLOATS_PER_SPRITE: Final = 16
PARTICLES_MAX: Final = 1536
DECALS_MAX: Final = 128
IMMEDIATE_MAX: Final = 768


class Pool:
    """A ring buffer of sprites, in which a new one replaces the oldest."""

    def __init__(self, capacity: int) -> None:
        self.capacity: Final = capacity
        self.floats: Final = vec[float]([0.0] * (FLOATS_PER_SPRITE * capacity))
        self.added = 0
        self.now_s = 0.0

    def add(
        self,
        shape: int,
        position: Vec3,
        vector: Vec3,
        colour: tuple[float, float, float],
        radius: float,
        life_s: float = 0.0,
        growth: float = 1.0,
        cover: float = 0.0,
    ) -> None:
        """Adds a sprite whose radius grows by the factor `growth` while it fades over its life.

        With no life it stays as it is. `cover` is how much it hides what is behind it: 0 only adds light.
        """
        start = self.added % self.capacity * FLOATS_PER_SPRITE
        seed = self.added * 0.618034 % 1.0
        self._write(start, self.now_s, life_s, float(shape), seed)
        self._write(start + 4, position.x, position.y, position.z, radius)
        self._write(start + 8, vector.x, vector.y, vector.z, growth)
        self._write(start + 12, colour[0], colour[1], colour[2], cover)
        self.added += 1

    def _write(self, at: i64, x: float, y: float, z: float, w: float) -> None:
        floats = self.floats
        floats[at], floats[at + 1], floats[at + 2], floats[at + 3] = x, y, z, w

    def count(self) -> int:
        return min(self.added, self.capacity)


class Sprites:
    """The pools are separate, so that a shower of sparks cannot wipe out decals or shadows."""

    def __init__(self) -> None:
        self.decals: Final = Pool(DECALS_MAX)
        self.immediate: Final = Pool(IMMEDIATE_MAX)  # For one frame: shadows, glows, beams.
        self.particles: Final = Pool(PARTICLES_MAX)
        self.viewmodel: Final = Pool(16)  # The muzzle flash, for one frame, in camera space.

    def begin_frame(self, now_s: float) -> None:
        self.decals.now_s = self.particles.now_s = now_s
        self.immediate.added = self.viewmodel.added = 0
