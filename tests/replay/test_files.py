"""The kept recording, the command, and files that are cut, altered, huge or foreign."""

import json
import random
import sys
import tracemalloc
import zlib
from pathlib import Path

import pytest
from msgspec.structs import replace

from harness.recordings import playback_of
from overtick.errors import UserError
from overtick.replay import format as fmt
from overtick.replay.facts import read_events, read_outcome
from overtick.replay.reader import Recording
from overtick.replay.segments import Segments
from overtick_client.replay.playback import CameraMode
from overtick_server.replaytool import main

# Format 1. It must never be made again: it stands for the recordings that people have.
KEPT = Path(__file__).with_name("version-1.otr")


@pytest.fixture
def tool(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["overtick-replay", *map(str, arguments)])
        monkeypatch.setattr("signal.signal", lambda *_: None)
        return main(), *capsys.readouterr()

    return run


def read_all(path):
    segments = Segments(Recording(path))
    segments.recording.map_source()
    return read_outcome(segments), list(read_events(segments))


def watch_all(path):
    playback = playback_of(path)
    playback.watch(CameraMode.EYES, 1)
    while not playback.is_paused:
        playback.play(0.5)
        playback.match.projectiles()
    return playback


def test_the_kept_recording_still_plays_and_reads(tool):
    facts = json.loads(tool("info", KEPT, "--json")[1])
    assert (facts["map"], facts["mode"], facts["duration_s"], facts["winner"]) == ("one", "dm", 15.5, "Relay")
    assert [(each["name"], each["score"], each["kills"], each["deaths"]) for each in facts["players"]] == [
        ("Relay", 3, 3, 2),
        ("Gamma", 2, 2, 1),
        ("Yotta", 2, 2, 2),
        ("Ada", 0, 0, 2),
    ]
    assert watch_all(KEPT).match.position().xyz() == (57.5, 183.375, 24.0625)
    events = [json.loads(line) for line in tool("events", KEPT)[1].splitlines()]
    assert sum(each["event"] == "Died" for each in events) == sum(each["deaths"] for each in facts["players"])


def test_a_clip_has_just_its_seconds_and_overwrites_nothing(tool, tmp_path):
    clip = tmp_path / "clip.otr"
    assert tool("cut", KEPT, clip, "--from", "0:06", "--to", "9.5")[0] == 0
    assert Recording(clip).duration_s == 3.5
    inside = [each | {"t": each["t"] - 6} for each in read_all(KEPT)[1] if 6 <= each["t"] <= 9.5]
    assert read_all(clip)[1] == inside != []
    assert tool("cut", KEPT, clip) == (1, "", f"overtick-replay: {clip} exists already.\n")


def test_a_file_that_is_cut_anywhere_plays_up_to_the_cut_or_says_so(tmp_path):
    whole, path, events, durations = KEPT.read_bytes(), tmp_path / "cut.otr", read_all(KEPT)[1], set()
    for length in random.Random(1).sample(range(len(whole)), 120):
        path.write_bytes(whole[:length])
        try:
            found, refusal = read_all(path)[1], ""
        except UserError as error:
            found, refusal = [], str(error)
        assert found == events[: len(found)]
        assert not refusal or "cut short" in refusal or "not an Overtick replay" in refusal
        durations |= set() if refusal else {Recording(path).duration_s}
    assert len(durations) > 2


def test_an_altered_byte_is_refused_or_changes_nothing(tmp_path):
    whole, path, expected, refused = KEPT.read_bytes(), tmp_path / "altered.otr", read_all(KEPT), 0
    for seed in range(120):
        chance, altered = random.Random(seed), bytearray(whole)
        altered[chance.randrange(len(whole))] ^= chance.randrange(1, 256)
        path.write_bytes(altered)
        try:
            assert read_all(path) == expected, seed
        except UserError:
            refused += 1
    assert refused > 100


def test_forged_contents_under_right_checksums_never_raise_anything_else(tmp_path):
    kept, path, outcomes = Recording(KEPT), tmp_path / "forged.otr", set()
    for seed in range(80):
        chance, chunk = random.Random(seed), kept.chunk(1)

        def forged(data, chance=chance):
            at = chance.randrange(len(data))
            return data[:at] + chance.randbytes(chance.randrange(1, 4)) + data[at + chance.randrange(3) :]

        field = chance.choice(["keyframe", "updates", "events", "tracks"])
        tracks = [replace(track, samples=forged(track.samples)) for track in chunk.tracks]
        chunk = replace(chunk, **{field: tracks if field == "tracks" else forged(getattr(chunk, field))})
        encoder = fmt.ReplayEncoder()
        path.write_bytes(encoder.start(kept.header, kept.map_source()) + encoder.add(kept.entries[1], chunk))
        try:
            read_all(path)
            outcomes.add(watch_all(path).is_paused)
        except UserError as error:
            outcomes.add("is damaged" in str(error) and "refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not an Overtick replay"),
        (b"PK\3\4" + bytes(99), "not an Overtick replay"),
        (b"OTREPLAY\0\2" + bytes(99), "Update Overtick"),
        (b"OTREPLAY\0\1H\xff\xff\xff\xff" + bytes(99), "over its limit"),
        (b"OTREPLAY\0\1" + fmt.record(fmt.HEADER, bytes(50 << 20)), "over its limit"),
        (b"OTREPLAY\0\1" + fmt.record(fmt.HEADER, b"\x81\xa1x" + b"\x91" * 60000), "malformed header"),
        (zlib.compress(b"OTREPLAY"), "not an Overtick replay"),
    ],
    ids=range(7),
)
def test_huge_and_foreign_files_are_refused_in_little_memory(tool, tmp_path, content, complaint):
    path = tmp_path / "odd.otr"
    with path.open("wb") as file:
        file.write(content)
        file.truncate(1 << 28)
    tracemalloc.start()
    status, _, said = tool("info", path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, complaint in said, peak < 2 << 20) == (1, True, True), said
