"""Procedural modelling: bevelled shapes, each with a detailed mesh and a plain one for the distance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from overtick.geom.vec import ZERO
from overtick_client.view.models.mesh import EMPTY, Floats, Mesh, caps, merged, skin, unit
from overtick_client.view.models.paints import Paint
from overtick_client.view.transform import Transform

Point = tuple[float, float]
Section = tuple[float, float, float, float]  # x, half the width, bottom, top.
_X_TO_Y = np.array([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])


@dataclass(frozen=True)
class Shape:
    fine: Mesh
    plain: Mesh

    def at(self, x: float, y: float = 0.0, z: float = 0.0) -> Shape:
        return self._transformed(np.eye(3), (x, y, z))

    def turned(self, yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Shape:
        transform = Transform(ZERO).yawed(yaw).pitched(pitch).rolled(roll)
        return self._transformed(
            np.array([transform.forward.xyz(), transform.left.xyz(), transform.up.xyz()]).T
        )

    def upright(self) -> Shape:
        """Stands the shape on end: what ran along X runs up, and what was on top faces forward."""
        return self.turned(pitch=90, roll=180)

    def scaled(self, x: float, y: float, z: float) -> Shape:
        return self._transformed(np.diag([x, y, z]))

    def paired(self) -> Shape:
        """Adds the shape's mirror image on the other side."""
        return group(self, self.scaled(1, -1, 1))

    def around(self, count: int) -> Shape:
        """Repeats the shape evenly about the X axis."""
        return group(*(self.turned(roll=360 * i / count) for i in range(count)))

    def row(self, count: int, x: float, y: float = 0.0, z: float = 0.0) -> Shape:
        return group(*(self.at(x * i, y * i, z * i) for i in range(count)))

    def _transformed(self, matrix: Floats, offset: Sequence[float] = (0, 0, 0)) -> Shape:
        return Shape(self.fine.transformed(matrix, offset), self.plain.transformed(matrix, offset))


def group(*shapes: Shape) -> Shape:
    return Shape(merged([shape.fine for shape in shapes]), merged([shape.plain for shape in shapes]))


def details(*shapes: Shape) -> Shape:
    """Shapes that are left out in the distance."""
    return Shape(group(*shapes).fine, EMPTY)


def plate(paint: Paint, half_width: float, outline: Sequence[Point], bevel: float = 0.3) -> Shape:
    """A slab whose side view is `outline`, as (x, z) points."""
    points = np.array(outline, dtype=float)
    onward = np.roll(points, -1, axis=0)
    if (points[:, 0] * onward[:, 1] - points[:, 1] * onward[:, 0]).sum() < 0:
        points = points[::-1]

    def build(cut: float) -> Mesh:
        layers = [(cut - half_width, points), (half_width - cut, points)]
        paints = [paint]
        if cut:
            face = _inset(points, cut)
            layers = [(-half_width, face), *layers, (half_width, face)]
            paints = [paint.worn(), paint, paint.worn()]
        rings = np.array([np.insert(layer, 0, depth, axis=1) for depth, layer in layers])
        return merged([skin(rings, np.array(paints)[:, None]), caps(rings, paint)]).transformed(_X_TO_Y)

    return _both(build, bevel)


def hull(paint: Paint, sections: Sequence[Section], bevel: float = 0.5) -> Shape:
    """A body along X through rectangular sections, with its long edges cut off by `bevel`."""

    def build(cut: float) -> Mesh:
        rings = np.array([_section_ring(section, cut) for section in sections])
        sides = [paint, paint.worn()] * 4 if cut else [paint]
        return merged([skin(rings, np.array(sides)[None]), caps(rings, paint)])

    return _both(build, bevel)


def box(paint: Paint, x: Point, half_width: float, z: Point, bevel: float = 0.0) -> Shape:
    return hull(paint, [(x[0], half_width, *z), (x[1], half_width, *z)], bevel)


def lathe(sides: int, *profile: Point | Paint, smooth: bool = True) -> Shape:
    """A body turned about X from (x, radius) points, back to front. A paint holds until the next."""
    points: list[Point] = []
    paints: list[Paint] = []
    for step in profile:
        if isinstance(step, Paint):
            paint = step
        else:
            points.append(step)
            paints.append(paint)
    x, radius = np.array(points, dtype=float).T[:, :, None]

    def build(count: int) -> Mesh:
        angles = (np.arange(count) + 0.5) * (2 * np.pi / count) + np.pi / 2
        rings = np.stack([x + 0 * angles, radius * np.cos(angles), radius * np.sin(angles)], axis=2)
        return skin(rings, np.array(paints[1:])[:, None], smooth)

    return Shape(build(sides), build(min(sides, max(5, sides // 2)) if smooth else sides))


def rod(paint: Paint, x: Point, radius: float, sides: int = 8) -> Shape:
    return lathe(sides, paint, (x[0], 0), (x[0], radius), (x[1], radius), (x[1], 0))


def ball(paint: Paint, radius: float, sides: int = 10) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 1)
    shape = lathe(sides, paint, *((-radius * np.cos(a), radius * np.sin(a)) for a in angles))
    for mesh in (shape.fine, shape.plain):
        mesh.vertices[:, 3:6] = unit(mesh.vertices[:, :3])
    return shape


def hoop(paint: Paint, radius: float, thickness: float, sides: int = 12) -> Shape:
    """A ring about X."""
    inner = (0.0, radius - thickness)
    return lathe(sides, paint, inner, (-thickness, radius), (thickness, radius), inner)


def _both(build: Callable[[float], Mesh], bevel: float) -> Shape:
    plain = build(0.0)
    return Shape(build(bevel) if bevel else plain, plain)


def _section_ring(section: Section, cut: float) -> list[tuple[float, float, float]]:
    x, side, low, high = section
    if not cut:
        return [(x, side, low), (x, side, high), (x, -side, high), (x, -side, low)]
    cut = min(cut, side * 0.7, (high - low) * 0.4)
    half = [(side, low + cut), (side, high - cut), (side - cut, high), (cut - side, high)]
    rest = [(-side, high - cut), (-side, low + cut), (cut - side, low), (side - cut, low)]
    return [(x, y, z) for y, z in half + rest]


def _inset(points: Floats, distance: float) -> Floats:
    along = unit(np.roll(points, -1, axis=0) - points)
    inward = np.stack([-along[:, 1], along[:, 0]], axis=1)
    before = np.roll(inward, 1, axis=0)
    mitre: Floats = (inward + before) / np.maximum(1 + (inward * before).sum(axis=1, keepdims=True), 0.3)
    return points + mitre * distance
