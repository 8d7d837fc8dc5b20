"""Plays takes on SDL's channels: a bounded number at once, and never so loud together that they clip."""

from collections.abc import Hashable
from dataclasses import dataclass

import pygame

from overtick.geom.vec import Vec3
from overtick_client.audio.cues import Cue
from overtick_client.audio.listener import CENTRED, Listener
from overtick_client.audio.synth import RATE
from overtick_client.audio.takes import PEAK_STEP_S, Take

VOICES_MAX = 24
_CEILING = 0.97
_RECOVERY_PER_S = 1.5
_LAG_S = 0.03  # How far the device may be behind the game.


@dataclass
class Voice:
    cue: Cue
    take: Take
    volume: float
    place: Vec3 | None
    key: Hashable = None  # Of a loop's source.
    age_s: float = 0.0
    gains: tuple[float, float] = CENTRED

    def aim(self, listener: Listener) -> None:
        left, right = listener.gains(self.place, self.cue.range) if self.place else CENTRED
        self.gains = left * self.volume, right * self.volume

    def peak(self) -> float:
        """The most that it can still add to the louder ear."""
        peaks = self.take.peaks
        return max(self.gains) * peaks[min(int(max(self.age_s - _LAG_S, 0) / PEAK_STEP_S), len(peaks) - 1)]


class Mixer:
    """Raises pygame.error when there is no audio device."""

    def __init__(self) -> None:
        pygame.mixer.init(RATE, -16, 2, 256, allowedchanges=0)
        pygame.mixer.set_num_channels(VOICES_MAX)
        self.voices: dict[int, Voice] = {}
        self._channels = [pygame.mixer.Channel(number) for number in range(VOICES_MAX)]
        self._loaded: dict[Take, pygame.mixer.Sound] = {}
        self._level = 1.0

    def advance(self, listener: Listener, frame_s: float) -> None:
        """Follows the listener's head, and lets the level recover from the last din."""
        self.voices = {number: v for number, v in self.voices.items() if self._channels[number].get_busy()}
        for voice in self.voices.values():
            voice.age_s += frame_s
            voice.aim(listener)
        self._level = min(self._level + frame_s * _RECOVERY_PER_S, 1.0)
        self._balance()

    def play(self, voice: Voice) -> None:
        """With every channel busy, it replaces the faintest voice, unless it is fainter still."""
        number = next((number for number in range(VOICES_MAX) if number not in self.voices), None)
        if number is None:
            number = min(self.voices, key=lambda busy: self.voices[busy].peak())
            if self.voices[number].peak() >= voice.peak():
                return
            self.stop(number)
        self.voices[number] = voice
        self._balance()
        if voice.take not in self._loaded:
            self._loaded[voice.take] = pygame.mixer.Sound(buffer=voice.take.samples.data)
        sound = self._loaded[voice.take]
        # A channel starts at full volume, and the device's thread may mix it before it is turned down.
        sound.set_volume(0)
        self._channels[number].play(sound, loops=-voice.cue.loops)
        self._set_volume(number)
        sound.set_volume(1)

    def stop(self, number: int) -> None:
        self._channels[number].stop()
        del self.voices[number]

    def close(self) -> None:
        pygame.mixer.quit()

    def _balance(self) -> None:
        """Turns everything down until even all peaks at once would fit."""
        total = sum(voice.peak() for voice in self.voices.values())
        self._level = min(self._level, _CEILING / max(total, _CEILING))
        for number in self.voices:
            self._set_volume(number)

    def _set_volume(self, number: int) -> None:
        left, right = self.voices[number].gains
        self._channels[number].set_volume(left * self._level, right * self._level)
