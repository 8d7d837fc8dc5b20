"""The mixer: plays a bounded number of voices, with voice stealing and a limiter against clipping."""

from collections.abc import Callable, Hashable
from typing import Final

from overtick.geom.vec import Vec3
from overtick_client.audio.cues import Cue
from overtick_client.audio.listener import CENTRED, AudioListener
from overtick_client.audio.synth import RATE
from overtick_client.audio.takes import PEAK_STEP_S, Take
from overtick_client.platform.interface import AudioDevice

VOICES_MAX: Final = 24
_CEILING: Final = 0.97
_RECOVERY_PER_S: Final = 1.5
_HEADROOM: Final = 0.97
_LAG_S: Final = 0.03  # How far the device may be behind the game.


class Voice:
    """One playing sound. `key` identifies a loop's source, and `peak` is the loudest that it can still be."""

    def __init__(self, cue: Cue, take: Take, volume: float, place: Vec3 | None, key: Hashable = None) -> None:
        self.take: Final = take
        self.loops: Final = cue.loops
        self.key: Final = key
        self.place = place
        self.left = self.right = self.peak = 0.0
        self.set_left = self.set_right = -1.0  # The volumes that the device has.
        self._range: Final = cue.range
        self._peaks: Final = take.peaks
        self.volume = volume
        self._age_s = -_LAG_S

    def advance(self, listener: AudioListener, frame_s: float) -> None:
        self._age_s += frame_s
        left, right = CENTRED if self.place is None else listener.gains(self.place, self._range)
        self.left, self.right = left * self.volume, right * self.volume
        step = min(int(max(self._age_s, 0.0) / PEAK_STEP_S), len(self._peaks) - 1)
        self.peak = max(self.left, self.right) * self._peaks[step]


class Mixer:
    def __init__(self, open_audio: Callable[[int, int], AudioDevice]) -> None:
        """Raises UserError if there is no audio device."""
        self._device = open_audio(RATE, VOICES_MAX)
        self.voices: dict[int, Voice] = {}
        self._loaded: dict[Take, object] = {}
        self._level = 1.0

    def advance(self, listener: AudioListener, frame_s: float) -> None:
        """Pans each voice for the listener's position, and lets the limiter's level recover."""
        self.voices = {number: v for number, v in self.voices.items() if self._device.is_playing(number)}
        for voice in self.voices.values():
            voice.advance(listener, frame_s)
        self._level = min(self._level + frame_s * _RECOVERY_PER_S, 1.0)
        self._balance()

    def play(self, voice: Voice) -> None:
        """Starts a voice. If every channel is busy, it replaces the faintest voice, unless it is fainter."""
        number = next((number for number in range(VOICES_MAX) if number not in self.voices), None)
        if number is None:
            number = min(self.voices, key=lambda busy: self.voices[busy].peak)
            if self.voices[number].peak >= voice.peak:
                return
            self.stop(number)
        self.voices[number] = voice
        self._balance()
        if voice.take not in self._loaded:
            self._loaded[voice.take] = self._device.load(voice.take.samples.data)
        self._device.play(number, self._loaded[voice.take], voice.loops, voice.set_left, voice.set_right)

    def stop(self, number: int) -> None:
        self._device.stop(number)
        del self.voices[number]

    def close(self) -> None:
        self._device.close()

    def _balance(self) -> None:
        """The limiter: turns every voice down until even all their peaks at once would not clip."""
        total = sum([voice.peak for voice in self.voices.values()], 0.0)
        self._level = min(self._level, _CEILING / max(total, _CEILING))
        for number, voice in self.voices.items():
            left, right = voice.left * self._level, voice.right * self._level
            # A call to the device costs, so a volume stays while it is just under the one wanted.
            if not (_is_enough(voice.set_left, left) and _is_enough(voice.set_right, right)):
                voice.set_left, voice.set_right = left * _HEADROOM, right * _HEADROOM
                self._device.set_volume(number, voice.set_left, voice.set_right)


def _is_enough(volume: float, wanted: float) -> bool:
    return wanted * _HEADROOM * _HEADROOM <= volume <= wanted
