"""Patterns of built things: panels, floors, fittings and lights."""

import numpy as np

from overtick.materials.canvas import REPEAT, TextureCanvas, X, Y, box, cells, noise, off_centre, within

TRIM_LINE = 24  # The height of the middle of a trim's first glowing line.


def panels(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(128, 64, stagger=0.5):
        canvas.plate(x, y, 128, 64, 0.84 + 0.2 * luck)
        canvas.studs(x, y, 128, 64)
        if luck < 0.2:
            canvas.slots(x + 92, y + 12, 6)
        elif luck > 0.8:
            canvas.plate(x + 16, y + 14, 40, 14, 0.82, edge=-0.25)
            canvas.ink[box(x + 20, y + 19, 12, 4)] = 1
    canvas.shade *= 1 + 0.035 * noise(5, 3)


def banded(canvas: TextureCanvas) -> None:
    panels(canvas)
    canvas.shade[box(0, 78, REPEAT, 36)] = 0.25
    canvas.shade[box(0, 80, REPEAT, 32)] = canvas.ink[box(0, 80, REPEAT, 32)] = 1
    slashes = within(off_centre(X - Y, 16), 3) * within(off_centre(X - Y + 32, REPEAT), 24)
    canvas.shade *= 1 - 0.75 * slashes * within(np.abs(Y - 96), 16)


def deck(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(128, 128):
        canvas.plate(x, y, 128, 128, 0.88 + 0.16 * luck, edge=0.12)
        canvas.studs(x, y, 128, 128, inset=5)
    across, up = off_centre(X, 128), off_centre(Y, 128)
    octagon = np.maximum(np.maximum(across, up), (across + up) * 0.56)
    canvas.shade *= 1 + 0.16 * within(octagon, 50) - 0.4 * within(np.abs(octagon - 50), 0.6)
    canvas.ink[:] = within(np.abs(np.maximum(across, up) - 57), 1) * within(np.minimum(across, up), 10)
    canvas.shade *= 1 + 0.04 * noise(7, 7)


def tiles(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(64, 64):
        canvas.plate(x, y, 64, 64, 0.84 + 0.2 * luck, edge=0.14)
    canvas.shade *= 1 + 0.04 * noise(7, 7)


def hexagons(canvas: TextureCanvas) -> None:
    def from_centre(shift: float) -> np.ndarray:
        across, up = off_centre(X + shift * 32, 64), off_centre(Y + shift * 64, 128) * (55.4 / 64)
        return np.maximum(across, across / 2 + up * 0.866)

    even, odd = from_centre(0), from_centre(1)
    edge = 32 - np.minimum(even, odd)
    canvas.shade *= (1 - 0.12 * (even < odd)) * (1 + 0.2 * within(edge, 3)) * (1 - 0.7 * within(edge, 1))
    canvas.ink[:] = within(odd, 4)


def tread(canvas: TextureCanvas) -> None:
    chevrons = off_centre(Y + off_centre(X, 32), 16)
    canvas.shade *= 1 + 0.3 * within(chevrons, 1.5) * within(off_centre(X, 32), 11)


def grate(canvas: TextureCanvas) -> None:
    holes = within(off_centre(X, 8), 2.5) * within(off_centre(Y, 16), 6)
    canvas.shade *= 1 - 0.7 * holes * within(np.maximum(off_centre(X, 64), off_centre(Y, 64)), 24)


def coffers(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(128, 128):
        canvas.plate(x + 12, y + 12, 104, 104, 0.72 + 0.1 * luck, edge=-0.3)
        canvas.slots(x + 45, y + 54, 10, height=20)


def steel(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(128, 128):
        canvas.plate(x, y, 128, 128, 0.92 + 0.12 * luck)
    canvas.shade *= 1 + 0.05 * noise(4, 96)


def ribs(canvas: TextureCanvas) -> None:
    canvas.shade *= 0.6 + 0.45 * np.clip(off_centre(X, 32) / 4 - 1.2, 0, 1)
    canvas.shade *= 1 + 0.25 * within(np.abs(X % 32 - 25), 0.7)


def louvres(canvas: TextureCanvas) -> None:
    opening = within(off_centre(X, 64), 26) * within(off_centre(Y, 64), 24)
    canvas.shade *= 1 + opening * (0.2 - Y % 8 / 8)


def crate(canvas: TextureCanvas) -> None:
    for x, y, _ in cells(64, 64):
        canvas.plate(x, y, 64, 64, 0.4)
        canvas.plate(x + 7, y + 7, 50, 50, 2.4, edge=-0.3)
        canvas.studs(x, y, 64, 64, inset=3)
        canvas.slots(x + 13, y + 13, 4, height=5)
    canvas.ink[:] = within(off_centre(X - Y + 32, 64), 7) * within(off_centre(X, 64), 23)
    canvas.ink *= within(off_centre(Y, 64), 23)


def door(canvas: TextureCanvas) -> None:
    for x, y, _ in cells(64, 128):
        canvas.plate(x + 6, y + 6, 52, 40, 0.7, edge=-0.3)
        canvas.plate(x + 6, y + 82, 52, 40, 0.7, edge=-0.3)
    arrows = within(off_centre(X + off_centre(Y, 128), 16), 3) * within(off_centre(Y, 128), 8)
    canvas.shade *= 1 - 0.8 * within(off_centre(Y, 128), 12)
    canvas.shine(arrows)


def hazard(canvas: TextureCanvas) -> None:
    canvas.ink[:] = within(off_centre(X + Y, 32), 8)


def slabs(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(128, 128):
        canvas.plate(x, y, 128, 128, 0.88 + 0.14 * luck, edge=0.12)
        canvas.studs(x, y, 128, 128, inset=22)
    canvas.shade *= 1 + 0.06 * noise(6, 4) + 0.025 * noise(48, 48)


def blocks(canvas: TextureCanvas) -> None:
    for x, y, luck in cells(64, 32, stagger=0.5):
        canvas.plate(x, y, 64, 32, 0.74 + 0.32 * luck, edge=0.2)
    canvas.shade *= 1 + 0.06 * noise(12, 12)


def trim(canvas: TextureCanvas) -> None:
    for y in range(0, REPEAT, 32):
        canvas.plate(0, y + TRIM_LINE - 4, REPEAT, 8, 0.45, edge=-0.3)
        canvas.light(box(0, y + TRIM_LINE - 2, REPEAT, 4))
        for x in range(24, REPEAT, 64):
            canvas.slots(x, y + 6, 4)


def neon(canvas: TextureCanvas) -> None:
    canvas.light(box(0, 0, REPEAT, REPEAT))


def lamp(canvas: TextureCanvas) -> None:
    canvas.shine(within(off_centre(X, 32), 15) * within(off_centre(Y, 32), 15))


def screen(canvas: TextureCanvas) -> None:
    dice = np.random.default_rng(1)
    for x, y, luck in cells(64, 64):
        canvas.plate(x + 3, y + 3, 58, 58, 0.25, edge=-0.3)
        for step, length in enumerate(dice.integers(8, 46, 8)):
            bars = box(x + 9 + 6 * step, y + 9, 4, length)
            canvas.light(bars if luck < 0.5 else box(x + 9, y + 10 + 6 * step, length, 2))
    canvas.glow *= 0.5


def rings(canvas: TextureCanvas) -> None:
    radius = np.hypot(off_centre(X, 128), off_centre(Y, 128))
    spokes = within(np.abs(off_centre(X, 128) - off_centre(Y, 128)), 6)
    outer = within(np.abs(radius - 52), 4) * (1 - spokes)
    canvas.shade *= 1 - 0.5 * within(radius, 61)
    canvas.shine(outer + within(np.abs(radius - 32), 2) + within(radius, 14))
