"""Sound output through SDL's mixer."""

import sys

import pygame

from overtick.errors import UserError
from overtick_client.platform.desktop import sdl
from overtick_client.platform.desktop.console import muted_stderr


class SdlAudioDevice:
    def __init__(self, rate_hz: int, channels: int) -> None:
        # There SDL would wait eight seconds for one to appear. Elsewhere one that is not listed may work.
        if sys.platform == "win32" and sdl.lists_no_audio_device():
            raise UserError("there is no audio device")
        try:
            with muted_stderr():  # With no sound card, ALSA prints a dozen lines of its own.
                pygame.mixer.init(rate_hz, -16, 2, 256, allowedchanges=0)
        except pygame.error as error:
            raise UserError(str(error)) from error
        pygame.mixer.set_num_channels(channels)
        self._channels = [pygame.mixer.Channel(number) for number in range(channels)]

    def load(self, samples: memoryview) -> pygame.mixer.Sound:
        return pygame.mixer.Sound(buffer=samples)

    def play(self, channel: int, clip: pygame.mixer.Sound, loops: bool, left: float, right: float) -> None:
        # A channel starts at full volume, and the device's thread may mix it before it is turned down.
        clip.set_volume(0)
        self._channels[channel].play(clip, loops=-1 if loops else 0)
        self.set_volume(channel, left, right)
        clip.set_volume(1)

    def set_volume(self, channel: int, left: float, right: float) -> None:
        self._channels[channel].set_volume(left, right)

    def is_playing(self, channel: int) -> bool:
        return self._channels[channel].get_busy()

    def stop(self, channel: int) -> None:
        self._channels[channel].stop()

    def close(self) -> None:
        pygame.mixer.quit()
