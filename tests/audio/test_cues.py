"""Which sounds a match calls for, and what each is made of."""

from typing import get_args

import numpy as np
import pytest

from harness.maps import box, entity
from harness.watcher import Watcher
from overtick.geom.vec import ZERO, Vec3
from overtick.sim import events
from overtick.sim.items import ITEMS
from overtick.sim.kinds import Cause, Medal, Signal, Team
from overtick.sim.rules import Rules
from overtick.sim.units import DT
from overtick.sim.weapons import ROCKET, WEAPONS
from overtick_client.audio.cues import CUES
from overtick_client.audio.director import Director
from overtick_client.audio.listener import CENTRED, AudioListener
from overtick_client.audio.mixer import VOICES_MAX, Mixer, Voice
from overtick_client.audio.takes import Occlusion, render
from overtick_client.platform.desktop.system import DESKTOP
from overtick_client.view.scene import Camera


def heard(watcher, seconds, director=None):
    director, requests = director or Director(watcher.me.match), []
    for _ in range(round(seconds / DT / 2)):
        watcher.match.step(2)
        happened, watcher.me.events = watcher.me.events, []
        requests += director.requests(happened, watcher.me.body.eye(), 2 * DT)
    return requests


def test_every_event_has_a_sound():
    watcher = Watcher(*(entity(kind.name, origin=(300, 0, 16)) for kind in ITEMS))
    me, other, at = watcher.me.actor, watcher.add((0, 200, 24.1)).actor, Vec3(0.0, 200.0, 24.0)
    samples = [
        *(events.Fired(other, weapon, at) for weapon in range(len(WEAPONS))),
        *(events.PickedUp(other, item) for item in watcher.me.match.world.items),
        *(events.FlagMoved(other, Team.RED, move) for move in events.FlagMove),
        *(kind(other) for kind in (events.Jumped, events.Splashed, events.Launched, events.Hurt)),
        events.Exploded(other, ROCKET, 0, at, ZERO),
        events.Bounced(other, at),
        events.Landed(other, 400),
        events.Teleported(other, at, ZERO),
        events.Spawned(other, at),
        events.Hit(other, me, 10, Cause(ROCKET), 0, at),
        events.Died(other, me, Cause(ROCKET), at),
        events.HintShown(me, "Mind the gap"),
        events.Reached(me, events.Milestone.CHECKPOINT),
        *(events.Awarded(me, medal) for medal in Medal),
        *(events.Signalled(me, signal, at) for signal in Signal),
    ]
    silent = {events.Announced, events.KillerStatus}
    assert set(map(type, samples)) | silent == {
        *get_args(events.AnyEffect),
        *get_args(events.AnyReliableEvent),
    }
    for event in samples:
        requests = list(Director(watcher.me.match).requests([event], ZERO, 0.0))
        assert requests, event
        assert all(CUES[call.cue].range > 0 or call.place is None for call in requests), event


@pytest.mark.parametrize(("crouch", "steps"), [(False, range(2, 5)), (True, [0])])
def test_a_runners_steps_come_from_where_they_are_and_a_sneak_has_none(crouch, steps):
    watcher = Watcher()
    other = watcher.add((-300, 200, 24.1))
    other.intent.forward, other.intent.crouch = 1, crouch
    places = [call.place for call in heard(watcher, 1.2) if call.cue == "step"]
    assert len(places) in steps
    assert all(place.y == pytest.approx(200, abs=2) for place in places)


def test_a_door_starts_hums_and_halts():
    watcher = Watcher(entity("func_door", box((300, -64, 0), (316, 64, 64)), angle=-1, speed=200))
    watcher.match.put(watcher.me, (270, 0, 24.1))
    assert [*dict.fromkeys(call.cue for call in heard(watcher, 0.8) if call.place)] == [
        "motor",
        "door",
        "halt",
    ]


def test_a_level_in_which_nobody_moves_is_not_silent():
    cues = {call.cue for call in heard(Watcher(), 0.5)}
    assert cues
    assert all(CUES[cue].loops for cue in cues)


def test_the_countdown_counts_three_and_goes():
    watcher = Watcher(rules=Rules(warmup_s=1))
    director = Director(watcher.me.match)
    watcher.add((0, 200, 24.1))
    cues = [call.cue for call in heard(watcher, 8.0, director) if call.cue in ("count", "go")]
    assert cues == ["count", "count", "count", "go"]


def test_every_sound_is_its_own_and_ends_without_a_click():
    takes = {name: render(cue)[0][Occlusion.CLEAR].samples[:, 0] / 32767 for name, cue in CUES.items()}
    assert len({samples.tobytes() for samples in takes.values()}) == len(CUES)
    for name, samples in takes.items():
        assert np.abs(samples).max() == pytest.approx(1, abs=0.01), name
        seam = abs(samples[-1] - samples[0] * CUES[name].loops)
        assert seam <= (np.abs(np.diff(samples)).max() if CUES[name].loops else 0.01), name


def test_past_the_voice_limit_a_loud_sound_replaces_the_faintest_and_a_fainter_is_dropped():
    mixer, cue = Mixer(DESKTOP.open_audio), CUES["motor"]
    take = render(cue)[0][Occlusion.CLEAR]
    for gain in [*range(2, 2 + VOICES_MAX), 99, 1]:
        voice = Voice(cue, take, gain / 100, None)
        voice.advance(AudioListener(Camera()), 0.0)
        mixer.play(voice)
    gains = sorted(round(voice.left / CENTRED[0] * 100) for voice in mixer.voices.values())
    mixer.close()
    assert gains == [*range(3, 2 + VOICES_MAX), 99]
