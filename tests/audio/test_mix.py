"""What reaches the ears: SDL's own mix, recorded to a file. The listener faces +X, with +Y on the left."""

import time

import numpy as np
import pygame
import pytest

from harness.maps import box
from harness.watcher import Watcher
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.events import Exploded, Fired
from overtick.sim.weapons import ROCKET
from overtick_client.audio import sound as sound_module
from overtick_client.audio.cues import CUES
from overtick_client.audio.sound import Sound
from overtick_client.audio.synth import RATE
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.profile.settings import AudioSettings
from overtick_client.view.scene import Camera

WALL = box((100, -60, 0), (116, 60, 256))
FULL_SCALE = 32767


@pytest.fixture(scope="module")
def watcher():
    watcher = Watcher(WALL)
    watcher.other = watcher.add((0, 300, 24.1))
    return watcher


@pytest.fixture
def record(watcher, tmp_path, monkeypatch):
    """Plays one frame's events to their end. Gives the left and the right samples."""
    file = tmp_path / "sdlaudio.raw"  # On Windows, SDL cannot be given both another name and a delay.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "0")
    needed = (
        "rocket",
        "explosion",
        "accept",
        "cold_wind",
    )  # Synthesising them all for each recording would be slow.
    monkeypatch.setattr(sound_module, "CUES", {name: CUES[name] for name in needed})

    def recording(*events, volumes=(1.0, 1.0, 1.0), menu=None, yaw=0.0):
        sound = Sound(DESKTOP)
        sound.set_volumes(AudioSettings(True, *volumes, ambient=0.0))
        sound.update(watcher.me.match, list(events), Camera(Vec3(0.0, 0.0, 50.0), yaw), 0.0)
        if menu:
            sound.menu(menu)
        while pygame.mixer.get_busy() or not file.stat().st_size:
            time.sleep(0.002)
        sound.close()
        return np.fromfile(file, np.int16).reshape(-1, 2).T.astype(float)

    return recording


def shot_from(watcher, x, y):
    watcher.match.put(watcher.other, (x, y, 24.1))
    watcher.run(0.1)
    return Fired(watcher.other.actor, ROCKET, ZERO)


def blast(x, y):
    return Exploded(0, ROCKET, 0, Vec3(float(x), float(y), 50.0), ZERO)


def loudness(samples):
    return np.sqrt((samples**2).sum(axis=-1))


def treble_share(samples):
    power = np.abs(np.fft.rfft(np.trim_zeros(samples[0]), RATE)) ** 2
    return power[2000:].sum() / power.sum()


@pytest.mark.parametrize(("y", "yaw", "near_ear"), [(300, 0.0, 0), (-300, 0.0, 1), (300, 180.0, 1)])
def test_a_shot_on_the_left_is_louder_on_the_left(watcher, record, y, yaw, near_ear):
    ears = loudness(record(shot_from(watcher, 0, y), yaw=yaw))
    assert ears[near_ear] > 3 * ears[1 - near_ear] > 0


def test_a_far_blast_is_fainter(record):
    near, far = (loudness(record(blast(0, y))).sum() for y in (50, 500))
    assert 0.3 * near < far < 0.8 * near


def test_a_shot_is_dull_from_behind_and_muffled_by_a_wall(watcher, record):
    clear = record(shot_from(watcher, -300, 0), yaw=180.0)
    behind = record(shot_from(watcher, -300, 0))
    walled = record(shot_from(watcher, 300, 0))

    assert treble_share(clear) > 1.5 * treble_share(behind) > 10 * treble_share(walled)
    assert 0 < loudness(walled).sum() < 0.75 * loudness(clear).sum()


def test_off_is_silent(record):
    assert not record(blast(0, 50), menu="accept", volumes=(0.0, 1.0, 1.0)).any()


def test_effects_and_menus_have_a_volume_each(record):
    assert not record(blast(0, 50), volumes=(1.0, 0.0, 1.0)).any()
    assert not record(menu="accept", volumes=(1.0, 1.0, 0.0)).any()
    assert record(menu="accept", volumes=(1.0, 0.0, 1.0)).any()


def test_a_din_is_loud_and_does_not_clip(record):
    assert 0.2 * FULL_SCALE < np.abs(record(*(blast(0, 60 + step) for step in range(60)))).max() < FULL_SCALE


def test_with_no_audio_device_play_is_silent(watcher, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    sound = Sound(DESKTOP)
    sound.set_volumes(AudioSettings(on=False))
    sound.update(watcher.me.match, [blast(0, 50)], Camera(), 0.01)
    sound.menu("accept")
    sound.close()
    assert "playing without sound" in caplog.text
