"""Particle effects: bursts that are started once and then play by themselves, with decals and lights."""

from random import Random
from typing import Final

from overtick.geom.vec import UP, ZERO, Vec3
from overtick_client.view.palette import FLAME, SPARKS, dimmed
from overtick_client.view.scene import Colour
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.sprites import (
    BEAM,
    FIRE,
    FLARE,
    GLOW,
    HALO,
    RING,
    SCORCH,
    SMOKE,
    SPARK,
    TRACER,
    Sprites,
)

FLASHES_MAX: Final = 24
_DECAL_S: Final = 12.0
_TRACER_SPEED: Final = 6000.0
_SOOT: Colour = (0.02, 0.018, 0.02)
_DUST: Colour = (0.04, 0.04, 0.045)
_SPRAY: Colour = (0.35, 0.55, 0.7)
_COIL_TURNS_MAX: Final = 20


class _Flash:
    def __init__(self, position: Vec3, radius: float, colour: Colour, life_s: float) -> None:
        self.position: Final = position
        self.radius: Final = radius
        self.colour: Final = colour
        self.life_s: Final = life_s
        self.left_s = life_s


class Effects:
    def __init__(self, sprites: Sprites) -> None:
        self._particles: Final = sprites.particles
        self._decals: Final = sprites.decals
        self._random: Final = Random(0)
        self._flashes: list[_Flash] = []

    def shine(self, builder: SceneBuilder, frame_s: float) -> None:
        for flash in self._flashes:
            builder.light(flash.position, flash.radius, dimmed(flash.colour, flash.left_s / flash.life_s))
            flash.left_s -= frame_s
        self._flashes = [flash for flash in self._flashes if flash.left_s > 0.0]

    def flash(self, position: Vec3, radius: float, colour: Colour, life_s: float) -> None:
        self._flashes = [*self._flashes[1 - FLASHES_MAX :], _Flash(position, radius, colour, life_s)]

    def scatter(self, size: float) -> Vec3:
        """A random vector, up to about `size` long."""
        random = self._random.random
        return Vec3(random() - 0.5, random() - 0.5, random() - 0.5) * (1.6 * size)

    def sparks(self, position: Vec3, drift: Vec3, colour: Colour, count: int, speed: float) -> None:
        for _ in range(count):
            life_s = 0.2 + 0.4 * self._random.random()
            velocity = drift + self.scatter(speed)
            self._particles.add(SPARK, position, velocity, colour, 0.5 + speed / 500.0, life_s)

    def tracer(self, start: Vec3, end: Vec3, colour: Colour) -> None:
        life_s = 0.05 + start.distance(end) / _TRACER_SPEED
        self._particles.add(TRACER, start, end - start, colour, 0.8, life_s)

    def rail(self, start: Vec3, end: Vec3, colour: Colour) -> None:
        line = end - start
        self._particles.add(BEAM, start, line, colour, 1.6, 0.9, 0.3, 0.5)
        self._particles.add(BEAM, start, line, dimmed(colour, 0.5), 1.5, 0.35, 3.0)
        turns = min(int(line.length() / 48.0), _COIL_TURNS_MAX)
        for turn in range(1, turns):
            centre = start.along(line, (turn / turns) ** 1.4)
            self._particles.add(HALO, centre, line.unit(), colour, 1.5, 0.4 + 0.4 * turn / turns, 5.0)

    def impact(self, position: Vec3, normal: Vec3, colour: Colour, size: float) -> None:
        """Shows where a shot met a surface. A bullet has size 1."""
        self._particles.add(FLARE, position.along(normal, 1.0), ZERO, colour, 7.0 * size, 0.1, 1.3)
        self._particles.add(SMOKE, position.along(normal, 3.0), normal * 24.0, _DUST, 3.0, 0.5, 3.0, 0.25)
        self.sparks(position, normal * 130.0, colour, int(3.0 * size), 130.0)

    def decal(self, position: Vec3, normal: Vec3, colour: Colour, radius: float) -> None:
        self._decals.add(SCORCH, position, normal, colour, radius, _DECAL_S, cover=0.85)

    def wound(self, position: Vec3, colour: Colour) -> None:
        self._particles.add(FLARE, position, ZERO, colour, 12.0, 0.12, 1.5)
        self.sparks(position, UP * 80.0, colour, 4, 200.0)

    def explosion(self, position: Vec3, normal: Vec3, radius: float) -> None:
        centre = position.along(normal, 0.14 * radius)
        add = self._particles.add
        for _ in range(3):
            start = centre + self.scatter(0.2 * radius)
            add(SMOKE, start, (normal + UP) * 26.0, _SOOT, 0.2 * radius, 1.1, 1.8, 0.6)
        for _ in range(5):
            drift = self.scatter(1.3 * radius).along(normal, 0.5 * radius)
            life_s = 0.4 + 0.3 * self._random.random()
            add(FIRE, centre, drift, dimmed(FLAME, 2.2), 0.14 * radius, life_s, 2.7, 0.9)
        add(FLARE, centre, ZERO, SPARKS, 0.5 * radius, 0.13, 1.4)
        if normal == ZERO:
            add(RING, position, ZERO, FLAME, 0.2 * radius, 0.22, 3.2)
        else:
            add(HALO, position, normal, FLAME, 0.2 * radius, 0.28, 4.0)
        self.sparks(centre, normal * 220.0, SPARKS, 16, 480.0)
        self.flash(position.along(normal, 32.0), 2.6 * radius, (6.0, 1.7, 0.25), 0.4)

    def pop(self, position: Vec3, colour: Colour, radius: float) -> None:
        """A small burst of energy."""
        self._particles.add(GLOW, position, ZERO, colour, radius, 0.2, 1.3)
        self._particles.add(RING, position, ZERO, colour, 0.3 * radius, 0.3, 3.6)
        self.sparks(position, UP * 90.0, colour, 4, 6.0 * radius)

    def exhaust(self, position: Vec3, colour: Colour, radius: float) -> None:
        self._particles.add(SMOKE, position, self.scatter(8.0).raised(8.0), _DUST, radius, 0.7, 2.6, 0.22)
        self._particles.add(FIRE, position, self.scatter(12.0), colour, 1.2 * radius, 0.16, 0.5, 0.3)

    def warp(self, position: Vec3, colour: Colour) -> None:
        """Shows a character appearing or vanishing."""
        for step in range(5):
            height = -22.0 + 13.0 * step
            self._particles.add(HALO, position.raised(height), UP, colour, 30.0, 0.35 + 0.08 * step, 0.45)
        for _ in range(8):
            foot = (position + self.scatter(22.0)).with_z(position.z - 24.0)
            self._particles.add(TRACER, foot, UP * 84.0, colour, 1.0, 0.2 + 0.3 * self._random.random())
        self.flash(position, 170.0, dimmed(colour, 2.5), 0.4)

    def shatter(self, position: Vec3, colour: Colour) -> None:
        self.pop(position, colour, 34.0)
        self.sparks(position, UP * 160.0, colour, 18, 300.0)
        self.flash(position, 170.0, dimmed(colour, 3.0), 0.3)

    def ripple(self, position: Vec3, colour: Colour) -> None:
        """A ring that spreads over the floor."""
        self._particles.add(HALO, position, UP, colour, 10.0, 0.45, 4.0)

    def dust(self, position: Vec3) -> None:
        for _ in range(3):
            drift = self.scatter(70.0).with_z(8.0)
            self._particles.add(SMOKE, position.raised(3.0), drift, _DUST, 5.0, 0.45, 2.2, 0.15)

    def splash(self, position: Vec3) -> None:
        self.ripple(position, _SPRAY)
        self.sparks(position, UP * 170.0, _SPRAY, 12, 100.0)
