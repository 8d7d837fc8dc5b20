"""Synthesised ambience: beds of wind, machinery and water, each a few seconds that loop without a seam."""

import numpy as np

from overtick_client.audio.synth import RATE, Synth, Wave

LOOP_S = 6
_TURN = np.arange(LOOP_S * RATE, dtype=np.float32) * np.float32(2 * np.pi / (LOOP_S * RATE))


def _swell(times: int, depth: float, phase: float = 0.0) -> Wave:
    swell: Wave = 1 - depth * (0.5 + 0.5 * np.sin(times * _TURN + phase))
    return swell


def _hum(pitch: int) -> Wave:
    hum: Wave = np.sin(_TURN.astype(np.float64) * (pitch * LOOP_S))
    return hum


def _with(bed: Wave, *accents: tuple[float, Wave]) -> Wave:
    """Adds sounds at these times. One that runs past the end goes on at the start."""
    for time_s, wave in accents:
        bed[(round(time_s * RATE) + np.arange(len(wave))) % len(bed)] += wave
    return bed


def breeze(s: Synth) -> Wave:
    air = s.noise(LOOP_S, 120, 700) * _swell(1, 0.6) + 0.25 * s.noise(LOOP_S, 1200, 4000) * _swell(2, 0.9, 1)
    chirps = [(at, 0.5 * s.tone(pitch, pitch * 1.3, 0.018, 0.01)) for at, pitch in _BIRD]
    return _with(air, *chirps)


_BIRD = [(1.1, 2900), (1.24, 3200), (1.38, 2900), (4.3, 3600), (4.41, 3500)]


def cold_wind(s: Synth) -> Wave:
    howl = 0.7 * s.noise(LOOP_S, 520, 560) * _swell(1, 0.95, 2) + s.noise(LOOP_S, 70, 330) * _swell(2, 0.5)
    return _with(howl, (2.2, 0.22 * s.bell(26, 0.4)), (5.0, 0.16 * s.bell(31, 0.4)))


def machinery(s: Synth) -> Wave:
    plant = s.noise(LOOP_S, 40, 220) * _swell(9, 0.3) + 0.7 * _hum(55) + 0.25 * _hum(111) * _swell(3, 0.8)
    hammers = [(at, s.room(s.clang(pitch, 0.12), 0.25, 0.8)) for at, pitch in ((0.7, 140), (3.9, 180))]
    return _with(plant, *hammers, (2.3, 0.8 * s.hiss(1500, 6000, 0.22, attack=0.15)))


def furnace(s: Synth) -> Wave:
    roar = s.noise(LOOP_S, 30, 160) * _swell(1, 0.4) + 0.3 * s.noise(LOOP_S, 300, 900) * _swell(3, 0.7)
    return _with(roar, *((n * 0.73 % LOOP_S, 0.9 * s.hiss(1500, 7000, 0.004)) for n in range(13)))


def station(s: Synth) -> Wave:
    chord = _hum(49) + 0.6 * _hum(74) * _swell(1, 0.7) + 0.3 * _hum(147) * _swell(2, 0.9, 2)
    return _with(chord + 0.3 * s.noise(LOOP_S, 200, 1200), (3.0, 0.25 * s.room(s.bell(22, 0.05), 0.3, 0.9)))


def _bubbles(s: Synth, pitch: float, decay: float) -> list[tuple[float, Wave]]:
    pitches = [pitch * (1 + n * 0.37 % 0.8) for n in range(14)]
    return [(n * 1.61 % LOOP_S, 1.5 * s.tone(p, p * 2, decay)) for n, p in enumerate(pitches)]


def lava(s: Synth) -> Wave:
    return _with(s.noise(LOOP_S, 40, 260) * _swell(4, 0.5), *_bubbles(s, 70, 0.05))


def water(s: Synth) -> Wave:
    return _with(s.noise(LOOP_S, 400, 2600) * _swell(3, 0.7) * _swell(7, 0.4), *_bubbles(s, 520, 0.012))


def underwater(s: Synth) -> Wave:
    return _with(s.noise(LOOP_S, 30, 180) * _swell(2, 0.4), *_bubbles(s, 190, 0.02))
