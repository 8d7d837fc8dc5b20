"""Easing that looks the same at every frame rate."""

from math import exp, sin, tau


def ease_factor(rate_hz: float, frame_s: float) -> float:
    """Exponential smoothing: how much of a gap to close in this frame, to shrink it by e at `rate_hz`."""
    return 1.0 - exp(-rate_hz * frame_s)


def mix(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def smoothstep(value: float) -> float:
    """Smoothstep from 0 to 1."""
    value = clamp(value, 0.0, 1.0)
    return value * value * (3.0 - 2.0 * value)


def blink(time_s: float) -> float:
    """Pulses from 0 to 1 and back three times a second: any faster can bring on seizures."""
    return smoothstep(0.5 + 1.5 * sin(tau * 3.0 * time_s))


def turn(start: float, end: float) -> float:
    """The shortest signed turn between two angles, in degrees."""
    return (end - start + 180.0) % 360.0 - 180.0
