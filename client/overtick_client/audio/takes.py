"""Renders a cue's recipe into samples that the mixer can play."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from overtick_client.audio.cues import CUES, Cue
from overtick_client.audio.synth import RATE, Synth, Wave, band

PEAK_STEP_S = 0.02


class Occlusion(IntEnum):
    """How a sound reaches the ear."""

    CLEAR = 0
    BEHIND = 1  # A little dull, as the outer ear makes it, since panning cannot tell front from back.
    MUFFLED = 2


class Take:
    """`peaks[n]` is the most that the samples reach from n steps of PEAK_STEP_S onwards, from 0 to 1."""

    def __init__(self, wave: Wave, loops: bool) -> None:
        self.samples: NDArray[np.int16] = np.repeat((wave * 32767).astype(np.int16)[:, None], 2, axis=1)
        steps = np.maximum.reduceat(np.abs(wave), np.arange(0, len(wave), round(PEAK_STEP_S * RATE)))
        self.peaks: list[float] = [1.0] if loops else np.maximum.accumulate(steps[::-1])[::-1].tolist()


def render(cue: Cue) -> list[list[Take]]:
    """Returns samples by take, then by Occlusion. A loop or a cue with no place has only the clear one."""
    rendered = []
    for number in range(cue.takes):
        wave = cue.recipe(Synth(number))
        wave /= np.abs(wave).max()
        dulled = [band(wave, 1, cutoff).clip(-1, 1) for cutoff in (3800, 700) if cue.range and not cue.loops]
        rendered.append([Take(version, cue.loops) for version in (wave, *dulled)])
    return rendered


def render_named(name: str) -> list[list[Take]]:
    """For a background worker, to which a cue's recipe cannot be sent."""
    return render(CUES[name])
