"""Sound output through WebAudio."""

import time
from math import inf
from typing import Any

from overtick_client.platform.web.page import Speakers

_BYTES_PER_SAMPLE = 4


class WebAudioDevice:
    """It keeps each channel's state itself, as the mixer asks in every frame and calls to the page cost."""

    def __init__(self, speakers: Speakers, rate_hz: int, channels: int) -> None:
        self._speakers, self._rate_hz = speakers, rate_hz
        self._ends_s = [0.0] * channels
        self._volumes = [(0.0, 0.0)] * channels

    def load(self, samples: memoryview) -> tuple[Any, float]:
        return self._speakers.load(samples, self._rate_hz), samples.nbytes / _BYTES_PER_SAMPLE / self._rate_hz

    def play(self, channel: int, clip: tuple[Any, float], loops: bool, left: float, right: float) -> None:
        buffer, length_s = clip
        self.set_volume(channel, left, right)
        self._speakers.play(channel, buffer, loops)
        self._ends_s[channel] = inf if loops else time.monotonic() + length_s

    def set_volume(self, channel: int, left: float, right: float) -> None:
        if (left, right) != self._volumes[channel]:
            self._volumes[channel] = left, right
            self._speakers.volume(channel, left, right)

    def is_playing(self, channel: int) -> bool:
        return time.monotonic() < self._ends_s[channel]

    def stop(self, channel: int) -> None:
        self._ends_s[channel] = 0.0
        self._speakers.stop(channel)

    def close(self) -> None:
        for channel in range(len(self._ends_s)):
            self.stop(channel)
