"""Recorded matches, and playing them."""

from harness.hosting import Hosted
from overtick.files.home import data_dir
from overtick.maps.load import load_level
from overtick.replay.reader import Recording
from overtick_client.replay.playback import Playback


def recording_server(settings='map = "one"', **options):
    return Hosted(f'record = "replays"\n{settings}', **options)


def recorded_files():
    return sorted((data_dir() / "replays").glob("*.otr"))


def playback_of(path):
    recording = Recording(path)
    return Playback(recording, load_level(recording.header.map, recording.map_source()))
