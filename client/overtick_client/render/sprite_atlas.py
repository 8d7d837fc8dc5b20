"""The sprite atlas: one row of cells. Red is tinted light, green is white-hot light, and alpha is opacity."""

import numpy as np
from numpy.typing import NDArray

from overtick_client.view import sprites

_CELL = 64
_Field = NDArray[np.float64]


def sprite_atlas() -> NDArray[np.uint8]:
    cells = _shapes()
    tinted, hot, cover = (np.hstack([cells[shape][part] for shape in sorted(cells)]) for part in range(3))
    return (np.clip(np.dstack([tinted, hot, 0 * hot, cover]), 0, 1) * 255).astype(np.uint8)


def _shapes() -> dict[int, tuple[_Field, _Field, _Field]]:
    y, x = np.mgrid[-1 : 1 : _CELL * 1j, -1 : 1 : _CELL * 1j]
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    none = 0 * radius
    lumps = _lumps(x, y)
    glow = _fall(radius, 0, 1) ** 2
    rays = _fall(radius * (1 + 2.4 * np.abs(np.sin(2.5 * angle)) ** 0.6), 0, 1)
    puff = _fall(radius + 0.3 * lumps, 0.45, 0.8) * _fall(radius, 0.8, 1)
    ring = _fall(np.abs(radius - 0.88), 0, 0.1)
    inside = _fall(radius, 0.85, 0.95)
    streak = _fall(np.hypot(y, np.maximum(np.abs(x) - 0.4, 0) / 0.6), 0, 1)
    across = _fall(np.abs(y), 0, 1)
    dash = across * (x + 1) / 2 * _fall(x, 0.85, 1)
    burn = _fall(radius + 0.22 * lumps, 0.1, 0.8) * _fall(radius, 0.8, 1)
    return {
        sprites.GLOW: (glow, glow**5, glow),
        sprites.FLARE: (rays + 0.5 * glow, rays**3, none),
        sprites.FIRE: (puff * (0.85 - 0.3 * lumps), puff * _fall(radius + 0.5 * lumps, 0, 0.7), puff),
        sprites.SMOKE: (puff * (0.75 - 0.2 * lumps + 0.2 * y), none, puff),
        sprites.RING: (ring + 0.3 * inside * radius**4, 0.5 * ring**4, none),
        sprites.BUBBLE: (
            inside * (0.04 + radius**5) + 0.25 * inside * radius * _honeycomb(x, y),
            0.4 * ring**3,
            none,
        ),
        sprites.SPARK: (streak, streak**3, none),
        sprites.BEAM: (across**1.5, across**8, across**2),
        sprites.TRACER: (dash, dash**3, none),
        sprites.SHADOW: (_fall(radius, 0.1, 1), none, _fall(radius, 0.25, 1)),
        sprites.SCORCH: (_fall(radius + 0.3 * lumps, 0, 0.5), none, burn),
        sprites.HALO: (ring + 0.35 * inside * radius**3, 0.4 * ring**4, none),
    }


def _fall(value: _Field, start: float, end: float) -> _Field:
    """A reversed smoothstep: 1 up to `start`, easing to 0 at `end`."""
    left = np.clip((end - value) / (end - start), 0, 1)
    eased: _Field = left * left * (3 - 2 * left)
    return eased


def _lumps(x: _Field, y: _Field) -> _Field:
    """Cloudy noise, mostly within ±1."""
    random = np.random.default_rng(6)
    total = 0 * x
    for frequency in np.geomspace(4, 18, 14):
        heading, phase = random.uniform(0, 2 * np.pi, 2)
        total += np.sin(frequency * (x * np.cos(heading) + y * np.sin(heading)) + phase) * 1.3 / frequency
    return total


def _honeycomb(x: _Field, y: _Field) -> _Field:
    waves = sum(np.cos(19 * (x * np.cos(a) + y * np.sin(a))) for a in np.radians([0, 60, 120]))
    return _fall(np.asarray(waves), -1.1, -0.6)
