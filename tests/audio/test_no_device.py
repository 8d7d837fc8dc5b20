"""Starting on a machine with no sound card."""

import os

import pygame

from overtick_client.audio.sound import Sound
from overtick_client.platform.desktop.system import DESKTOP


def test_what_the_sound_system_prints_stays_off_the_screen(monkeypatch, capfd):
    def complain(*_, **__):
        os.write(2, b"ALSA lib confmisc.c:855:(parse_card) cannot find card '0'\n")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", complain)
    Sound(DESKTOP).close()
    os.write(2, b"later")

    assert capfd.readouterr().err == "later"
