"""Sound output through SDL's mixer."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame

from overtick.errors import UserError


class SdlAudioDevice:
    def __init__(self, rate_hz: int, channels: int) -> None:
        try:
            with _muted_stderr():  # With no sound card, ALSA prints a dozen lines of its own.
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


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """Drops what C libraries write to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # A windowed program may have none.
            kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield
