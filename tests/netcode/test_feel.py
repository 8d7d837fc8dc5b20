"""Prediction, interpolation and the clocks, over bad links."""

import itertools
import statistics

import pytest

from harness.scenes import FLOOR, face_off, hall
from harness.stepper import ROUGH, Stepper
from overtick.geom.vec import Vec3
from overtick.net.link import Conditions
from overtick.protocol.messages import Pause
from overtick.sim.events import Fired, Jumped
from overtick_client.swarm.scripted_player import ScriptedPlayer

AWFUL = Conditions(0.06, 0.02, loss_ratio=0.2, burst_length=3.0, reorder_ratio=0.1, duplicate_ratio=0.1)
MONTH_TICKS = 31 * 86_400 * 128


def roam(client):
    fighter = ScriptedPlayer(client.actor, peaceful=True)
    client.script = lambda client: fighter.intent(client.match)


def count_ticks(client):
    """Returns a list that grows by one for each tick that the client runs."""
    ticks = []
    client.script = lambda client: ticks.append(1) or client.intent
    return ticks


@pytest.mark.parametrize("frame_ticks", [1, 2, 4])
@pytest.mark.parametrize("first_tick", [0, MONTH_TICKS, 2**32 - 1000])
def test_a_lone_client_is_hardly_ever_corrected_however_long_the_server_has_run(frame_ticks, first_tick):
    match = Stepper(hall(), tick=first_tick)
    client = match.join(conditions=ROUGH, frame_ticks=frame_ticks)
    roam(client)
    match.step(3000)
    assert len(client.saw(Jumped)) > 5
    assert client.match.prediction.corrections <= 3


def test_the_client_ends_up_exactly_where_the_server_says_on_an_awful_link():
    match = Stepper(hall())
    client = match.join(conditions=AWFUL)
    start = client.body.position
    roam(client)
    match.run(10)
    client.script = None
    match.run(3)
    assert client.match.body.position == client.body.position != start
    assert max(match.sent) <= 1200


def test_a_key_moves_the_player_before_the_server_has_heard_of_it():
    match = Stepper(hall())
    client = match.join(conditions=ROUGH)
    match.run(0.5)
    client.intent.jump = True
    match.step(3)
    assert (client.match.body.velocity.z > 0, client.body.velocity.z) == (True, 0)


def test_the_lead_starts_generous_settles_and_follows_the_link_at_two_percent():
    match = Stepper(hall())
    client = match.join()
    first, paces = client.match.lead.ticks, set()
    match.run(8)
    settled = client.match.lead.ticks
    assert first > 5 > settled > 1
    assert client.session.pace == 1
    client.conditions.delay_s = 0.03
    for _ in range(8 * 128):
        match.step()
        paces.add(client.session.pace)
    assert client.match.lead.ticks - settled == pytest.approx(0.06 * 128, abs=2)
    assert paces - {0.98} == {1.0, 1.02}


def test_jitter_and_loss_lengthen_the_lead_and_the_interpolation_delay():
    match = Stepper(hall())
    steady, shaky = match.join(conditions=Conditions(0.06)), match.join(conditions=AWFUL)
    match.run(6)
    assert shaky.match.lead.ticks > steady.match.lead.ticks + 4
    assert shaky.match.view_clock.delay_ticks > steady.match.view_clock.delay_ticks + 3


def test_a_correction_is_taken_at_once_and_shown_gradually():
    match, client, _ = face_off()
    client.body.position = Vec3(0.0, 40.0, FLOOR)
    match.until(lambda: client.match.body.position.y == 40)
    drawn = [client.match.position().y]
    for _ in range(64):
        match.step()
        drawn.append(client.match.position().y)
    assert drawn == sorted(drawn)
    assert drawn[0] < 6
    assert drawn[-1] == pytest.approx(40, abs=0.05)


def test_the_labs_switches_show_the_raw_thing():
    match, client, other = face_off(conditions=Conditions(0.075))
    switches = client.session.switches
    switches.smoothing = switches.interpolation = switches.prediction = False
    client.intent.side = other.intent.side = 1.0
    match.run(1)
    assert client.match.position().distance(client.match.server_position()) < 3
    assert client.match.position().distance(client.match.body.position) > 40
    newest = client.match.interpolation.first_pose_from(other.actor, client.match.confirmed.tick)
    assert client.match.remote_poses[other.actor].position.distance(newest.position) < 1e-6


def test_another_player_moves_evenly_despite_jitter_and_loss():
    match, watcher, runner = face_off(conditions=ROUGH)
    match.put(runner, (300, -950, FLOOR), yaw=90.0)
    runner.intent.forward = 1.0
    match.run(1.5)
    path = []
    for _ in range(400):
        match.step()
        path.append(watcher.match.remote_poses[runner.actor].position.y)
    strides = [after - before for before, after in itertools.pairwise(path)]
    assert statistics.mean(strides) == pytest.approx(2.5, abs=0.05)
    assert 2.1 < min(strides) <= max(strides) < 2.9


