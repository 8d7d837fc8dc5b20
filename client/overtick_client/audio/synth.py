"""The synthesiser that every sound is made with. Times are in seconds, and pitches in hertz."""

import numpy as np
from numpy.typing import NDArray

RATE = 48000
Wave = NDArray[np.float64]

_RING_DECAYS = 6.0  # A layer lasts this many of its decay times, and ends 52 dB down.


class Synth:
    """Makes one take (variation) of a sound. Each take has its own noise and a slightly different pitch."""

    def __init__(self, take: int) -> None:
        self._random = np.random.default_rng(take)
        self._tuning = 1 + (0.0, 0.05, -0.045, 0.02)[take % 4]

    def tone(self, start: float, end: float, decay: float, attack: float = 0.002, rasp: float = 0.0) -> Wave:
        """A struck sine that slides between two pitches. `rasp` adds overtones, which die away first."""
        time = _time(decay, attack)
        pitch = (end + (start - end) * np.exp(-time / (decay * 0.6 + attack))) * self._tuning
        phase = np.cumsum(pitch) * (2 * np.pi / RATE)
        overtones = rasp * np.exp(-time / decay / 2) * np.sin(phase)
        return np.sin(phase + overtones) * _envelope(time, decay, attack)

    def hiss(self, low: float, high: float, decay: float, attack: float = 0.001) -> Wave:
        """A burst of noise between two pitches."""
        time = _time(decay, attack)
        noise = band(self._random.standard_normal(len(time)), low * self._tuning, high * self._tuning)
        return noise / (2.5 * float(noise.std())) * _envelope(time, decay, attack)

    def clang(self, pitch: float, decay: float) -> Wave:
        """Struck metal, whose overtones are not harmonics."""
        ratios = (1.0, 1.59, 2.31, 3.43, 4.87)
        return mix(*(self.tone(pitch * r, pitch * r, decay / r**0.7, 0.0005) / r / 2 for r in ratios))

    def bell(self, note: float, decay: float = 0.12) -> Wave:
        """A glassy note, in semitones above A at 440 Hz."""
        pitch = 440 * 2 ** (note / 12)
        shimmer = self.tone(pitch * 2.004, pitch * 2.004, decay * 0.6)
        return mix(self.tone(pitch, pitch, decay, rasp=0.7), 0.3 * shimmer)

    def tune(self, notes: tuple[float, ...], step: float, decay: float = 0.12) -> Wave:
        return mix(*(after(step * place, self.bell(note, decay)) for place, note in enumerate(notes)))

    def noise(self, seconds: int, low: float, high: float) -> Wave:
        """Steady noise between two pitches, which loops without a click."""
        noise = band(self._random.standard_normal(seconds * RATE), low, high, size=seconds * RATE)
        return noise / float(noise.std())

    def drone(self, pitch: int, low: float, high: float, noisiness: float) -> Wave:
        """One second of motor and wind, which loops without a click."""
        phase = np.arange(RATE) * (2 * np.pi * pitch / RATE)
        return np.sin(phase + 1.5 * np.sin(2 * phase)) + self.noise(1, low, high) * noisiness

    def room(self, wave: Wave, decay: float, wetness: float = 0.3) -> Wave:
        """Adds a hall's reverb, by convolution."""
        echo = after(0.02, self.hiss(150, 3500, decay, 0.01))
        size = _fast_size(len(wave) + len(echo))
        wet = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echo, size))[: len(wave) + len(echo)]
        return mix(wave, wet * (wetness * float(np.abs(wave).max() / np.abs(wet).max())))


def mix(*layers: Wave) -> Wave:
    total = np.zeros(max(len(layer) for layer in layers))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def after(delay: float, wave: Wave) -> Wave:
    return np.concatenate([np.zeros(round(delay * RATE)), wave])


def driven(wave: Wave, amount: float) -> Wave:
    """Soft saturation, which gives a blast its weight."""
    return np.tanh(wave * amount)


def band(wave: Wave, low: float, high: float, size: int = 0) -> Wave:
    """A band-pass filter between two pitches, which falls 12 dB an octave outside them."""
    size = size or _fast_size(len(wave))
    pitch = np.fft.rfftfreq(size, 1 / RATE) + 1e-3
    gain = 1 / (1 + (low / pitch) ** 2) / (1 + (pitch / high) ** 2)
    return np.fft.irfft(np.fft.rfft(wave, size) * gain, size)[: len(wave)]


def _fast_size(length: int) -> int:
    return 1 << (length + 256).bit_length()


def _time(decay: float, attack: float) -> Wave:
    return np.arange(round((attack + decay * _RING_DECAYS) * RATE)) / RATE


def _envelope(time: Wave, decay: float, attack: float) -> Wave:
    fall = np.exp(-np.maximum(time - attack, 0) / decay)
    shape: Wave = np.minimum(time / attack, 1) * (fall - fall[-1])
    return shape
