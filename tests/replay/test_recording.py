"""What a server records, and that a replay shows the same."""

import pytest

from harness.hosting import play_out
from harness.recordings import playback_of, recorded_files, recording_server
from harness.scenes import FLOOR, arm
from overtick.files.home import data_dir
from overtick.geom.angles import direction, pitch_from_degrees, yaw_from_degrees
from overtick.geom.vec import Vec3
from overtick.net.link import Conditions
from overtick.protocol.payloads import COMPONENT_TYPES
from overtick.replay.facts import read_outcome
from overtick.replay.reader import Recording
from overtick.replay.segments import Segments
from overtick.sim.events import Died, Fired
from overtick.sim.kinds import MatchStage
from overtick.sim.modes.catalogue import MODES, traits_of
from overtick.sim.units import DT
from overtick.sim.weapons import LANCE
from overtick_client.replay.playback import CameraMode
from overtick_server.recording.writer import ReplayWriter


def state_of(playback):
    match = playback.match
    return (
        [dict(match.world.registry.store(kind)) for kind in COMPONENT_TYPES],
        {actor: (pose.position, pose.yaw, pose.flags) for actor, pose in match.remote_poses.items()},
        (match.actor, match.vitals.health, match.inventory.ammo, match.yaw, match.projectiles()),
        match.body.flying or match.position(),
        [mover.offset for mover in match.world.space.movers],
    )


@pytest.mark.parametrize("mode", MODES)
def test_a_replay_has_the_live_positions_shots_and_scores_and_seeking_equals_playing(mode):
    server = recording_server(f'map = "{traits_of(mode).default_map}"\nmode = "{mode}"\nbots = 3\nskill = 5')
    person, live, shots = server.join("Ada"), {}, []
    server.until(lambda: server.world.match.stage is MatchStage.LIVE)
    person.intent.forward, person.intent.fire = 0.3, True
    for _ in range(1500):
        server.step()
        bodies = server.world.bodies.items()
        live[server.world.tick] = {actor: body.position for actor, body in bodies if not body.flying}
        shots += [
            (server.world.tick, e.actor, e.weapon)
            for e in server.host.instance.events
            if isinstance(e, Fired)
        ]
    scores = {
        server.world.players[a].name: (s.points, s.kills, s.deaths) for a, s in server.world.scores.items()
    }
    server.server.shut_down()

    (path,) = recorded_files()
    playing, seeking, seen = playback_of(path), playback_of(path), []
    playing.seek(min(live) - 1)
    for tick, places in live.items():
        playing.step(1)
        seen += [(tick, e.actor, e.weapon) for e in playing.match.take_events() if isinstance(e, Fired)]
        poses = playing.match.remote_poses
        assert poses.keys() == places.keys()
        assert all(poses[actor].position.distance(place) < 0.06 for actor, place in places.items())
    assert seen == shots != []
    players = read_outcome(Segments(Recording(path))).players
    assert {each.name: (each.score, each.kills, each.deaths) for each in players}.items() <= scores.items()
    assert len(players) >= 2

    for each in (playing, seeking):
        each.seek(min(live))
        each.follow("ada")
    playing.is_paused, moments = False, {}
    for frame in range(400):
        playing.play(3.3 * DT)
        if frame % 37 == 0:
            moments[playing.time] = state_of(playing)
    for time in reversed(moments):
        seeking.seek(time)
        assert state_of(seeking) == moments[time]


def test_through_the_eyes_of_a_far_shooter_the_crosshair_is_on_the_victim():
    server = recording_server()
    shooter, victim = server.join("Ada", Conditions(delay_s=0.075)), server.join("Bob")
    server.until(lambda: victim.vitals.alive() and not server.world.is_combat_disabled())
    arm(shooter, LANCE)
    server.put(shooter, (-170, 0, FLOOR))
    server.put(victim, (170, -170, FLOOR), yaw=90)
    victim.vitals.health, victim.intent.forward = 50, 1
    server.run(0.5)
    shooter.look_at(shooter.match.remote_poses[victim.actor].position)
    shooter.intent.fire = True
    server.until(lambda: server.saw(Died), seconds=0.5)
    where_the_server_had_them = victim.body.position
    server.run(0.5)
    server.server.shut_down()

    playback = playback_of(recorded_files()[0])
    playback.watch(CameraMode.EYES, victim.actor)
    playback.seek_mark(1)
    match = playback.match
    heading = direction(yaw_from_degrees(match.yaw), pitch_from_degrees(match.pitch))

    def miss(point: Vec3):
        return (point - match.body.eye()).cross(heading).length()

    assert match.actor == shooter.actor
    assert miss(match.remote_poses[victim.actor].position) < 1
    assert miss(where_the_server_had_them) > 40


def test_a_recording_holds_public_chat_but_no_team_chat_key_or_address():
    server = recording_server('map = "one"\nmode = "tdm"\ngreeting = "hello"')
    ada, _ = server.join("Ada"), server.join("Bob")
    ada.session.say("good luck")
    ada.session.say("rush left", team_only=True)
    server.run(1)
    server.server.shut_down()
    recording = Recording(recorded_files()[0])
    held = repr([recording.header, *map(recording.chunk, range(len(recording.entries)))])
    assert "good luck" in held
    for secret in ("rush left", "127.0.0.1", ada.identity.public.hex(), repr(ada.identity.public)[2:-1]):
        assert secret not in held


def test_a_player_fetches_the_match_once_it_has_ended_and_not_before():
    server = recording_server('map = "one"\nscore_limit = 1\npassword = "x"')
    clients = [server.join(name, password="x") for name in ("Ada", "Bob")]
    server.run(5)
    assert (clients[0].session.replay, Recording(recorded_files()[0]).is_complete) == (None, False)
    play_out(server, clients)
    server.until(lambda: clients[0].session.replay)
    clients[0].session.fetch_replay()
    server.until(lambda: clients[0].session.replay.progress == 1)
    path = data_dir() / "replays" / clients[0].session.replay.name
    assert clients[0].session.replay.content == path.read_bytes()
    assert (Recording(path).is_complete, Recording(path).is_public) == (True, False)


def test_a_full_disk_stops_only_the_recording(monkeypatch, caplog):
    server = recording_server()
    clients = [server.join(name) for name in ("Ada", "Bob")]
    server.run(5)

    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ReplayWriter, "_append", refuse)
    server.run(9)
    assert caplog.text.count("stopped recording this match") == 1
    assert [client.status for client in clients] == ["playing"] * 2
    assert Recording(recorded_files()[0]).duration_s == pytest.approx(4, abs=0.01)


def test_the_oldest_recordings_make_room_and_other_files_are_left_alone():
    folder = data_dir() / "replays"
    folder.mkdir(parents=True)
    for name in ("20200101-000000-old.otr", "my best match.otr", "notes.txt"):
        (folder / name).write_bytes(bytes(1 << 20))
    server = recording_server('map = "one"\nrecord_limit_mb = 1')
    server.join("Ada")
    server.join("Bob")
    server.run(3)
    server.server.shut_down()
    assert sorted(path.name[:4] for path in folder.iterdir()) == ["1970", "my b", "note"]