def test_in_an_outage_others_run_on_briefly_and_then_stand_and_so_does_the_silent_player():
    match, watcher, runner = face_off()
    watcher.intent.side = runner.intent.side = 1.0
    match.run(0.5)
    last_known, last_heard = runner.body.position, watcher.body.position
    watcher.conditions.outage = True
    match.run(1)
    assert 5 < watcher.match.remote_poses[runner.actor].position.distance(last_known) < 20
    assert 30 < watcher.body.position.distance(last_heard) < 120
    assert watcher.body.velocity.length() == 0


def test_a_respawn_is_never_drawn_as_a_journey():
    match, watcher, other = face_off()
    other.vitals.health, seen = 0, set()
    for _ in range(300):
        match.step()
        seen.add(round(watcher.match.remote_poses[other.actor].position.x))
        assert other.previous.at.distance(other.position.at) < 5
    assert seen in ({300, 900}, {300, -900})


@pytest.mark.parametrize("side", ["client", "server"])
@pytest.mark.parametrize("conditions", [Conditions(), ROUGH])
def test_after_a_freeze_play_resumes_at_normal_speed_with_no_burst_of_shots(side, conditions):
    match = Stepper(hall())
    client = match.join(conditions=conditions)
    ticks = count_ticks(client)
    client.intent.fire = True
    match.run(2)
    frozen = client if side == "client" else match
    frozen.frozen = True
    match.run(2)
    frozen.frozen = False
    match.events.clear()
    client.events.clear()
    match.run(1)
    assert len(match.saw(Fired)) <= 11 + 3 * (side == "server")
    assert len(client.saw(Fired)) <= 12
    ticks.clear()
    match.events.clear()
    corrections = client.match.prediction.corrections
    match.run(1)
    assert len(ticks) == pytest.approx(128, abs=3)
    assert len(match.saw(Fired)) == pytest.approx(10, abs=1)
    assert (client.status, client.match.prediction.corrections) == ("playing", corrections)


def test_own_sounds_and_shots_come_once_however_often_they_are_replayed():
    match, client, _ = face_off(conditions=ROUGH)
    client.intent.yaw, client.intent.jump, client.intent.fire = 90.0, True, True
    for _ in range(40):
        client.body.position = client.body.position + Vec3(1.0, 0.0, 0.0)
        match.step(10)
    client.intent.jump = client.intent.fire = False
    match.run(1)
    assert client.match.prediction.corrections > 30
    for kind in (Fired, Jumped):
        assert len(client.saw(kind)) == len(match.saw(kind))


@pytest.mark.parametrize(
    ("local", "players", "stops"), [(True, 1, True), (True, 2, False), (False, 1, False)]
)
def test_only_a_local_match_with_one_person_pauses(local, players, stops):
    match = Stepper(hall(), local=local)
    client, *_ = [match.join() for _ in range(players)]
    client.session.send(Pause(True))
    match.step(8)
    tick = match.world.tick
    match.run(11)
    assert (match.world.tick == tick, client.session.paused, client.session.pace == 0) == (stops,) * 3
    client.session.send(Pause(False))
    client.intent.jump = True
    match.run(0.3)
    assert client.body.position.z > FLOOR + 20


def test_a_player_can_move_even_at_two_and_a_half_frames_a_second():
    match = Stepper(hall())
    client = match.join()
    match.put(client, (-900, 0, FLOOR))
    client.frame_ticks, client.intent.forward = 51, 1.0
    match.run(8)
    assert client.body.position.x > -700


@pytest.mark.parametrize("lost_from_s", [0.0, 0.15, 0.3])
def test_a_lost_request_in_the_handshake_does_not_lengthen_the_first_lead(lost_from_s):
    match = Stepper(hall())
    client = match.connect(conditions=Conditions(delay_s=0.075))
    match.run(lost_from_s)
    client.conditions.loss_ratio = 1.0
    match.run(0.2)
    client.conditions.loss_ratio = 0.0
    match.until(lambda: client.match)
    assert client.match.lead.target_ticks == pytest.approx(0.15 * 128 + 6, abs=2)


def test_a_frame_sends_its_commands_before_it_presents_and_so_before_its_clock_can_jump():
    match = Stepper(hall())
    client = match.join()
    client.frozen = True
    match.run(1)
    ran, sent = [], []
    client.script = lambda client: ran.append(client.match.world.tick + 1) or client.intent
    client.up.send = lambda *_: sent.append(client.match.world.tick)
    client.frame(match.now_s)
    assert len(ran) == 32
    assert sent[0] == ran[-1] < client.match.world.tick
